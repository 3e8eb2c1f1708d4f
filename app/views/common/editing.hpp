// What the editors share. An input is immutable, so an edit hands the session a changed copy.
#pragma once

#include "app/ui/frame.hpp"

namespace searchlight::ui {

// A drag or a run of keys, whose edits are undone together.
class Gesture {
public:
    void edit(const Frame& frame, InputPtr input) { frame.edit(std::move(input), std::exchange(has_edited_, true)); }
    void end() { has_edited_ = false; }

private:
    bool has_edited_ = false;
};

} // namespace searchlight::ui
