// The two phases with which every algorithm opens: the distances, then the collapse.
#pragma once

#include "solvers/valves/algorithms/state.hpp"

namespace searchlight::valves {

// The direct tunnels, before any longer way is known.
DistanceSearch start_measuring(const Cave& cave, Place start);

// Takes the next step of these phases; the last one sets SearchState::network. It is a function and not a nested
// coroutine so that the three algorithms can share it and stay flat.
Step measuring_step(const Cave& cave, const Rules& rules, SearchState& state);

std::vector<CodeLine> measuring_code(const Cave& cave);

} // namespace searchlight::valves
