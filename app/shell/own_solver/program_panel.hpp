// The report on the events of the user's program.
#pragma once

#include "app/shell/shell.hpp"
#include "solvers/events/snippets.hpp"

namespace searchlight::shell {

// How its run is going, the verdict on its claims, and the lines to add.
class ProgramPanel {
public:
    void draw(Shell& shell);

private:
    void draw_snippets(Shell& shell);

    bool reading_open_ = false;
    bool snippets_open_ = false;
    events::Language language_ = events::Language::python;
};

} // namespace searchlight::shell
