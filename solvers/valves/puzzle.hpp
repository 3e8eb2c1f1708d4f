#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight::valves {

const Puzzle& puzzle();

Resemblance resemblance;
Parse parse;
Solve solve;
Places places(const InputPtr& input, const Task& task);
Generate generate;
Diagnose diagnose;
FittingMistakes fitting_mistakes;
MakeClaims make_claims;
const Patterns& patterns();
Inquire inquire;
extern const Testing program_testing;
MakeSearch branch_and_bound, exhaustive, leftovers, greedy, memo, best_first, beam, unmarked_beam;

} // namespace searchlight::valves
