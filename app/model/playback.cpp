#include "app/model/playback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace searchlight {
namespace {

constexpr double ease_seconds = 0.18;
constexpr double slowest_fitted = 3;
constexpr double finder_seconds = 60;

int sign(PlayDirection direction) { return static_cast<int>(direction); }

std::string none_left(std::string_view what, PlayDirection direction) {
    return fmt::format("There is no {} {} this step.", what, direction == PlayDirection::forward ? "after" : "before");
}

} // namespace

void Playback::set_runs(std::vector<std::unique_ptr<AlgorithmRun>> runs) {
    runs_ = std::move(runs);
    show_solved();
}

void Playback::update(double now, Clock::time_point deadline) {
    const double elapsed = idle_ ? 0 : std::clamp(now - now_, 0.0, 0.25);
    now_ = now;
    eased_for_ += elapsed;
    collect_finder();
    if (playing_ && info() != nullptr) advance(elapsed);
    if (playing_ && info() == nullptr && !indexing()) pause(); // making the search failed
    if (animating_result_) {
        result_progress_ = std::min(1.0F, *result_progress_ + static_cast<float>(elapsed / result_seconds));
        animating_result_ = *result_progress_ < 1;
    }
    for (const auto& run : runs_) run->update(wanted_, deadline);
    idle_ = !moving();
}

void Playback::advance(double seconds) {
    if (!looked_ahead_) look_for_breakpoint();
    // Backwards, each move is a seek: a new one before the last has finished would freeze the picture.
    if (!settled()) return;

    const double steady = fractional_position_ + sign(direction_) * speed_.value_or(slowest_fitted) * seconds;
    const Pace phases = pace();
    const double fit =
        phases.position_at(phases.fraction_at(fractional_position_) + sign(direction_) * seconds / fitted_seconds);
    const auto further = [&](double a, double b) {
        return direction_ == PlayDirection::forward ? std::max(a, b) : std::min(a, b);
    };
    const auto nearer = [&](double a, double b) { return further(a, b) == a ? b : a; };
    double next = speed_ ? steady : further(steady, fit);
    if (finder_job_.running()) next = nearer(next, static_cast<double>(searched_to_->load()));
    if (next_break_) next = nearer(next, static_cast<double>(*next_break_));
    next = std::clamp(next, 0.0, static_cast<double>(total()));

    move_to(static_cast<std::int64_t>(direction_ == PlayDirection::forward ? std::floor(next) : std::ceil(next)));
    fractional_position_ = next;
    if (wanted_ == next_break_) {
        pause();
        remark_ = "Stopped at a breakpoint.";
    } else if (direction_ == PlayDirection::forward ? wanted_ == total() && !indexing() : wanted_ == 0) {
        pause();
    }
}

void Playback::move_to(std::int64_t position) {
    position = std::max<std::int64_t>(position, 0);
    if (position != wanted_) eased_for_ = !solved_ && std::abs(position - this->position()) == 1 ? 0 : 1;
    wanted_ = position;
    fractional_position_ = static_cast<double>(this->position());
    solved_ = animating_result_ = false;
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

void Playback::pause() {
    playing_ = animating_result_ = looked_ahead_ = false;
    finder_job_.cancel();
    next_break_.reset();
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

void Playback::show_solved() {
    go_to(never);
    solved_ = true;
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
    jump(filter_of(breakpoints_, *info()), direction, position(), none_left("breakpoint", direction));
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
    looked_ahead_ = true;
    StepFilter filter = filter_of(breakpoints_, *info());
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
    if (playing_) {
        pause();
        playing_ = true;
    }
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
    result_progress_ = std::clamp(fraction, 0.0F, 1.0F);
}

void Playback::stop_work() {
    if (jumping()) finder_job_.cancel();
    for (const auto& run : runs_) run->stop_indexing();
}

const AlgorithmRun* Playback::longest_run() const {
    if (runs_.empty()) return nullptr;
    return std::ranges::max_element(runs_, {}, [](const auto& run) { return run->total(); })->get();
}

Pace Playback::pace() const {
    // Cut at the phases of both runs, so that the faster of two algorithms does not end at once.
    std::vector<std::int64_t> lengths;
    for (const auto& run : runs_) {
        if (run->index() == nullptr) continue;
        const auto& phases = run->index()->phase_lengths;
        std::partial_sum(phases.begin(), phases.end(), std::back_inserter(lengths));
    }
    std::ranges::sort(lengths);
    std::adjacent_difference(lengths.begin(), lengths.end(), lengths.begin());
    return Pace(lengths);
}

double Playback::speed() const {
    if (speed_) return *speed_;
    const Pace phases = pace();
    constexpr double delta = 1e-4;
    const double at = std::min(phases.fraction_at(solved_ ? 0 : fractional_position_), 1 - delta);
    const double slope = (phases.position_at(at + delta) - phases.position_at(at)) / delta;
    return std::max(slowest_fitted, slope / fitted_seconds);
}

bool Playback::indexing() const {
    return std::ranges::any_of(runs_, [](const auto& run) { return run->indexing(); });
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
