// Which part of a tree is seen, and when.
#pragma once

#include "app/ui/painter.hpp"
#include "app/views/common/tree_layout.hpp"

namespace searchlight::ui {

struct TreeViewport {
    Vec corner; // the point of the world at the top left
    Vec scale;
    Vec size; // pixels
    std::int64_t position = never;
    bool finds = true;      // whether found nodes may be shown
    Place marked = nowhere; // the selected place
    bool light = false;

    [[nodiscard]] Vec pixel(float depth, float y) const {
        return {(depth - corner.x) * scale.x, (y - corner.y) * scale.y};
    }
    [[nodiscard]] bool shows(const LaidOutNode& node) const {
        return node.opened <= position && (finds || node.ending != LaidOutNode::Ending::found);
    }
    [[nodiscard]] bool is_marked(const LaidOutNode& node) const { return marked != nowhere && node.place == marked; }
    [[nodiscard]] bool waiting(const LaidOutNode& node) const { return node.closed == never || node.closed > position; }
    // For each level in view, the nodes whose edges are in view. Levels closer than half a pixel are sampled.
    [[nodiscard]] std::vector<std::span<const LaidOutNode>> visible(const TreeLayout& layout) const;

    bool operator==(const TreeViewport&) const = default;
};

// How many things to step over, so that those that are drawn are at least half a pixel apart.
[[nodiscard]] std::size_t stride_for(float pixels_apart);

} // namespace searchlight::ui
