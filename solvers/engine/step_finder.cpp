#include "solvers/engine/step_finder.hpp"

#include <algorithm>
#include <deque>

namespace searchlight {
namespace {

constexpr std::int64_t steps_between_checks = 1024;

bool matches(const StepFilter& filter, const Step& step) {
    return (filter.kinds & only(step.kind)) != 0 && (!filter.test || filter.test(step));
}

// An index that is still growing leaves its last interval open.
bool is_open(const Index& index, std::size_t interval) {
    return interval + 1 == index.intervals.size() && !index.ended;
}

std::int64_t last_step_of(const Index& index, std::size_t interval) {
    if (is_open(index, interval)) return never;
    return interval + 1 < index.intervals.size() ? index.intervals[interval + 1].keyframe.position : index.total;
}

bool may_hold(const Index& index, std::size_t interval, const StepFilter& filter) {
    return is_open(index, interval) || (index.intervals[interval].kinds & filter.kinds) != 0;
}

} // namespace

std::vector<std::int64_t> StepFinder::after(std::int64_t from, std::size_t count) const {
    const std::size_t largest_state = 2 * std::max(IndexBudget().state, index->intervals[0].keyframe.state->bytes());
    std::vector<std::int64_t> hits;
    for (std::size_t interval = index->interval_of(from + 1); interval < index->intervals.size(); ++interval) {
        if (!may_hold(*index, interval, filter)) continue;
        const std::int64_t last = last_step_of(*index, interval);
        for (Run run(search, index->intervals[interval].keyframe); run.position() < last && run.advance();) {
            if (run.position() > from && matches(filter, run.step())) {
                hits.push_back(run.position());
                if (hits.size() == count) return hits;
            }
            if (run.position() % steps_between_checks != 0) continue;
            if (limits.expired() || run.state().bytes() > largest_state) return hits;
            if (cleared != nullptr) *cleared = std::max(from, run.position());
        }
    }
    return hits;
}

std::vector<std::int64_t> StepFinder::before(std::int64_t from, std::size_t count) const {
    std::vector<std::int64_t> hits;
    for (std::size_t interval = index->interval_of(from - 1) + 1; interval-- > 0 && hits.size() < count;) {
        if (!may_hold(*index, interval, filter)) continue;
        const Keyframe& keyframe = index->intervals[interval].keyframe;
        const std::int64_t last = std::min(from - 1, last_step_of(*index, interval));
        std::deque<std::int64_t> latest;
        for (Run run(search, keyframe); run.position() < last && run.advance();) {
            if (run.position() % steps_between_checks == 0 && limits.expired()) return hits;
            if (!matches(filter, run.step())) continue;
            latest.push_front(run.position());
            if (hits.size() + latest.size() > count) latest.pop_back();
        }
        hits.insert(hits.end(), latest.begin(), latest.end());
        if (cleared != nullptr && hits.empty()) *cleared = std::min(from, keyframe.position + 1);
    }
    return hits;
}

std::vector<DescribedStep> steps_around(const StepFinder& finder, std::int64_t position, std::size_t each_side) {
    auto positions = finder.before(position + 1, each_side);
    std::ranges::reverse(positions);
    std::ranges::copy(finder.after(position, each_side), std::back_inserter(positions));

    // Sentences are costly, so they are made in a second pass, for the few steps that are shown.
    std::vector<DescribedStep> steps;
    std::optional<Run> run;
    for (const std::int64_t wanted : positions) {
        const Keyframe& keyframe = finder.index->intervals[finder.index->interval_of(wanted)].keyframe;
        if (!run || run->position() < keyframe.position) run.emplace(finder.search, keyframe);
        while (run->position() < wanted && run->advance()) {
            if (run->position() % steps_between_checks == 0 && finder.limits.cancel.stop_requested()) return steps;
        }
        steps.push_back({wanted, run->step(), run->sentence()});
    }
    return steps;
}

} // namespace searchlight
