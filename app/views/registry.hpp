#pragma once

#include "app/ui/view.hpp"

namespace searchlight {

// The puzzle's own view, or the default one if it has none.
std::unique_ptr<ui::View> make_view(const Puzzle& puzzle);

} // namespace searchlight
