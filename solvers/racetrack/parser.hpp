#pragma once

#include "solvers/core/text.hpp"
#include "solvers/racetrack/map.hpp"

namespace searchlight::racetrack {

// See Puzzle::resemblance.
int resemblance(const Text& text);

Result<MapPtr> parse(const Text& text, Warnings& warnings);

} // namespace searchlight::racetrack
