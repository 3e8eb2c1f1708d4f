#pragma once

#include <span>
#include <vector>

#include "solvers/racetrack/cheat.hpp"

namespace searchlight::racetrack {

// The fast solver: one solution for each set of rules.
std::vector<Solution> solve(const MapPtr& map, std::span<const Rules> questions, const Limits& limits);

} // namespace searchlight::racetrack
