// The fast solver. Each function gives one solution for each set of rules.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solvers/racetrack/measured_map.hpp"

namespace searchlight::racetrack {

// Takes the quicker of the two ways below.
std::vector<Solution> solve(const MapPtr& map, std::span<const Rules> questions, const Limits& limits);

// Counts the cheats of an official map without trying them. Gives nothing unless all of the track is one corridor, and
// bytes are wide enough to count under the rules.
std::optional<std::vector<Solution>> solve_corridor(const Map& map, std::span<const Rules> questions,
                                                    const Limits& limits);

// Tries the diamond for a vector of starts at a time, on any map that has a route.
std::vector<Solution> solve_by_sweep(const MeasuredMap& measured, std::span<const Rules> questions,
                                     const Limits& limits);

} // namespace searchlight::racetrack
