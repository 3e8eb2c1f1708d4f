// Finds the best score for each set of valves, and then adds disjoint sets agent by agent. One pass serves every cap.
#include <algorithm>
#include <bit>
#include <memory>

#include "solvers/valves/diagnosis/mistakes.hpp"

namespace searchlight::valves {
namespace {

using ScoreOfSet = std::vector<std::int64_t>; // 0 for a set that no plan opens

ScoreOfSet with_one_more_agent(const ScoreOfSet& others, const ScoreOfSet& alone) {
    ScoreOfSet together = others;
    for (ValveSet own = 0; own < alone.size(); ++own) {
        const ValveSet rest = (alone.size() - 1) ^ own;
        for (ValveSet theirs = rest; alone[own] > 0 && theirs != 0; theirs = (theirs - 1) & rest)
            together[own | theirs] = std::max(together[own | theirs], alone[own] + others[theirs]);
    }
    return together;
}

} // namespace

std::vector<Plan> best_plans_by_cap(const CavePtr& cave, const Rules& rules, const Limits& limits) {
    constexpr int most_valves = 16;
    constexpr int most_routes = 20'000'000;
    const Network network = collapse(*cave, rules.start, rules.minutes, limits);
    if (network.size() > most_valves) return {};
    ScoreOfSet alone(only(network.size()));
    const auto keep = [&](ValveSet open, std::int64_t pressure) { alone[open] = std::max(alone[open], pressure); };
    if (!for_each_route(network, rules.minutes, most_routes, keep)) return {};
    ScoreOfSet team = alone;
    for (int agent = 1; agent < rules.agents && !limits.expired(); ++agent) team = with_one_more_agent(team, alone);

    // The plan for a cap is the best one in a cave where only the best set of that size has flow.
    std::vector<Plan> plans;
    for (int cap = 0; cap <= network.size() && !limits.expired(); ++cap) {
        ValveSet chosen = 0;
        for (ValveSet set = 0; set < team.size(); ++set) {
            if (std::popcount(set) <= cap && team[set] > team[chosen]) chosen = set;
        }
        const auto fewer = std::make_shared<Cave>(*cave);
        for (ValveSet dry = network.all() & ~chosen; dry != 0; dry &= dry - 1)
            fewer->valves[network.places[first_of(dry)]].rate = 0;
        plans.push_back(solve(fewer, rules, limits).plan);
    }
    return limits.expired() ? std::vector<Plan>() : plans;
}

} // namespace searchlight::valves
