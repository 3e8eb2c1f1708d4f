#include "app/views/common/recent_steps.hpp"

#include <bit>

namespace searchlight::ui {

std::vector<RecentStep> recent_steps(const Frame& frame, std::size_t most) {
    const double reach = trail_steps(frame);
    if (reach == 0) return {};
    const std::int64_t now = frame.position();
    const auto oldest = static_cast<std::int64_t>(std::max(0.0, static_cast<double>(now) - reach));
    const auto age_at = [&](std::int64_t position) {
        return static_cast<float>(static_cast<double>(now - position) / reach);
    };
    const SearchTree& tree = frame.index->tree;
    const bool of_events = frame.log != nullptr && (tree.size() == 0 || frame.log->graph);
    const std::size_t first = of_events ? oldest : tree.opened_by(oldest);
    const std::size_t end = of_events ? std::min<std::size_t>(now, frame.log->events.size()) : tree.opened_by(now);
    // Multiples of a power of two stay in the sample from one frame to the next, so no spark blinks.
    const std::size_t stride = std::bit_ceil((end - std::min(first, end)) / most + 1);

    std::vector<RecentStep> steps;
    for (std::size_t number = (first + stride - 1) / stride * stride; number < end; number += stride) {
        if (of_events) {
            const events::StoredEvent& event = frame.log->events[number];
            steps.push_back({event.node, event.place, event.place, frame.log->kinds[event.kind].info.role,
                             age_at(static_cast<std::int64_t>(number) + 1)});
        } else if (frame.shows(number)) {
            const TreeNode& node = tree[number];
            const Place from = node.other != nowhere    ? node.other
                               : node.parent != no_node ? tree[node.parent].place
                                                        : node.place;
            steps.push_back({static_cast<Node>(number), from, node.place,
                             frame.run->search().info().kinds[node.kind].role, age_at(node.opened)});
        }
    }
    // A state with no cell still has its node in the tree.
    std::erase_if(steps, [&](const RecentStep& step) {
        return step.to >= frame.places.count && !(frame.log != nullptr && frame.log->graph);
    });
    return steps;
}

} // namespace searchlight::ui
