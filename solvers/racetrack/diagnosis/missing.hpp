#pragma once

#include <span>
#include <utility>

#include "solvers/racetrack/measured_map.hpp"

namespace searchlight::racetrack {

struct MissingCheats {
    std::int64_t count = 0;
    std::vector<Cheat> best; // no more than can be shown
};

// The cheats that count but are not among those given, which all count, in reading order and without repeats. None if
// the limits expire first.
std::optional<MissingCheats> find_missing(const MeasuredMap& measured, const Rules& rules,
                                          std::span<const std::pair<Cell, Cell>> given, const Limits& limits);

} // namespace searchlight::racetrack
