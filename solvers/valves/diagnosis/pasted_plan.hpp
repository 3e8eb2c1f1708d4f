// A plan that the user pasted: how it is read, and what it loses against the best.
#pragma once

#include "solvers/engine/claims.hpp"
#include "solvers/valves/plan.hpp"

namespace searchlight::valves {

// The kinds of the one event that a plan becomes. Its places are the agents' routes, parted by `|`.
inline constexpr std::string_view pasted_openings = "pasted-openings";   // the valves that are opened
inline constexpr std::string_view pasted_positions = "pasted-positions"; // the position after each minute

Result<PastedWork> read_pasted_plan(const Cave& cave, const Rules& rules, const Text& text, std::optional<int> reading);

// An illegal plan is given as far as it is legal.
Appraisal appraise_plan(const PlanEvidence& checked, const Limits& limits);

} // namespace searchlight::valves
