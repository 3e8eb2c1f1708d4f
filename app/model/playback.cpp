#include "app/model/playback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace searchlight {
namespace {

constexpr double ease_seconds = 0.18;
// Only a jump among steps that may never end gives up. Anything else would pass a find or a breakpoint by.
constexpr double seconds_of_an_open_jump = 60;
constexpr double no_time_limit = 1e7;

int sign(PlayDirection direction) { return static_cast<int>(direction); }

std::string none_left(std::string_view what, PlayDirection direction) {
    return fmt::format("There is no {} {} this step.", what, direction == PlayDirection::forward ? "after" : "before");
}

std::optional<std::int64_t> nearest(const StepFinder& finder, PlayDirection direction, std::int64_t from) {
    const auto hits = direction == PlayDirection::forward ? finder.after(from, 1) : finder.before(from, 1);
    return hits.empty() ? std::nullopt : std::optional(hits[0]);
}

} // namespace

void Playback::set_runs(std::vector<std::unique_ptr<AlgorithmRun>> runs) {
    runs_ = std::move(runs);
    level_job_.cancel();
    level_step_.reset();
    paced_steps_ = -1;
    show_solved();
    if (!solved()) picture_ = Picture::opening;
}

void Playback::update(double now, Clock::time_point deadline) {
    const double elapsed = idle_ ? 0 : std::clamp(now - now_, 0.0, 0.25);
    now_ = now;
    eased_for_ += elapsed;
    if (const auto landing = jump_job_.take()) *landing ? go_to(**landing) : pause(landing->error());
    if (playing() && arrived()) advance(elapsed);
    if (playing() && info() == nullptr && !indexing()) pause(); // making the search failed
    if (animating_result()) {
        result_progress_ = std::min(1.0F, *result_progress_ + static_cast<float>(elapsed / result_seconds));
        if (*result_progress_ == 1) pause();
    }
    if (!runs_.empty()) update_first(deadline);
    if (runs_.size() > 1) update_compared(deadline);
    if (std::exchange(paced_steps_, total()) != total()) pace_ = teaching_pace(outline(), fitted_seconds, 0, never);
    idle_ = !moving();
}

void Playback::update_first(Clock::time_point deadline) {
    constexpr double longest_gap = 0.4; // seconds
    AlgorithmRun& first = *runs_[0];
    first.update(wanted_, deadline);
    if (const Halt halt = first.halt().value_or(Halt{never});
        picture_ == Picture::opening && halt.position != wanted_) {
        go_to(halt.position);
        picture_ = Picture::opening;
        remark_ = halt.remark;
        first.update(wanted_, deadline);
    }
    if (const auto grown = static_cast<double>(total() - paced_steps_); grown > 0)
        growth_rate_ = grown / std::max(now_ - std::exchange(grown_at_, now_), 0.01);
    if (solved() || wanted_ != never || !first.indexing() || now_ - grown_at_ > longest_gap) growth_rate_ = 0;
}

void Playback::update_compared(Clock::time_point deadline) {
    const AlgorithmRun& first = *runs_[0];
    AlgorithmRun& second = *runs_[1];
    if (const auto step = level_job_.take()) level_step_ = step;
    if (wanted_ == never) {
        second.update(never, deadline);
    } else if (level_step_ && wanted_ >= first.total()) {
        second.update(*level_step_ + position() - first.total(), deadline);
    } else {
        second.update(first.run() != nullptr ? first.run()->work() : Work(), deadline);
    }
    if (level_step_ || level_job_.running() || first.index() == nullptr || second.index() == nullptr) return;
    if (first.index()->ended && (second.index()->ended || second.total_work() > first.total_work())) {
        level_job_.start(
            workers_, [find = second.step_at({first.total_work(), never})](auto& out) { out.send(find(out.stop())); });
    }
}

