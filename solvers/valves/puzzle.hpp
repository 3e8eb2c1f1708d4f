#pragma once

#include "solvers/core/puzzle.hpp"

namespace searchlight::valves {

const Puzzle& puzzle();

} // namespace searchlight::valves
