#include "app/views/common/tree_viewport.hpp"

namespace searchlight::ui {

std::size_t stride_for(float pixels_apart) {
    return static_cast<std::size_t>(std::clamp(0.5F / pixels_apart, 1.0F, 1e6F));
}

std::vector<std::span<const LaidOutNode>> TreeViewport::visible(const TreeLayout& layout) const {
    const float height = size.y / scale.y;
    const float top = corner.y - 1;
    const float bottom = corner.y + height + 1;
    const auto level_at = [&](float x) {
        return static_cast<std::size_t>(std::clamp(x, 0.0F, static_cast<float>(layout.levels())));
    };
    std::vector<std::span<const LaidOutNode>> levels;
    for (std::size_t depth = level_at(corner.x); depth < level_at(corner.x + size.x / scale.x + 2);
         depth += stride_for(scale.x)) {
        const auto level = layout.level(depth);
        // In a tree that keeps widening, thousands of edges cross the view from far away; those are left out.
        const auto first = std::ranges::partition_point(level, [&](const LaidOutNode& node) {
            return std::max(node.y, node.parent_y) < top || node.y < top - height / 2;
        });
        const auto last = std::partition_point(first, level.end(), [&](const LaidOutNode& node) {
            return std::min(node.y, node.parent_y) <= bottom && node.y <= bottom + height / 2 &&
                   (node.opened <= position || !layout.opens_from_top);
        });
        if (first != last) levels.emplace_back(first, last);
    }
    return levels;
}

} // namespace searchlight::ui
