// The search tree, folded: one path lies open along the top, and every other subtree hangs under it as a triangle.
#pragma once

#include "app/views/valves/view_model.hpp"

namespace searchlight::valves {

class TreeView {
public:
    void draw(const ViewModel& model, ui::Rect area);

private:
    ui::Vec scroll_;
    Node followed_ = no_node;
};

// Why a node was cut, or what came of it.
std::string node_story(const ViewModel& model, const TreeNode& node);

} // namespace searchlight::valves
