#include "solvers/engine/index.hpp"

#include <algorithm>

#include "solvers/engine/indexer.hpp"

namespace searchlight {

std::size_t Index::interval_of(std::int64_t position) const {
    const auto after = std::ranges::partition_point(
        intervals, [&](const Interval& interval) { return interval.keyframe.position < position; });
    return after == intervals.begin() ? 0 : after - intervals.begin() - 1;
}

IndexPtr build_index(const std::shared_ptr<const Search>& search, const Limits& limits, const IndexBudget& budget,
                     const std::function<void(IndexPtr)>& publish) {
    Indexer indexer(search, {.keyframes = std::min(budget.keyframes, limits.memory / 4),
                             .tree = std::min(budget.tree, limits.memory / 4),
                             .state = std::min(budget.state, limits.memory / 8),
                             .spacing = budget.spacing});
    constexpr std::int64_t steps_at_once = 512;
    auto next_snapshot = Clock::now();
    do {
        if (limits.expired()) return indexer.finish(Stop::time);
        if (indexer.too_big(limits)) return indexer.finish(Stop::memory);
        if (publish && Clock::now() >= next_snapshot) {
            publish(indexer.snapshot());
            next_snapshot = Clock::now() + std::chrono::milliseconds(100);
        }
    } while (indexer.advance(steps_at_once));
    return indexer.finish(Stop::none);
}

} // namespace searchlight
