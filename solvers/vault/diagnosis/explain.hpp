#pragma once

#include "solvers/vault/maze.hpp"

namespace searchlight::vault {

Diagnosis explain(const Maze& maze, int part, const Answer& given, const Limits& limits);

} // namespace searchlight::vault
