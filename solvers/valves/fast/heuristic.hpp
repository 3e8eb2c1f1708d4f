// Good plans found quickly, for the fast solver to beat.
#pragma once

#include <array>

#include "solvers/valves/fast/relaxation.hpp"

namespace searchlight::valves {

// A plan in the network's own numbers, cheap to copy.
struct CompactPlan {
    struct Openings {
        std::array<std::uint8_t, max_flowing> valves{};
        int size = 0;

        void push(int valve) { valves[size++] = static_cast<std::uint8_t>(valve); }
    };
    std::array<Openings, max_agents> by_agent;
    std::int64_t pressure = 0;

    [[nodiscard]] Plan plan(const Network& network, int agents) const;
};

// The agent with the most time left always takes the move with the highest relaxed profit.
CompactPlan greedy_plan(const Network& network, const Relaxation& relaxation, int minutes, int agents);

} // namespace searchlight::valves
