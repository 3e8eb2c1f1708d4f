// The racetrack's rules followed to the letter, sharing no code with the solvers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solvers/kit/random.hpp"
#include "solvers/racetrack/cheat.hpp"

namespace searchlight::racetrack {

// Every cheat that counts, in reading order; nothing if there is no route.
std::optional<std::vector<Cheat>> brute_force(const Map& map, const Rules& rules);

// Random walls with no border: branches, loops, pockets and often no route.
std::string scattered_map(Random& random, int width, int height);

MapPtr map_of(std::string_view text);
MapPtr generated(std::string_view style, int size, std::uint64_t seed = 1);
Parameters overrides(const Rules& rules);

} // namespace searchlight::racetrack
