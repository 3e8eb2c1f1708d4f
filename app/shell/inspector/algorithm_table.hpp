#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// Lists each of the puzzle's algorithms on this input, with its answer and what that took.
void draw_algorithm_table(Shell& shell, Rect area);

} // namespace searchlight::shell
