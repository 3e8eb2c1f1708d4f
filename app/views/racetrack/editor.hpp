#pragma once

#include "app/ui/view.hpp"
#include "app/views/common/grid_view.hpp"

namespace searchlight::racetrack {

// Paints walls and track, and drags S and E. A stroke is one step of undo.
class Editor {
public:
    void use(const ui::Frame& frame, const Board& board);
    static void explain();

private:
    enum class Tool { wall, track, start, end };

    [[nodiscard]] static Tool tool_at(const Board& board, const Map& map, Cell cell);
    [[nodiscard]] MapPtr painted(const Board& board, const Map& map, Cell to);
    [[nodiscard]] MapPtr moved(const Map& map, Cell to) const;

    Tool tool_ = Tool::wall;
    MapPtr original_; // as the stroke began; null between strokes
    Cell last_;
    bool changed_ = false;
    std::vector<Cell> wet_; // painted, but not yet in the picture: a large map takes a while to flood
};

} // namespace searchlight::racetrack
