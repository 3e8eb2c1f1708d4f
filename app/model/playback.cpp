#include "app/model/playback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace searchlight {
namespace {

constexpr double ease_seconds = 0.18;
constexpr double finder_seconds = 60;
constexpr std::string_view at_first_false_claim = "First false claim.";

int sign(PlayDirection direction) { return static_cast<int>(direction); }

std::string none_left(std::string_view what, PlayDirection direction) {
    return fmt::format("There is no {} {} this step.", what, direction == PlayDirection::forward ? "after" : "before");
}

} // namespace

void Playback::set_runs(std::vector<std::unique_ptr<AlgorithmRun>> runs) {
    runs_ = std::move(runs);
    level_job_.cancel();
    level_step_.reset();
    paced_steps_ = -1;
    arrival_rate_ = 0;
    show_solved();
    awaits_false_claim_ = true;
}

void Playback::update(double now, Clock::time_point deadline) {
    const double elapsed = idle_ ? 0 : std::clamp(now - now_, 0.0, 0.25);
    now_ = now;
    eased_for_ += elapsed;
    collect_finder();
    if (play_on_to_ && !playing_ && arrived()) start_playing_on();
    if (playing_ && info() != nullptr) advance(elapsed);
    if ((playing_ || play_on_to_) && info() == nullptr && !indexing()) pause(); // making the search failed
    if (animating_result_) {
        result_progress_ = std::min(1.0F, *result_progress_ + static_cast<float>(elapsed / result_seconds));
        animating_result_ = *result_progress_ < 1;
    }
    if (!runs_.empty()) runs_[0]->update(wanted_, deadline);
    if (!runs_.empty() && runs_[0]->is_log()) follow_log(deadline);
    if (runs_.size() > 1) update_compared(deadline);
    if (std::exchange(paced_steps_, total()) != total()) pace_ = teaching_pace(outline(), fitted_seconds, 0, never);
    idle_ = !moving();
}

void Playback::follow_log(Clock::time_point deadline) {
    constexpr double longest_gap = 0.4; // seconds
    if (const auto first = false_claim_after(0); awaits_false_claim_ && first.value_or(never) != wanted_) {
        go_to(first.value_or(never));
        awaits_false_claim_ = true;
        if (first) remark_ = at_first_false_claim;
        runs_[0]->update(wanted_, deadline);
    }
    if (total() > paced_steps_)
        arrival_rate_ =
            static_cast<double>(total() - paced_steps_) / std::max(now_ - std::exchange(arrived_at_, now_), 0.01);
    if (wanted_ != never || !runs_[0]->indexing() || now_ - arrived_at_ > longest_gap) arrival_rate_ = 0;
}

void Playback::update_compared(Clock::time_point deadline) {
    const AlgorithmRun& first = *runs_[0];
    AlgorithmRun& second = *runs_[1];
    if (const auto step = level_job_.take()) level_step_ = step;
    if (held_ || wanted_ == never) {
        second.update(held_.value_or(never), deadline);
    } else if (level_step_ && wanted_ >= first.total()) {
        second.update(*level_step_ + position() - first.total(), deadline);
    } else {
        second.update(first.run() != nullptr ? first.run()->work() : Work(), deadline);
    }
    if (level_step_ || level_job_.running() || first.index() == nullptr || second.index() == nullptr) return;
    if (first.index()->ended && (second.index()->ended || second.total_work() > first.total_work())) {
        level_job_.start(workers_, [find = second.step_finder({first.total_work(), never})](auto& out) {
            out.send(find(out.stop()));
        });
    }
}

