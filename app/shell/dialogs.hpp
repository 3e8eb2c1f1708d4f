#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// Draws whichever is due: an alert, the open dialog, or a question about unsaved edits or a missing input.
void draw_dialog(Shell& shell);
bool has_dialog(const Shell& shell);
bool asks_for_input(const Shell& shell);
// Closes the dialog, as Esc does.
void dismiss_dialog(Shell& shell);
Dialog warnings_dialog();
Dialog generate_dialog(const Shell& shell);

} // namespace searchlight::shell
