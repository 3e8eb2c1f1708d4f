// Draws the tree into a texture when more of it is in view than is worth a shape for each node.
#pragma once

#include "app/ui/painter.hpp"
#include "app/views/common/tree_layout.hpp"

namespace searchlight::ui {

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
    std::optional<gfx::Shader> shader_;
    // What the texture holds.
    TreeViewport viewport_;
    std::int64_t steps_ = 0;
    std::uint64_t revision_ = 0;
};

} // namespace searchlight::ui
