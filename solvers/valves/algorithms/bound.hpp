#pragma once

#include "solvers/valves/network.hpp"
#include "solvers/valves/plan.hpp"

namespace searchlight::valves {

// The agent at `at` has `left` minutes; `waiting` more agents are still at the start, with all the `minutes`.
struct Outlook {
    ValveSet shut = 0;
    int at = 0;
    int left = 0;
    int waiting = 0;
    int minutes = 0;
};

// The smaller of two optimistic totals: every valve is reached directly, or the largest rates are opened first, each
// as soon after the last as any shut valve can be.
std::int64_t optimistic_gain(const Network& network, const Outlook& outlook);
// The openings that add up to it. Nobody could walk them.
Route optimistic_finish(const Network& network, const Outlook& outlook);

} // namespace searchlight::valves
