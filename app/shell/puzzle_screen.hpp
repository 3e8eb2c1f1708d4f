#pragma once

#include "app/shell/panels.hpp"

namespace searchlight::shell {

// Lays out the panels around an open puzzle.
class PuzzleScreen {
public:
    void draw(Shell& shell, Rect area);

private:
    void draw_right(Shell& shell, Rect area);
    void draw_tabs(Shell& shell, Rect picture, Rect strip, Rect area);

    Inspector inspector_;
    DiagnosisPanel diagnosis_panel_;
    PlayerBar player_bar_;
    EventLog log_;
    BreakpointList breakpoints_;
    std::string tab_;
    std::size_t sides_ = 1;
};

} // namespace searchlight::shell
