// Any rectangle of characters, as the backdrop for the events of a search in another puzzle.
#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight::events {

// It has no solver and is never detected, so it is in no list of puzzles.
const Puzzle& plain_grid();

} // namespace searchlight::events
