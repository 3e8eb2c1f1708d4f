#pragma once

#include "app/shell/inspector/code_panel.hpp"
#include "app/shell/own_solver/program_panel.hpp"

namespace searchlight::shell {

// The right panel: the code or the user's program, then the state and the selection.
class Inspector {
public:
    void draw(Shell& shell, Rect area);
    // Draws the code and the state of two algorithms, each under its picture.
    void draw_both(Shell& shell, Rect area);
    static void draw_selection(Shell& shell);

private:
    std::array<bool, 3> open_{true, true, true};
    std::array<CodePanel, 2> code_; // by side
    ProgramPanel program_;
    float program_height_ = 1e6F; // as last drawn
};

} // namespace searchlight::shell
