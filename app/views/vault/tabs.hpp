// The views under the picture.
#pragma once

#include "app/views/common/tree_layout.hpp"
#include "app/views/vault/view_model.hpp"

namespace searchlight::vault {

// A histogram of the lengths of the paths that have arrived. A click on a bar selects one of them.
void draw_lengths(const ui::Frame& frame, const ViewModel& model, const TreeLayout* tree, ui::Rect area);

// The subject's path, move by move. Gives the number of moves before the one that the mouse is held on.
std::optional<std::size_t> draw_moves(const ui::Frame& frame, const ViewModel& model, ui::Rect area);

} // namespace searchlight::vault
