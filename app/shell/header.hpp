#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// Draws the menus, the file's name, the three places and both answers.
void draw_header(Shell& shell, Rect area);

} // namespace searchlight::shell
