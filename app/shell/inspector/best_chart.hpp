#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// Plots the best so far against work, for each side. It answers "could I have stopped yet?".
void draw_best_chart(Shell& shell, Rect area);

} // namespace searchlight::shell
