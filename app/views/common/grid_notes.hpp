#pragma once

#include "app/views/common/grid_view.hpp"

namespace searchlight::ui {

// Sets words beside cells, where they hide least. A note never covers S, E, another note or what is kept clear, and it
// prefers walls to open cells, and those to the route.
class GridNotes {
public:
    // Where each note stood in the last frame. It stays there unless another place is much better.
    using Memory = std::vector<int>;

    GridNotes(const Board& board, CellBytesPtr route, Memory& memory);

    void keep_clear(Rect area) { taken_.push_back(area); }
    // Gives where the note was drawn. It is empty if the cell is out of view.
    Rect add(Cell cell, std::string_view words, const TextStyle& style, Colour background = theme().panel);

private:
    [[nodiscard]] float cost_of(Rect place) const;

    const Board& board_;
    CellBytesPtr route_; // may be null
    Memory& memory_;
    std::size_t added_ = 0;
    std::vector<Rect> taken_;
};

} // namespace searchlight::ui
