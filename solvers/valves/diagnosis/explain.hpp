#pragma once

#include "solvers/valves/cave.hpp"

namespace searchlight::valves {

// Why a number is not the answer.
Diagnosis explain_answer(const CavePtr& cave, const Task& task, const Answer& given, const Limits& limits);

} // namespace searchlight::valves
