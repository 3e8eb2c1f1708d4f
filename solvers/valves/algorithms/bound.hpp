#pragma once

#include "solvers/valves/network.hpp"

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
// `finish` receives the openings that add up to it, which are not a route that anyone could walk.
std::int64_t optimistic_gain(const Network& network, const Outlook& outlook, Route* finish = nullptr);

} // namespace searchlight::valves
