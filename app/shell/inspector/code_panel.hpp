#pragma once

#include "app/shell/scene.hpp"

namespace searchlight::shell {

// One algorithm's pseudocode, in a scrolling region.
class CodePanel {
public:
    // While a worker makes the next search, this is the height for the last one.
    [[nodiscard]] float whole_height(const Frame& frame) const;
    void draw(const Frame& frame, Rect area);

private:
    std::vector<float> glow_; // of each line
    int followed_ = -1;       // the line that was last brought into view
    float height_ = 0;
};

} // namespace searchlight::shell