void Playback::advance(double seconds) {
    if (looked_through_ != first_run()->search() && !finder_job_.running() && !next_break_) look_for_breakpoint();
    // Backwards, each move is a seek: a new one before the last has finished would freeze the picture.
    if (!settled()) return;

    const bool forward = direction_ == PlayDirection::forward;
    const auto nearer = [&](double a, double b) { return forward ? std::min(a, b) : std::max(a, b); };
    double next = fractional_position_;
    if (speed_) {
        next += sign(direction_) * *speed_ * seconds;
    } else if (seconds > 0) {
        next = pace_.position_at(pace_.fraction_at(next) + sign(direction_) * seconds / std::max(pace_.length(), 1e-3));
    }
    if (finder_job_.running()) next = nearer(next, static_cast<double>(searched_to_->load()));
    if (next_break_) next = nearer(next, static_cast<double>(*next_break_));
    const auto first_false = forward && false_claim_after(0) > position() ? false_claim_after(0) : std::nullopt;
    if (first_false) next = nearer(next, static_cast<double>(*first_false));
    if (play_on_to_) next = nearer(next, static_cast<double>(*play_on_to_));
    next = std::clamp(next, 0.0, static_cast<double>(total()));

    // A paced step is slow from its position to the next, in either direction.
    move_to(static_cast<std::int64_t>(forward || !speed_ ? std::floor(next) : std::ceil(next)));
    fractional_position_ = next;
    if (wanted_ == first_false) {
        pause();
        remark_ = at_first_false_claim;
    } else if (wanted_ == next_break_) {
        pause();
        remark_ = "Stopped at a breakpoint.";
    } else if (wanted_ == play_on_to_ || (forward ? wanted_ == total() && !indexing() : wanted_ == 0)) {
        pause();
    }
}

void Playback::move_to(std::int64_t position) {
    position = std::max<std::int64_t>(position, 0);
    if (position != wanted_) eased_for_ = !solved_ && std::abs(position - this->position()) == 1 ? 0 : 1;
    wanted_ = position;
    held_.reset();
    fractional_position_ = static_cast<double>(this->position());
    solved_ = animating_result_ = awaits_false_claim_ = false;
    result_progress_.reset();
    remark_.clear();
}

void Playback::play(PlayDirection direction) {
    if (runs_.empty()) return;
    pause();
    const bool at_end = solved_ || (position() == total() && !indexing());
    if (direction == PlayDirection::forward) {
        move_to(at_end ? 0 : position());
    } else {
        move_to(position() == 0 ? total() : position());
    }
    direction_ = direction;
    playing_ = true;
}

void Playback::play_on_to(std::int64_t last) {
    solved_ ? go_to(0) : pause();
    play_on_to_ = last;
}

void Playback::start_playing_on() {
    const auto last = std::exchange(play_on_to_, std::nullopt);
    if (position() >= *last || (position() == total() && !indexing())) return;
    play(PlayDirection::forward);
    play_on_to_ = last;
}

void Playback::pause() {
    play_on_to_.reset();
    playing_ = animating_result_ = false;
    forget_finder();
}

void Playback::forget_finder() {
    looked_through_ = nullptr;
    finder_job_.cancel();
    next_break_.reset();
    sought_work_.reset();
}

void Playback::step(PlayDirection direction) {
    pause();
    if (solved_) {
        move_to(direction == PlayDirection::forward ? 1 : total());
    } else {
        // Quick presses count even if the indexer has not come that far yet.
        const bool ahead = indexing() && wanted_ != never && direction == PlayDirection::forward;
        move_to((ahead ? wanted_ : position()) + sign(direction));
    }
}

void Playback::go_to(std::int64_t position) {
    pause();
    move_to(position);
}

void Playback::go_to_work(std::int64_t units) {
    // A mouse that is held still asks in every frame.
    if (info() == nullptr || (jumping() && units == sought_work_)) return;
    pause();
    sought_work_ = units;
    if (units >= total_work()) return move_to(total());
    const bool beyond = level_step_ && units > runs_[0]->total_work();
    const std::int64_t offset = beyond ? runs_[0]->total() - *level_step_ : 0;
    finder_job_.start(workers_, [offset, find = runs_[beyond ? 1 : 0]->step_finder({std::max<std::int64_t>(units, 0)})](
                                    auto& out) { out.send(offset + find(out.stop())); });
}

