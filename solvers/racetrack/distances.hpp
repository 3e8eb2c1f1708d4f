#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solvers/racetrack/cheat.hpp"

namespace searchlight::racetrack {

// The distance of a wall, or of track that is cut off. Any saving computed from it is negative.
inline constexpr std::int32_t unreached = 4 * max_saving;

using Distances = std::vector<std::int32_t>; // by place
inline constexpr int distances_slack = 8;    // spare entries, so that a vector can be loaded at any place

// The distances along the track, by breadth-first search. Nothing if the limits expire first.
std::optional<Distances> distances_from(const Map& map, Cell source, const Limits& limits);

} // namespace searchlight::racetrack
