// The places of an input and how they are joined: all that the common views and the traces know of a puzzle.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "solvers/engine/step.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {

// A grid if it has columns, and otherwise a graph.
struct Places {
    Place count = 0;
    std::function<std::string(Place)> name; // "3,7" or "AA"
    Place start = nowhere;
    Place goal = nowhere;
    std::string_view goal_name = "Goal";

    int columns = 0;                    // a place is y * columns + x
    std::span<const std::uint8_t> open; // by place, 0 for a wall; empty in a grid of rooms, which has none
    std::u32string_view characters;     // by place, if its cells have any to show
    std::string_view alphabet;          // those of them that are not ASCII, for the fonts

    std::function<std::span<const Place>(Place)> links = [](Place) { return std::span<const Place>(); };
    // A graph draws a place without any as a dot. A grid shades its cells by it, if `heaviest` is above 0.
    std::function<std::int64_t(Place)> weight = [](Place) { return 1; };
    std::int64_t heaviest = 0;

    std::shared_ptr<const void> owner; // of what the others point into

    [[nodiscard]] bool is_grid() const { return columns > 0; }
    // A map has walls, or too many cells to draw as rooms.
    [[nodiscard]] bool is_map() const { return is_grid() && (!open.empty() || count > 1024); }
    // For a sentence, where a cell's name would read as thousands: "(3, 7)" or "AA".
    [[nodiscard]] std::string label(Place place) const {
        return is_grid() ? position_text(static_cast<int>(place) % columns, static_cast<int>(place) / columns)
                         : name(place);
    }
};

} // namespace searchlight
