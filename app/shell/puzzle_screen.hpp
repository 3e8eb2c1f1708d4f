#pragma once

#include "app/shell/own_solver/test_preview.hpp"
#include "app/shell/player/player_bar.hpp"
#include "app/shell/side_column.hpp"

namespace searchlight::shell {

// Lays out an open puzzle: the picture with its legend, the side column, and the player bar.
class PuzzleScreen {
public:
    void update(Shell& shell, double now);
    void draw(Shell& shell, Rect area);

private:
    // Draws the legend at an edge of the area, and cuts its room off.
    void draw_legend(Shell& shell, Rect& area);

    SideColumn column_;
    std::optional<TestPreview> test_preview_;
    PlayerBar player_bar_;
    std::pair<float, float> legend_size_; // the width of its strip, and the most height that it has needed there
};

} // namespace searchlight::shell
