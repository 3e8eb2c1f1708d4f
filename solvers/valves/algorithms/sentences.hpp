// A search's steps and state in words.
#pragma once

#include "solvers/valves/algorithms/state.hpp"

namespace searchlight::valves {

std::string describe_step(const Cave& cave, const Rules& rules, const SearchState& state, const Step& step);
Inspection inspect_state(const Cave& cave, const Rules& rules, const SearchState& state);

} // namespace searchlight::valves
