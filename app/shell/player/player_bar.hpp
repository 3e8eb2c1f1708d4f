#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// The sentence, the picture's tools, the buttons, the timeline and the speed.
class PlayerBar {
public:
    void draw(Shell& shell, Rect area);

private:
    void draw_timeline(Shell& shell, Rect area);

    // The stretch of the timeline that is in view.
    double from_ = 0;
    double to_ = 1;
    std::uint64_t revision_ = 0;
};

} // namespace searchlight::shell
