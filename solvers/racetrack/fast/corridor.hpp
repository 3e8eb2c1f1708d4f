// The fast solver's short cut, for a track that is one corridor from S to E.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "solvers/racetrack/cheat.hpp"

namespace searchlight::racetrack {

// The cells of a corridor in the order in which they are driven, as u = x + y and v = x - y. In these
// coordinates a diamond is a square, and the Manhattan distance is max(|du|, |dv|).
struct CorridorPath {
    static constexpr int slack = 64; // u and v go on for this many entries, which repeat the last

    int size = 0;
    std::unique_ptr<std::int16_t[]> u;
    std::unique_ptr<std::int16_t[]> v;

    [[nodiscard]] Cell cell(int i) const { return {(u[i] + v[i]) / 2, (u[i] - v[i]) / 2}; }
    [[nodiscard]] int distance(int i, int j) const { return std::max(std::abs(u[i] - u[j]), std::abs(v[i] - v[j])); }
};

struct Corridor {
    // The map, with a row of wall above and below, and a margin of wall to the right of each row.
    int width = 0;
    int height = 0;
    int stride = 0;
    int reach = 0;
    std::vector<std::uint8_t> track;
    // For each cell, the track above it in its column, modulo 256. It has `reach` more rows at each end.
    std::vector<std::uint8_t> above;

    CorridorPath path;
    std::vector<std::uint8_t> low_u; // the path's coordinates, modulo 256
    std::vector<std::uint8_t> low_v;

    // Whether bytes are wide enough to count under these rules.
    static constexpr bool suits(const Rules& rules) { return rules.minimum + 2 * rules.length <= 256; }
    // Nothing unless all of the track is one corridor. `reach` is the longest cheat that will be asked for.
    static std::optional<Corridor> trace(const Map& map, int reach);
    // Nothing if the limits expire first.
    [[nodiscard]] std::optional<std::int64_t> count(const Rules& rules, const Limits& limits) const;

    [[nodiscard]] int index(Cell cell) const { return (cell.y + 1) * stride + cell.x; }
};

} // namespace searchlight::racetrack
