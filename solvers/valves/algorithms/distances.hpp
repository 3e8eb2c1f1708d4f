// The two phases with which every algorithm opens: the distances, then the collapse.
#pragma once

#include "solvers/valves/algorithms/state.hpp"

namespace searchlight::valves {

// The direct tunnels, before any longer way is known.
DistanceSearch start_measuring(const Cave& cave, Place start);

// Both phases, after which SearchState::network is set.
Steps measure_and_collapse(const Cave& cave, const Rules& rules, SearchState& state);

std::vector<CodeLine> measuring_code(const Cave& cave);

} // namespace searchlight::valves
