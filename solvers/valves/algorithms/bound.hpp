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

// The smaller of two optimistic totals. In one, every valve is reached directly. In the other, the valves are opened
// from the largest rate down, and each walk is as short as the shortest between two shut valves.
std::int64_t optimistic_gain(const Network& network, const Outlook& outlook);
// The openings that add up to optimistic_gain. They are not a route that anyone could walk.
Route optimistic_finish(const Network& network, const Outlook& outlook);

} // namespace searchlight::valves
