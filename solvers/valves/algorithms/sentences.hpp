// A search's steps and state in words.
#pragma once

#include "solvers/valves/algorithms/state.hpp"

namespace searchlight::valves {

std::string narrate(const Cave& cave, const Rules& rules, const Progress& progress, const Step& step);
Inspection inspect_progress(const Cave& cave, const Rules& rules, const Progress& progress);

} // namespace searchlight::valves
