#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight {

// The puzzles that the program offers, in the order shown.
Puzzles all_puzzles();

} // namespace searchlight
