#pragma once

#include "app/shell/inspector/inspector.hpp"
#include "app/shell/own_solver/diagnosis_panel.hpp"
#include "app/shell/own_solver/output_tab.hpp"
#include "app/shell/own_solver/test_panel.hpp"
#include "app/shell/own_solver/test_preview.hpp"
#include "app/shell/player/breakpoint_list.hpp"
#include "app/shell/player/player_bar.hpp"
#include "app/shell/player/step_list.hpp"
#include "app/shell/sidebar.hpp"

namespace searchlight::shell {

// Lays out the panels around an open puzzle.
class PuzzleScreen {
public:
    void update(Shell& shell, double now);
    void draw(Shell& shell, Rect area);

private:
    void draw_right(Shell& shell, Rect area);
    void draw_tabs(Shell& shell, Rect picture, Rect strip, Rect area);

    Sidebar sidebar_;
    Inspector inspector_;
    DiagnosisPanel diagnosis_panel_;
    TestPanel test_panel_;
    std::optional<TestPreview> test_preview_;
    PlayerBar player_bar_;
    StepList steps_;
    OutputTab output_;
    BreakpointList breakpoints_;
    std::optional<std::size_t> sides_; // as last drawn
};

} // namespace searchlight::shell
