// The Help menu: the rules, the tours, the shortcut sheet and the command palette.
#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

Dialog shortcuts_dialog();
Dialog palette_dialog();
Dialog rules_dialog(const Shell& shell);
bool has_tour(const Puzzle& puzzle);
void open_tour(Shell& shell, const Puzzle& puzzle);
// Opens a generated input like the official ones.
void open_full_size(Shell& shell, const Puzzle& puzzle);

} // namespace searchlight::shell
