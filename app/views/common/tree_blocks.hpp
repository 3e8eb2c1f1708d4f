// Draws a crowded tree that is laid out by leaves: each node is a block, as high as its subtree.
#pragma once

#include "app/ui/painter.hpp"
#include "app/views/common/tree_viewport.hpp"

namespace searchlight::ui {

class TreeBlocks {
public:
    void draw(const Painter& painter, Vec corner, const TreeLayout& layout, const TreeViewport& viewport);

private:
    // A line of texels for each level, stretched to the level's width, so that it is cheap to make every frame.
    gfx::Texture texture_;
};

} // namespace searchlight::ui
