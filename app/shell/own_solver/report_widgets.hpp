// What the panels for the user's solver share.
#pragma once

#include "app/shell/shell.hpp"
#include "app/tester/report_text.hpp"

namespace searchlight::shell {

void draw_lines(const Frame& frame, const ReportLines& lines);
// Gives whether the title was clicked.
bool draw_title(const Frame& frame, const Report::Topic& topic, bool chosen);
// Draws what a program printed, or a line of code. It wraps, since the end of an error is what matters.
void draw_output(std::string_view lines);
// Draws a row of a list whose words wrap, and gives whether it was clicked.
bool text_row(std::string_view name, std::string_view words, bool chosen, TextStyle style);
// Draws the offending line with a caret under the column, and the cause.
void show_diagnostic(const Diagnostic& diagnostic);

} // namespace searchlight::shell
