// Draws the tree into a texture when more of it is in view than is worth a shape for each node.
#pragma once

#include "app/ui/painter.hpp"
#include "app/views/common/tree_layout.hpp"

namespace searchlight::ui {

// Which part of a tree is seen, and when.
struct TreeViewport {
    Vec corner; // the point of the world at the top left
    Vec scale;
    Vec size; // pixels
    std::int64_t position = never;
    bool finds = true;      // may be shown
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
    // For each level in view, the nodes whose edges are. Levels closer than half a pixel are sampled.
    [[nodiscard]] std::vector<std::span<const LaidOutNode>> visible(const TreeLayout& layout) const;

    bool operator==(const TreeViewport&) const = default;
};

class TreeRaster {
public:
    void draw(const Painter& painter, Vec corner, const TreeLayout& layout, const TreeViewport& viewport);

private:
    // Adds the edges that open between the two positions, or takes them away if `to` is the earlier.
    void move_ink(const TreeLayout& layout, TreeViewport viewport, std::int64_t from, std::int64_t to);
    void colour_in(const TreeLayout& layout, const TreeViewport& viewport);
    void add_edge(Vec from, Vec to, float strength);
    void add_dot(Vec centre, int size, Colour colour, float opacity);

    int width_ = 0;
    int height_ = 0;
    std::vector<std::int32_t> ink_; // whole numbers, so that taking an edge away is exact
    std::vector<Colour> pixels_;
    gfx::Texture texture_;
    // What the texture holds.
    TreeViewport viewport_;
    std::int64_t steps_ = 0;
    std::uint64_t revision_ = 0;
};

} // namespace searchlight::ui
