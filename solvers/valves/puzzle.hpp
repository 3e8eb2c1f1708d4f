#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight::valves {

const Puzzle& puzzle();

} // namespace searchlight::valves
