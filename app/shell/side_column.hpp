#pragma once

#include "app/shell/inspector/inspector.hpp"
#include "app/shell/own_solver/solver_panel.hpp"
#include "app/shell/tabs.hpp"

namespace searchlight::shell {

// All that stands beside the picture. From the top: a lesson's words, the controls, My solver or the editor, the code
// and the state, and the tabs. What has nothing to say takes no room.
class SideColumn {
public:
    [[nodiscard]] static bool has_content(const Shell& shell);
    void draw(Shell& shell, Rect area, Rect picture);

private:
    void draw_head(Shell& shell, Rect area);

    SolverPanel solver_;
    Inspector inspector_;
    Tabs tabs_;
    float head_height_ = 1e6F; // as last drawn
};

// Draws the line between two panels, and gives where it is being dragged to.
std::optional<Vec> splitter(const char* name, Rect line);

} // namespace searchlight::shell
