#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// Draws the part, the algorithm and the parameters, in as few lines as the side column's width allows.
void draw_controls(Shell& shell);

} // namespace searchlight::shell
