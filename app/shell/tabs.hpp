#pragma once

#include "app/shell/own_solver/output_tab.hpp"
#include "app/shell/player/breakpoint_list.hpp"
#include "app/shell/player/step_list.hpp"

namespace searchlight::shell {

// The views at the foot of the side column, of which one is on show.
class Tabs {
public:
    // The tabs last as long as the frame.
    std::vector<Tab> on_offer(Shell& shell, const Frame& frame, Rect picture);
    static void draw(Shell& shell, const std::vector<Tab>& tabs, Rect area);

private:
    StepList steps_;
    OutputTab output_;
    BreakpointList breakpoints_;
};

} // namespace searchlight::shell
