#pragma once

#include "solvers/core/puzzle.hpp"

namespace searchlight::racetrack {

const Puzzle& puzzle();

} // namespace searchlight::racetrack
