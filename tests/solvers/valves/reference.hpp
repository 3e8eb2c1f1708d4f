// What the tests know without the solvers.
#pragma once

#include "solvers/kit/random.hpp"
#include "solvers/valves/plan.hpp"

namespace searchlight::valves {

// The rules to the letter: every walk, minute by minute, then every way to share the valves out.
std::int64_t brute_force(const Cave& cave, const Rules& rules);

// Has one-way tunnels, valves out of reach and flow at the start, as chance has it. The start is AA.
Cave awkward_cave(Random& random, int size, int flowing, std::int64_t highest_rate = 25);

// Whether the plan can be walked, opens no valve twice and releases what it claims.
bool is_legal(const Cave& cave, const Rules& rules, const Plan& plan);

} // namespace searchlight::valves
