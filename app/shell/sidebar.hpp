#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// The part, the algorithm, the parameters, the layers and the legend.
class Sidebar {
public:
    void draw(Shell& shell, Rect area);

private:
    float controls_height_ = 1e6F; // as last drawn
};

} // namespace searchlight::shell
