#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight::racetrack {

const Puzzle& puzzle();

Resemblance resemblance;
Parse parse;
Solve solve;
Generate generate;
Explain explain;
ReviewWork review;
MakeSearch diamond, all_pairs, remove_wall;

} // namespace searchlight::racetrack
