// The search tree, folded: one path lies open along the top, and every other subtree hangs under it as a triangle.
#pragma once

#include "app/views/valves/view_model.hpp"

namespace searchlight::valves {

class TreeView {
public:
    void draw(const Sight& sight, ui::Rect area);

private:
    ui::Vec scroll_;
    Node followed_ = no_node;
};

// Why a node was cut, or what came of it.
std::string node_story(const Sight& sight, const TreeNode& node);

} // namespace searchlight::valves
