#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight::vault {

// Advent of Code 2016, day 17: a grid of rooms whose doors depend on the hash of the path so far.
const Puzzle& puzzle();

Resemblance resemblance;
Parse parse;
Solve solve;
Generate generate;
Diagnose diagnose;
FittingMistakes fitting_mistakes;
MakeClaims make_claims;
const Patterns& patterns();
Inquire inquire;
extern const Testing program_testing;

} // namespace searchlight::vault