void Playback::show_solved() {
    go_to(never);
    solved_ = runs_.empty() || !runs_[0]->is_log();
    eased_for_ = 1;
}

void Playback::jump_to_item(PlayDirection direction) {
    if (info() == nullptr) return;
    jump({kinds_with(*info(), &KindInfo::item)}, direction, position(), none_left(info()->item, direction));
}

void Playback::jump_to_find(PlayDirection direction) {
    if (info() == nullptr) return;
    jump({kinds_with(*info(), &KindInfo::find)}, direction, position(), none_left("find", direction));
}

void Playback::jump_to_breakpoint(PlayDirection direction) {
    if (info() == nullptr) return;
    jump(filter_of(breakpoints_, first_run()->search()), direction, position(), none_left("breakpoint", direction));
}

std::optional<std::int64_t> Playback::false_claim_after(std::int64_t position) const {
    const events::CheckedLog* log = runs_.empty() ? nullptr : runs_[0]->log();
    if (log == nullptr) return std::nullopt;
    const std::size_t next = log->false_claims_before(position);
    return next < log->false_claims.size() ? std::optional(log->false_claims[next].event + 1) : std::nullopt;
}

void Playback::jump_to_first_false_claim() {
    const auto first = false_claim_after(0);
    first ? go_to(*first) : pause();
    remark_ = first ? at_first_false_claim : "No claim is false.";
}

void Playback::jump_to_next_false_claim() {
    const auto next = false_claim_after(position());
    next ? go_to(*next) : pause();
    if (!next) remark_ = none_left("false claim", PlayDirection::forward);
}

void Playback::jump_to_discovery(const Selection& selection) {
    if (info() == nullptr || selection.empty()) return;
    const auto test = [search = first_run()->search(), selection](const Step& step) {
        return search->discovers(step, selection);
    };
    jump({every_kind, test}, PlayDirection::forward, 0, "No step of this search finds the selection.");
}

void Playback::jump(StepFilter filter, PlayDirection direction, std::int64_t from, std::string if_none) {
    pause();
    if_none_ = std::move(if_none);
    start_finder(std::move(filter), direction, solved_ && direction == PlayDirection::forward ? 0 : from);
}

void Playback::look_for_breakpoint() {
    looked_through_ = first_run()->search();
    StepFilter filter = filter_of(breakpoints_, first_run()->search());
    if (filter.kinds != 0) start_finder(std::move(filter), direction_, position());
}

void Playback::start_finder(StepFilter filter, PlayDirection direction, std::int64_t from) {
    searched_to_ = std::make_shared<std::atomic<std::int64_t>>(from);
    const StepFinder base{first_run()->search(), first_run()->shared_index(), std::move(filter)};
    finder_job_.start(workers_, [base, direction, from, cleared = searched_to_](auto& out) {
        StepFinder finder = base;
        finder.limits = Limits{.cancel = out.stop()}.within(finder_seconds);
        finder.cleared = cleared.get();
        const auto hits = direction == PlayDirection::forward ? finder.after(from, 1) : finder.before(from, 1);
        out.send(hits.empty() ? std::nullopt : std::optional(hits[0]));
    });
}

void Playback::collect_finder() {
    const auto hit = finder_job_.take();
    if (!hit) return;
    finder_job_.cancel();
    if (playing_) {
        next_break_ = *hit;
    } else if (*hit) {
        move_to(**hit);
    } else {
        remark_ = first_run()->index()->complete() ? if_none_ : "None was found in the steps that could be searched.";
    }
}

void Playback::set_speed(std::optional<double> steps_a_second) {
    speed_ = steps_a_second;
    if (speed_) speed_ = std::clamp(*speed_, slowest, fastest);
}

