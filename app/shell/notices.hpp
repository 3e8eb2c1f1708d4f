#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// Draws the notice and the running exports, upwards from the bottom right corner of the area.
void draw_notices(Shell& shell, Rect area);

} // namespace searchlight::shell
