#pragma once

#include "solvers/engine/claims.hpp"
#include "solvers/engine/puzzle.hpp"

namespace searchlight::racetrack {

const Puzzle& puzzle();

Resemblance resemblance;
Parse parse;
Solve solve;
Places places(const InputPtr& input, const Task& task);
Generate generate;
Diagnose diagnose;
FittingMistakes fitting_mistakes;
MakeClaims make_claims;
Result<PastedWork> read_pasted_list(const Text& text);
SampleInput sample_input;
const Patterns& patterns();
Inquire inquire;
extern const Testing program_testing;
MakeSearch diamond, all_pairs, remove_wall;

} // namespace searchlight::racetrack
