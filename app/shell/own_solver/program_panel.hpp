// "Step through my solver".
#pragma once

#include "app/shell/shell.hpp"
#include "solvers/events/snippets.hpp"

namespace searchlight::shell {

// The command, how its run is going, the verdict on its claims, and the lines to add.
class ProgramPanel {
public:
    void draw(Shell& shell);

private:
    static void draw_form(Shell& shell);
    void draw_snippets(Shell& shell);

    bool snippets_open_ = false;
    events::Language language_ = events::Language::python;
};

// Draws the controls for how the log is read: the order of cells, and what colours them.
void draw_read_options(Shell& shell);

} // namespace searchlight::shell
