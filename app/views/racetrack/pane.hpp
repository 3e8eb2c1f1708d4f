#pragma once

#include "app/views/racetrack/colouring.hpp"
#include "app/views/racetrack/diamond.hpp"

namespace searchlight::racetrack {

// The map on one board, with the search, the cheat in focus or the race on it. Clicks pick cheats.
class Pane {
public:
    // `pointed` is the cell under the mouse, on this board or another.
    void draw(const ui::Frame& frame, const MapBoard& board, const ViewModel& model, const ui::Colouring& colouring,
              std::optional<Cell> pointed);
    // The flags and the cars, which go over everything else.
    static void draw_top(const ui::Frame& frame, const MapBoard& board, const ViewModel& model);

private:
    void draw_search(const ui::Frame& frame, const MapBoard& board);
    void pick(const ui::Frame& frame, const MapBoard& board, const ViewModel& model, std::optional<Cell> pointed);

    ui::GridView grid_;
    ui::GridMarks marks_;
    Diamond scan_diamond_;
    Diamond picked_diamond_;
};

// "saves 64 = 84 - (18 + 2 + 0)", or why the pair does not count in a few words.
std::string short_verdict(const MeasuredMap& measured, Cell from, Cell to, const Rules& rules);

} // namespace searchlight::racetrack
