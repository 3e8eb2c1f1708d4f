#pragma once

#include "app/shell/own_solver/program_panel.hpp"

namespace searchlight::shell {

// My solver: the box, and under it the report on what was last put there.
class SolverPanel {
public:
    void draw(Shell& shell);

private:
    void draw_buttons(Shell& shell);

    ProgramPanel program_;
    bool options_open_ = false;
};

} // namespace searchlight::shell
