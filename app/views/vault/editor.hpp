// Typing the passcode and resizing the grid.
#pragma once

#include "app/ui/view.hpp"

namespace searchlight::vault {

class Editor {
public:
    void draw(const ui::Frame& frame);

private:
    std::string draft_;   // may be no passcode for a while, as when it is empty
    InputPtr drafted_on_; // the input that the draft belongs to
    std::string problem_; // with the draft
    bool typing_ = false; // a run of keys is undone as one
    std::uint64_t seed_ = 0;
};

} // namespace searchlight::vault
