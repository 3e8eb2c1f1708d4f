// What the panels and dialogs that report a fault share.
#pragma once

#include "app/ui/frame.hpp"

namespace searchlight::shell {

// Its rule, what to look for, and its witness.
void draw_mistake(const ui::Frame& frame, const Mistake& mistake);
// What a program printed, or a line of code. It wraps, since the end of an error is what matters.
void draw_output(std::string_view lines);
// A heading in a list; gives whether it was clicked.
bool draw_choice(std::string_view title, bool chosen);
// The offending line with a caret under the column, and the cause.
void show_diagnostic(const Diagnostic& diagnostic);

} // namespace searchlight::shell
