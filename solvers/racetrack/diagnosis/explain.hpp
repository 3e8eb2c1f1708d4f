#pragma once

#include "solvers/racetrack/cheat.hpp"

namespace searchlight::racetrack {

// Judges an answer, and finds the wrong rules that give it.
Diagnosis explain(const MapPtr& map, const Rules& rules, const Answer& given, const Limits& limits);

} // namespace searchlight::racetrack
