#pragma once

#include "solvers/racetrack/map.hpp"

namespace searchlight::racetrack {

// A walled square map, in the style "corridor", "maze" or "loops".
Map generate(const GeneratorOptions& options);

} // namespace searchlight::racetrack
