#pragma once

#include "app/ui/view.hpp"

namespace searchlight::ui {

// Draws any puzzle from its places and its search's marks alone: a grid or a graph, and under it the search tree.
std::unique_ptr<View> make_default_view(const Puzzle& puzzle);

} // namespace searchlight::ui
