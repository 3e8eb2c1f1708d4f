#pragma once

#include "app/ui/view.hpp"

namespace searchlight {

// Draws any puzzle from its contract alone: a dot for each place, with the current step's lit.
std::unique_ptr<ui::View> make_plain_view();

} // namespace searchlight
