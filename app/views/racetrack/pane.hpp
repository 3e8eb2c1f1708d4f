#pragma once

#include "app/views/racetrack/colouring.hpp"
#include "app/views/racetrack/diamond.hpp"

namespace searchlight::racetrack {

// The map on one board, with the search, the cheat in focus or the race on it. Clicks pick cheats.
class Pane {
public:
    // `pointed` is the cell under the mouse, on this board or another.
    void draw(const ui::Frame& frame, const Board& board, const ViewModel& model, const Colouring& colouring,
              std::optional<Cell> pointed);
    // The flags and the cars, which go over everything else.
    static void draw_top(const ui::Frame& frame, const Board& board, const ViewModel& model);

private:
    void draw_search(const ui::Frame& frame, const Board& board, const SearchState& scan);
    void pick(const ui::Frame& frame, const Board& board, const ViewModel& model, std::optional<Cell> pointed);

    GridView grid_;
    Diamond scan_diamond_;
    Diamond picked_diamond_;
};

} // namespace searchlight::racetrack
