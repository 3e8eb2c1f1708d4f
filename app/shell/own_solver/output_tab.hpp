#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// All that the program printed, in order. There may be millions of lines, so it scrolls by their number.
class OutputTab {
public:
    void draw(Shell& shell, Rect area);

private:
    void scroll(Rect track, std::int64_t rows, std::int64_t visible);

    bool with_events_ = true;
    std::int64_t top_ = 0;
    std::int64_t visible_ = 0;
    std::int64_t followed_ = -1; // the row that was last brought into view
};

} // namespace searchlight::shell
