#pragma once

#include <optional>

#include "solvers/racetrack/cheat.hpp"

namespace searchlight::racetrack {

Diagnosis explain(const MapPtr& map, const Rules& rules, const Answer& given, const Limits& limits);

// A review's evidence lists no more than this many extra cheats, and as many of the best missing ones.
inline constexpr std::size_t most_shown = 2000;

// Compares a pasted list of cheats with those that count.
Result<Review> review(const MapPtr& map, const Rules& rules, const Text& work, std::optional<int> reading,
                      const Limits& limits);

} // namespace searchlight::racetrack
