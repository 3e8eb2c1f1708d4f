#pragma once

#include <limits>

#include "solvers/valves/fast/heuristic.hpp"

namespace searchlight::valves {

struct Problem {
    const Network& network;
    int minutes;
    int agents;
    const Limits& limits;
    mutable std::int64_t nodes_left = std::numeric_limits<std::int64_t>::max(); // shared by searching and tuning

    // Takes some work off what is left. False once that or the limits have run out.
    [[nodiscard]] bool spend(std::int64_t nodes) const { return (nodes_left -= nodes) >= 0 && !limits.expired(); }
};

// Searches for plans that beat `best`, and updates it. Returns true if the search ran to its end, which proves that no
// plan is better. Both relaxations bound it, since `unpriced` is the tighter near the end of a plan. They may be the
// same object.
bool search_for_better(const Problem& problem, const Relaxation& priced, const Relaxation& unpriced,
                       std::int64_t budget, CompactPlan& best);

} // namespace searchlight::valves
