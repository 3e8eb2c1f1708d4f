#include "solvers/engine/timeline.hpp"

namespace searchlight {

void Timeline::work(Clock::time_point deadline) {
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

    constexpr std::int64_t steps_between_checks = 128;
    Run& run = seeking_ ? *seeking_ : shown_;
    while (run.position() < goal && run.advance()) {
        if (run.position() % steps_between_checks == 0 && run.position() < goal && Clock::now() >= deadline) return;
    }
    if (seeking_) {
        std::swap(shown_, *seeking_);
        seeking_.reset();
    }
}

} // namespace searchlight
