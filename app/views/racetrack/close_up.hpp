// Where the close-up stands, and what part of the map it shows.
#pragma once

#include "app/views/racetrack/colouring.hpp"

namespace searchlight::racetrack {

// Cuts the close-up's room from the area, if it gets any, and gives its window. This depends on sizes alone, so
// the layout stays put.
std::optional<ui::Rect> cut_close_up(ui::Rect& area, const Map& map);

struct CloseUp {
    ui::Rect window;
    ui::Vec origin; // as in a MapBoard
    float scale = 1;

    // On the pinned start, the pointed cell, the cheat in focus or the search: the first of these that there is.
    static CloseUp arrange(ui::Rect window, const ui::Frame& frame, const ViewModel& model,
                           std::optional<Cell> pointed);

    void outline_on(const MapBoard& overview) const;
    // Draws its border, and words under it.
    void label(std::string_view words, ui::Colour colour, ui::Face face) const;
};

} // namespace searchlight::racetrack
