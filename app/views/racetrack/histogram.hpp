#pragma once

#include "app/views/racetrack/view_model.hpp"

namespace searchlight::racetrack {

// How many cheats save how much. Dragging across it brushes a range of savings.
class HistogramView {
public:
    // `whole` sets the axes and is drawn faintly behind `shown`, which may be part of it, or null.
    void draw(const ui::Frame& frame, ui::Rect area, const SavingsHistogram& whole, const SavingsHistogram* shown,
              std::optional<int> selected_saving);

    std::optional<SavingRange> brush;

private:
    double anchor_ = 0;
};

} // namespace searchlight::racetrack
