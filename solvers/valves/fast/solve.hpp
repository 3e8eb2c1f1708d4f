#pragma once

#include <limits>
#include <optional>

#include "solvers/valves/fast/relaxation.hpp"

namespace searchlight::valves {

struct Outcome {
    Plan plan;
    Stop stop = Stop::none; // if stopped, the plan is the best so far
};

// Finds the plan that releases the most. A search with fewer minutes reuses the bound of an earlier one.
class Planner {
public:
    explicit Planner(const Network& network) : network_(network) {}

    // Unlike the clock, `most_nodes` stops it at the same point on every machine.
    Outcome best_plan(int minutes, int agents, const Limits& limits,
                      std::int64_t most_nodes = std::numeric_limits<std::int64_t>::max());

private:
    const Network& network_;
    std::optional<Relaxation> unpriced_;
};

inline Outcome best_plan(const Network& network, int minutes, int agents, const Limits& limits) {
    return Planner(network).best_plan(minutes, agents, limits);
}

inline Outcome solve(const CavePtr& cave, const Rules& rules, const Limits& limits) {
    return best_plan(collapse(*cave, rules.start, rules.minutes, limits), rules.minutes, rules.agents, limits);
}

} // namespace searchlight::valves
