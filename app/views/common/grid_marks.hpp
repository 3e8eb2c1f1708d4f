// What is drawn over the grid.
#pragma once

#include "app/views/common/grid_view.hpp"

namespace searchlight::racetrack {

// From afar a flag would hide the cells round it, so it stands to the side, away from the other flag.
ui::Vec flag_position(const Board& board, Cell cell, Cell other);
// S and E, large enough to see at any zoom.
void draw_flags(const Board& board, Cell start, Cell end);
void draw_cursor(const Board& board, ui::Vec centre, ui::Colour colour);
void draw_arrow(const Board& board, ui::Vec from, ui::Vec to, ui::Colour colour, bool dashed = false);
// The cheat cell by cell, numbered when close up.
void draw_jump(const Board& board, Cell from, Cell to, ui::Colour colour);
// A note beside a pair of cells, on a leader that makes a small cheat easy to find.
void draw_note(const Board& board, Cell from, Cell to, std::string_view note, ui::Colour colour, bool below = false);
// "saves 64 = 84 - (18 + 2 + 0)", or why the pair does not count in a few words.
std::string short_verdict(const MeasuredMap& measured, Cell from, Cell to, const Rules& rules);
void draw_queue(const Board& board, const Flood& flood);

} // namespace searchlight::racetrack
