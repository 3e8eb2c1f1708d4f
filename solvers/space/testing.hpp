// The jobs of a Testing, for any space.
#pragma once

#include "solvers/engine/puzzle.hpp"
#include "solvers/space/claims.hpp"

namespace searchlight::space {

// A generated input that has a way, in the style that is most like the user's own input.
InputPtr sample(const Puzzle& puzzle, const Sampling& sampling, double scale);
// Fresh samples, from the smallest up to about the input's size.
std::vector<InputPtr> smaller(const Testing& testing, const InputPtr& input, const Sampling& sampling);
// By the number of states that a breadth-first search reaches on its way to the goal.
InputSize size(const SpacePtr& space, const Input& input);
// The right way, move by move, and what is wrong with the program's, if it gave one.
Workings workings(const SpaceClaims& claims, const Answer& given, const Limits& limits);

} // namespace searchlight::space
