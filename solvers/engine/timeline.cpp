#include "solvers/engine/timeline.hpp"

#include <algorithm>

namespace searchlight {
namespace {

bool is_overdue(const Run& run, Clock::time_point deadline) {
    constexpr std::int64_t steps_between_checks = 128;
    return run.position() % steps_between_checks == 0 && Clock::now() >= deadline;
}

} // namespace

void Timeline::extend(std::shared_ptr<const Search> search, IndexPtr index) {
    index_ = std::move(index);
    found_ = found_ && wanted_ != never;
    if (search == search_) return;
    search_ = std::move(search);
    shown_.carry_on(search_);
    if (seeking_) seeking_->carry_on(search_);
    if (finder_) finder_->carry_on(search_);
}

void Timeline::seek(Work work) {
    if (std::exchange(wanted_work_, work) != work) found_ = false;
}

// Only a step too far shows which was the last, so the run that is on show is left alone.
bool Timeline::find_work(Clock::time_point deadline) {
    const Work goal = *wanted_work_;
    const auto& intervals = index_->intervals;
    const Keyframe& keyframe = std::prev(std::ranges::partition_point(intervals, [&](auto& any) {
                                   return any.keyframe.work <= goal;
                               }))->keyframe;
    if (!finder_ || finder_->position() < keyframe.position || finder_->work() > goal)
        finder_.emplace(search_, keyframe);
    Run& run = *finder_;
    while (run.work() < goal && run.position() < index_->total && run.advance()) {
        if (run.work() < goal && is_overdue(run, deadline)) return false;
    }
    wanted_ = run.work() < goal ? never : run.work() > goal ? run.position() - 1 : run.position();
    found_ = true;
    return true;
}

void Timeline::work(Clock::time_point deadline) {
    if (is_finding() && !find_work(deadline)) return;
    const std::int64_t goal = target();
    const Keyframe& keyframe = index_->intervals[index_->interval_of(goal)].keyframe;
    const auto leads_there = [&](const Run& run) {
        return run.position() >= keyframe.position && run.position() <= goal;
    };
    if (leads_there(shown_)) {
        seeking_.reset();
    } else if (!seeking_ || !leads_there(*seeking_)) {
        seeking_.emplace(search_, keyframe);
    }

    Run& run = seeking_ ? *seeking_ : shown_;
    while (run.position() < goal && run.advance()) {
        if (run.position() < goal && is_overdue(run, deadline)) return;
    }
    if (seeking_) {
        std::swap(shown_, *seeking_);
        seeking_.reset();
    }
}

} // namespace searchlight
