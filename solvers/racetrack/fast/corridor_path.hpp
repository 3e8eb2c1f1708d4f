#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "solvers/racetrack/cheat.hpp"

namespace searchlight::racetrack {

// The cells of a corridor in the order in which they are driven, as u = x + y and v = x - y. In these
// coordinates a diamond is a square, and the Manhattan distance is max(|du|, |dv|).
struct CorridorPath {
    static constexpr int slack = 64; // u and v go on for this many entries, which repeat the last
    struct Box {
        std::int16_t least_u, most_u, least_v, most_v;
    };

    int size = 0;
    std::unique_ptr<std::int16_t[]> u;
    std::unique_ptr<std::int16_t[]> v;
    std::vector<Box> boxes; // box 1 holds the whole path, and boxes 2i and 2i + 1 hold the halves of box i

    [[nodiscard]] Cell cell(int i) const { return {(u[i] + v[i]) / 2, (u[i] - v[i]) / 2}; }
    [[nodiscard]] int distance(int i, int j) const { return std::max(std::abs(u[i] - u[j]), std::abs(v[i] - v[j])); }

    void make_boxes();
    // Sets the best cheat of a tally, with the help of the boxes. False if the limits expire first.
    [[nodiscard]] bool find_best(const Rules& rules, const Limits& limits, Tally& tally) const;
};

} // namespace searchlight::racetrack
