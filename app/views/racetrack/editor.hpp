#pragma once

#include "app/views/common/editing.hpp"
#include "app/views/racetrack/view_model.hpp"

namespace searchlight::racetrack {

// Paints walls and track, and drags S and E. A stroke is one step of undo.
class Editor {
public:
    void use(const ui::Frame& frame, const MapBoard& board);
    static void explain();

private:
    enum class Tool { wall, track, start, end };

    [[nodiscard]] static Tool tool_at(const MapBoard& board, const Map& map, Cell cell);
    [[nodiscard]] MapPtr painted(const MapBoard& board, const Map& map, Cell to);
    [[nodiscard]] InputPtr moved(const Map& map, Cell to) const;

    Tool tool_ = Tool::wall;
    MapPtr original_; // as the stroke began; null between strokes
    Cell last_;
    ui::Gesture stroke_;
    std::vector<Cell> pending_; // painted, but not yet in the picture: a large map takes a while to flood
};

} // namespace searchlight::racetrack