// It waits until the last move has arrived. Backwards each move is a seek, and overtaking one would freeze the picture.
void Playback::advance(double seconds) {
    const bool forward = motion_ == Motion::forward;
    const PlayDirection direction = forward ? PlayDirection::forward : PlayDirection::back;
    look_out(direction);
    std::vector<Halt> halts;
    if (const auto own = first_run()->halt(); own && forward && own->position > position()) halts.push_back(*own);
    if (lookout_->found) halts.push_back({*lookout_->found, "Stopped at a breakpoint."});
    halts.push_back({forward ? std::min(last_to_play_, indexing() ? never : total()) : 0});

    double next = fractional_position_;
    if (speed_) {
        next += sign(direction) * *speed_ * seconds;
    } else if (seconds > 0) {
        next = pace_.position_at(pace_.fraction_at(next) + sign(direction) * seconds / std::max(pace_.length(), 1e-3));
    }
    const auto stay_within = [&](std::int64_t limit) {
        next = forward ? std::min(next, static_cast<double>(limit)) : std::max(next, static_cast<double>(limit));
    };
    if (lookout_->job.running()) stay_within(*lookout_->cleared);
    for (const Halt& halt : halts) stay_within(halt.position);
    next = std::clamp(next, 0.0, static_cast<double>(total()));

    // A paced step is slow from its position to the next, in either direction.
    move_to(static_cast<std::int64_t>(forward || !speed_ ? std::floor(next) : std::ceil(next)));
    fractional_position_ = next;
    if (const auto halt = std::ranges::find(halts, wanted_, &Halt::position); halt != halts.end())
        pause(std::string(halt->remark));
}

void Playback::look_out(PlayDirection direction) {
    if (lookout_) {
        if (const auto found = lookout_->job.take()) lookout_->found = *found;
        if (lookout_->search == first_run()->search() || lookout_->job.running() || lookout_->found) return;
    }
    const std::int64_t from = position();
    lookout_.emplace(first_run()->search(), std::make_shared<std::atomic<std::int64_t>>(from));
    StepFilter filter = filter_of(breakpoints_, lookout_->search);
    if (filter.kinds == 0) return;
    const auto finder_for = first_run()->finder(std::move(filter), no_time_limit);
    lookout_->job.start(workers_, [=, cleared = lookout_->cleared](auto& out) {
        StepFinder finder = finder_for(out.stop());
        finder.cleared = cleared.get();
        out.send(nearest(finder, direction, from));
    });
}

void Playback::move_to(std::int64_t position) {
    position = std::max<std::int64_t>(position, 0);
    if (position != wanted_) eased_for_ = !solved() && std::abs(position - this->position()) == 1 ? 0 : 1;
    wanted_ = position;
    fractional_position_ = static_cast<double>(this->position());
    picture_ = Picture::step;
    result_progress_.reset();
    remark_.clear();
}

void Playback::play(PlayDirection direction) {
    const bool forward = direction == PlayDirection::forward;
    const bool at_end = forward ? solved() || (position() == total() && !indexing()) : position() == 0;
    go_to(!at_end ? position() : forward ? 0 : total());
    motion_ = forward ? Motion::forward : Motion::back;
}

void Playback::play_on_to(std::int64_t last) {
    go_to(solved() ? 0 : wanted_);
    if (wanted_ >= last) return;
    fractional_position_ = static_cast<double>(wanted_); // the indexer may not have come that far yet
    last_to_play_ = last;
    motion_ = Motion::forward;
}

void Playback::pause(std::string remark) {
    motion_ = Motion::paused;
    last_to_play_ = never;
    lookout_.reset();
    jump_job_.cancel();
    sought_work_.reset();
    remark_ = std::move(remark);
}

