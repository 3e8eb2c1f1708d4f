#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight::racetrack {

const Puzzle& puzzle();

Resemblance resemblance;
Parse parse;
Solve solve;
Generate generate;
Explain explain;
FittingMistakes fitting_mistakes;
ReviewWork review;
SampleInput sample_input;
extern const Testing program_testing;
MakeSearch diamond, all_pairs, remove_wall;

} // namespace searchlight::racetrack
