// What the panels for the user's solver share.
#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// Draws the box for the command, and the button that runs it or stops the runner. Gives true if it is to be run.
bool draw_command_box(Shell& shell, Feature& runner, bool has_run);
// Offers to leave a test's failing input, if that is open. Gives whether it was clicked.
bool draw_way_back(Shell& shell);
// Draws the mistake's rule, what to look for, and its witness.
void draw_mistake(const Frame& frame, const Mistake& mistake);
// Draws what a program printed, or a line of code. It wraps, since the end of an error is what matters.
void draw_output(std::string_view lines);
// Draws a heading in a list, and gives whether it was clicked.
bool draw_list_title(std::string_view title, bool chosen);
// Draws the offending line with a caret under the column, and the cause.
void show_diagnostic(const Diagnostic& diagnostic);

} // namespace searchlight::shell