void Playback::step(PlayDirection direction) {
    pause();
    if (solved()) {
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
    // A mouse that is held still asks again in every frame, which must not restart the jump.
    if (info() == nullptr || (jumping() && units == sought_work_)) return;
    pause();
    sought_work_ = units;
    if (units >= total_work()) return move_to(total());
    const bool beyond = level_step_ && units > runs_[0]->total_work();
    const std::int64_t offset = beyond ? runs_[0]->total() - *level_step_ : 0;
    const auto find = runs_[beyond ? 1 : 0]->step_at({std::max<std::int64_t>(units, 0)});
    jump_job_.start(workers_, [offset, find](auto& out) { out.send(offset + find(out.stop())); });
}

void Playback::show_solved() {
    go_to(never);
    if (runs_.empty() || runs_[0]->has_solved_picture()) picture_ = Picture::solved;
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

void Playback::jump_to_discovery(const Selection& selection) {
    if (info() == nullptr || selection.empty()) return;
    const auto test = [search = first_run()->search(), selection](const Step& step) {
        return search->discovers(step, selection);
    };
    jump({every_kind, test}, PlayDirection::forward, 0, "No step of this search finds the selection.");
}

void Playback::jump(StepFilter filter, PlayDirection direction, std::int64_t from, std::string if_none) {
    pause();
    if (solved() && direction == PlayDirection::forward) from = 0;
    const bool is_open = !first_run()->index()->complete();
    if (is_open) if_none = "None was found in the steps that could be searched.";
    const double seconds = is_open ? seconds_of_an_open_jump : no_time_limit;
    jump_job_.start(workers_, [=, finder_for = first_run()->finder(std::move(filter), seconds)](auto& out) {
        const auto found = nearest(finder_for(out.stop()), direction, from);
        found ? out.send(*found) : out.send(std::unexpected(if_none));
    });
}

void Playback::set_speed(std::optional<double> steps_a_second) {
    speed_ = steps_a_second;
    if (speed_) speed_ = std::clamp(*speed_, slowest, fastest);
}

void Playback::set_breakpoints(std::vector<Breakpoint> breakpoints) {
    breakpoints_ = std::move(breakpoints);
    lookout_.reset();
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
    motion_ = Motion::result;
}

void Playback::set_result_progress(float fraction) {
    show_solved();
    picture_ = Picture::solved;
    result_progress_ = std::clamp(fraction, 0.0F, 1.0F);
}

void Playback::stop_work() {
    jump_job_.cancel();
    for (const auto& run : runs_) run->stop_indexing();
}

std::int64_t Playback::remaining_steps() const { return level_step_ ? runs_[1]->total() - *level_step_ : 0; }

std::int64_t Playback::work() const { return std::max(runs_.front()->work(), runs_.back()->work()); }

std::int64_t Playback::total_work() const { return std::max(runs_.front()->total_work(), runs_.back()->total_work()); }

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

double seconds_in_phase(const Index& index, const Pace& pace, double position) {
    double first = 0;
    for (double end = 1; const std::int64_t length : index.phase_lengths) {
        end += static_cast<double>(length);
        if (end <= position) first = end;
    }
    return (pace.fraction_at(position) - pace.fraction_at(first)) * pace.length();
}

std::optional<double> Playback::seconds_in_phase() const {
    if (motion_ != Motion::forward || speed_ || info() == nullptr) return std::nullopt;
    return searchlight::seconds_in_phase(*first_run()->index(), pace_, fractional_position_);
}

double Playback::speed() const {
    if (speed_) return *speed_;
    // The wait before the first step says nothing of the speed.
    return pace_.speed_at(solved() ? 1 : std::max(fractional_position_, 1.0));
}

bool Playback::indexing() const {
    return level_job_.running() || std::ranges::any_of(runs_, [](const auto& run) { return run->indexing(); });
}

bool Playback::settled() const {
    return std::ranges::all_of(runs_, [](const auto& run) { return run->settled(); });
}

float Playback::ease() const {
    const double span = playing() ? std::min(ease_seconds, 1 / speed()) : ease_seconds;
    const double t = span < 0.04 ? 1 : std::min(1.0, eased_for_ / span);
    return static_cast<float>(t * t * (3 - 2 * t));
}

const SearchInfo* Playback::info() const {
    return first_run() != nullptr && first_run()->run() != nullptr ? &first_run()->run()->search().info() : nullptr;
}

} // namespace searchlight
