#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight::racetrack {

const Puzzle& puzzle();

} // namespace searchlight::racetrack
