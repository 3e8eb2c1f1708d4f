#pragma once

#include "solvers/racetrack/map.hpp"

namespace searchlight::racetrack {

// A walled square map, in the style "corridor", "maze" or "loops".
Map generate(const Recipe& recipe);

} // namespace searchlight::racetrack
