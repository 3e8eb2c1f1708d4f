// The fast solver's general path: the diamond, for a vector of starts at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "solvers/kit/limit_poller.hpp"
#include "solvers/racetrack/measured_map.hpp"

namespace searchlight::racetrack {

// A map with a route, laid out for vectors and cut into tiles that can be counted in any order.
struct Sweep {
    static constexpr int tile = 32;   // cells along a side; no vector is wider
    static constexpr int margin = 32; // of wall at each end of a row

    Sweep(const MeasuredMap& given, const Limits& limits);

    // Adds the cheats that start in a tile; false if the limits expired first. Of the best cheat it finds only the
    // start and the saving.
    bool count_tile(int index, const Rules& rules, LimitPoller& poller, Tally& tally) const;

    // Where a row begins in `narrow` or `wide`. Rows off the map are all wall.
    [[nodiscard]] std::size_t row(int y) const {
        return (y < 0 || y >= measured.map->height ? measured.map->height : y) * stride + margin;
    }

    const MeasuredMap& measured;
    std::size_t stride;
    // The distances to E, capped at the honest time: in 16 bits if that fits, else in 32.
    std::unique_ptr<std::int16_t[]> narrow;
    std::unique_ptr<std::int32_t[]> wide;
    int tiles_across;
    std::vector<int> nearest; // by tile: the least distance to E
};

} // namespace searchlight::racetrack
