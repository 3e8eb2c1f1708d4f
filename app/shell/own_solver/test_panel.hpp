// The test of the user's program.
#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// Gives whether Enter was pressed in one of them.
bool draw_test_options(Shell& shell);
// Draws its progress or its report.
void draw_test(Shell& shell);

// Draws what stands above the recorded source: the way back, and the lines to look at.
void draw_walk(Shell& shell);

} // namespace searchlight::shell
