// What the dialogs' forms share.
#pragma once

#include "app/ui/widgets.hpp"
#include "solvers/engine/tree.hpp"

namespace searchlight::shell {

// Starts a line of a form.
void form_label(std::string_view name);
// Puts a word between two boxes on one line.
void between(std::string_view word);
void number_box(const char* name, std::int64_t& value, std::int64_t lowest, std::int64_t highest);
// Puts a dialog's only way out on the right.
bool lone_button(std::string_view label);

struct StepRange {
    std::int64_t first = 0;
    std::int64_t last = never; // follows the total until it is typed

    void draw(std::int64_t lowest, std::int64_t total);
};

} // namespace searchlight::shell