void Playback::set_breakpoints(std::vector<Breakpoint> breakpoints) {
    breakpoints_ = std::move(breakpoints);
    if (playing_) forget_finder();
}

void Playback::toggle_breakpoint(const Breakpoint& breakpoint) {
    auto changed = breakpoints_;
    if (std::erase_if(changed, [&](const Breakpoint& old) { return old.same_as(breakpoint); }) == 0) {
        changed.push_back(breakpoint);
    }
    set_breakpoints(std::move(changed));
}

void Playback::animate_result() {
    set_result_progress(result_progress_.value_or(1) < 1 ? *result_progress_ : 0);
    animating_result_ = true;
}

void Playback::set_result_progress(float fraction) {
    show_solved();
    solved_ = true;
    result_progress_ = std::clamp(fraction, 0.0F, 1.0F);
}

void Playback::stop_work() {
    if (jumping()) finder_job_.cancel();
    for (const auto& run : runs_) run->stop_indexing();
}

std::int64_t Playback::remaining_steps() const { return level_step_ ? runs_[1]->total() - *level_step_ : 0; }

std::int64_t Playback::work() const { return std::max(runs_.front()->work(), runs_.back()->work()); }

std::int64_t Playback::total_work() const { return std::max(runs_.front()->total_work(), runs_.back()->total_work()); }

std::optional<std::int64_t> Playback::compared_step() const {
    if (runs_.size() < 2 || held_) return held_;
    return runs_[1]->run() != nullptr && settled() ? std::optional(runs_[1]->run()->position()) : std::nullopt;
}

Outline Playback::outline() const {
    if (info() == nullptr) return {};
    const Index& first = *runs_[0]->index();
    Outline outline{first.phase_lengths, first.records, first.key_steps};
    outline.key_steps.insert(outline.key_steps.begin(), first.late_key_step);
    if (remaining_steps() == 0) return outline;
    outline.phase_lengths.push_back(remaining_steps());
    const auto add_remaining = [&](const std::vector<std::int64_t>& steps, std::vector<std::int64_t>& to) {
        for (const std::int64_t step : steps) {
            if (step > *level_step_) to.push_back(first.total + step - *level_step_);
        }
    };
    add_remaining(runs_[1]->index()->records, outline.records);
    add_remaining(runs_[1]->index()->key_steps, outline.key_steps);
    return outline;
}

double Playback::seconds_in_phase(const Pace& pace, double position) const {
    double first = 0;
    for (double end = 1; const std::int64_t length : first_run()->index()->phase_lengths) {
        end += static_cast<double>(length);
        if (end <= position) first = end;
    }
    return (pace.fraction_at(position) - pace.fraction_at(first)) * pace.length();
}

std::optional<double> Playback::seconds_in_phase() const {
    if (!playing_ || speed_ || direction_ == PlayDirection::back || info() == nullptr) return std::nullopt;
    return seconds_in_phase(pace_, fractional_position_);
}

double Playback::speed() const {
    if (speed_) return *speed_;
    // The wait before the first step says nothing of the speed.
    return pace_.speed_at(solved_ ? 1 : std::max(fractional_position_, 1.0));
}

bool Playback::indexing() const {
    return level_job_.running() || std::ranges::any_of(runs_, [](const auto& run) { return run->indexing(); });
}

bool Playback::settled() const {
    return std::ranges::all_of(runs_, [](const auto& run) { return run->settled(); });
}

float Playback::ease() const {
    const double span = playing_ ? std::min(ease_seconds, 1 / speed()) : ease_seconds;
    const double t = span < 0.04 ? 1 : std::min(1.0, eased_for_ / span);
    return static_cast<float>(t * t * (3 - 2 * t));
}

const SearchInfo* Playback::info() const {
    return first_run() != nullptr && first_run()->run() != nullptr ? &first_run()->run()->search().info() : nullptr;
}

} // namespace searchlight
