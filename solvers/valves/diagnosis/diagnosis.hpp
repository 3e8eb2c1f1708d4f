#pragma once

#include <optional>

#include "solvers/valves/cave.hpp"

namespace searchlight::valves {

Diagnosis explain(const CavePtr& cave, const Task& task, const Answer& given, const Limits& limits);

// Replays pasted routes, and finds their first illegal move or the pressure that they lose.
Result<Review> review(const CavePtr& cave, const Rules& rules, const Text& work, std::optional<int> reading,
                      const Limits& limits);

} // namespace searchlight::valves
