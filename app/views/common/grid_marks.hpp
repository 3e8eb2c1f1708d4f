// What is drawn over the grid.
#pragma once

#include "app/views/common/grid_view.hpp"
#include "app/views/common/marks.hpp"

namespace searchlight::ui {

// From afar a flag would hide the cells round it, so it stands to the side, away from the other flag.
Vec flag_position(const Board& board, Cell cell, Cell other);
// S and E, large enough to see at any zoom.
void draw_flags(const Board& board);
void draw_cursor(const Board& board, Vec centre, Colour colour);
void draw_arrow(const Board& board, Vec from, Vec to, Colour colour, bool dashed = false);
// A short cut cell by cell, numbered when close up.
void draw_jump(const Board& board, std::span<const Cell> cells, Colour colour);
// Rings round a pair of cells, which lead the eye to it from afar. It goes under the pair.
void draw_target(const Board& board, Cell from, Cell to, Colour colour);
// What a step is about, for the camera; nothing on the solved picture.
std::optional<Camera::Subject> subject_of(const Frame& frame, const Marks& marks);
// Waiting places are squares, others have a cursor, pairs are arrows and paths are lines. What is recent glows.
void draw_marks(const Frame& frame, const Board& board, const Marks& marks);

} // namespace searchlight::ui
