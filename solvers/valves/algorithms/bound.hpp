// A bound that is easy to explain: the most that the shut valves could still release.
#pragma once

#include "solvers/valves/network.hpp"

namespace searchlight::valves {

// The agent at `at` has `left` minutes; `waiting` more agents are still at the start, with `minutes` each.
// Takes the smaller of two optimistic totals: every valve is reached directly, or the largest rates are opened first,
// each as soon after the last as any shut valve can be.
std::int64_t optimistic_gain(const Network& network, ValveSet shut, int at, int left, int waiting, int minutes);

} // namespace searchlight::valves
