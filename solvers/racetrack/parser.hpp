#pragma once

#include "solvers/core/pieces.hpp"
#include "solvers/racetrack/map.hpp"

namespace searchlight::racetrack {

// See Puzzle::resemblance.
int resemblance(const InputText& text);

Result<MapPtr> parse(const InputText& text, Warnings& warnings);

} // namespace searchlight::racetrack
