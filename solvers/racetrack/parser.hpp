#pragma once

#include "solvers/racetrack/map.hpp"
#include "solvers/text/pieces.hpp"

namespace searchlight::racetrack {

// See Puzzle::resemblance.
int resemblance(const InputText& text);

Result<MapPtr> parse(const InputText& text, Warnings& warnings);

} // namespace searchlight::racetrack
