#pragma once

#include <optional>
#include <vector>

#include "solvers/racetrack/fast/corridor_path.hpp"

namespace searchlight::racetrack {

// A track without forks, laid out for counting with vectors.
struct Corridor : Grid {
    int reach = 0;  // the longest cheat that will be asked for
    int stride = 0; // a whole number of vectors, so that none reaches from one row into the next
    // The map, with a row of wall above and below, and a margin of wall to the right of each row.
    std::vector<std::uint8_t> track;
    // Running sums modulo 256, with `reach` + 1 more rows at each end. `above` holds the track above each cell in its
    // column. The other two sum `above` along the diagonals that rise and fall to the right, from the top down.
    std::vector<std::uint8_t> above;
    std::vector<std::uint8_t> rising;
    std::vector<std::uint8_t> falling;
    CorridorPath path;
    std::vector<std::uint8_t> low_u; // the path's coordinates, modulo 256
    std::vector<std::uint8_t> low_v;

    [[nodiscard]] int index(Cell cell) const { return (cell.y + 1) * stride + cell.x; }
};

// None unless the whole track is one corridor from S to E.
std::optional<Corridor> trace_corridor(const Map& map, int reach);

// The length must be within the corridor's reach, and minimum + 2 x length at most 256. None if the limits expire
// first.
std::optional<std::int64_t> count_cheats(const Corridor& corridor, const Rules& rules, const Limits& limits);

} // namespace searchlight::racetrack
