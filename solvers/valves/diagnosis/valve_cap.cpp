// Finds the best route for each set of valves, and then adds disjoint sets agent by agent. One pass serves every cap.
#include <bit>

#include "solvers/valves/diagnosis/mistakes.hpp"
#include "solvers/valves/fast/heuristic.hpp"

namespace searchlight::valves {
namespace {

constexpr int most_capped_valves = 16;
constexpr int most_capped_routes = 20'000'000;

struct BestOfSet {
    std::int64_t pressure = -1;  // -1 if no plan opens the set
    CompactPlan::Openings route; // of the last agent, who leaves the rest of the set to the others
};

// Empty if there are too many routes.
std::vector<BestOfSet> best_route_of_each_set(const Network& network, int minutes, const Limits& limits) {
    std::vector<BestOfSet> best(only(network.size()));
    int budget = most_capped_routes;
    CompactPlan::Openings route;
    const auto search = [&](const auto& self, ValveSet open, int at, int left, std::int64_t pressure) -> void {
        if (pressure > best[open].pressure) best[open] = {pressure, route};
        if (--budget % 4096 == 0 && limits.expired()) budget = 0;
        for (ValveSet shut = network.all() & ~open; shut != 0 && budget > 0; shut &= shut - 1) {
            const int valve = first_of(shut);
            const int after = left - network.cost(at, valve);
            if (after <= 0) continue;
            route.push(valve);
            self(self, open | only(valve), valve, after, pressure + after * network.rates[valve]);
            --route.size;
        }
    };
    search(search, 0, network.start(), minutes, 0);
    return budget > 0 ? best : std::vector<BestOfSet>();
}

std::vector<BestOfSet> with_one_more_agent(const std::vector<BestOfSet>& others, const std::vector<BestOfSet>& alone) {
    std::vector<BestOfSet> together(alone.size());
    for (ValveSet own = 0; own < alone.size(); ++own) {
        if (alone[own].pressure < 0) continue;
        const ValveSet rest = (alone.size() - 1) ^ own;
        for (ValveSet theirs = rest;; theirs = (theirs - 1) & rest) {
            const std::int64_t sum = alone[own].pressure + others[theirs].pressure;
            if (others[theirs].pressure >= 0 && sum > together[own | theirs].pressure)
                together[own | theirs] = {sum, alone[own].route};
            if (theirs == 0) break;
        }
    }
    return together;
}

} // namespace

std::vector<Plan> best_plans_by_cap(const CavePtr& cave, const Rules& rules, const Limits& limits) {
    const Network network = collapse(*cave, rules.start, rules.minutes, limits);
    if (network.size() > most_capped_valves || !network.complete) return {};
    std::vector<std::vector<BestOfSet>> by_agents{best_route_of_each_set(network, rules.minutes, limits)};
    if (by_agents[0].empty()) return {};
    while (std::ssize(by_agents) < rules.agents) {
        if (limits.expired()) return {};
        by_agents.push_back(with_one_more_agent(by_agents.back(), by_agents[0]));
    }

    std::vector<Plan> plans;
    for (int cap = 0; cap <= network.size(); ++cap) {
        const std::vector<BestOfSet>& team = by_agents.back();
        ValveSet chosen = 0;
        for (ValveSet set = 0; set < team.size(); ++set) {
            if (std::popcount(set) <= cap && team[set].pressure > team[chosen].pressure) chosen = set;
        }
        CompactPlan plan{.pressure = team[chosen].pressure};
        for (int agent = rules.agents - 1; agent >= 0; --agent) {
            const CompactPlan::Openings& route = plan.by_agent[agent] = by_agents[agent][chosen].route;
            for (int i = 0; i < route.size; ++i) chosen ^= only(route.valves[i]);
        }
        plans.push_back(plan.plan(network, rules.agents));
    }
    return plans;
}

} // namespace searchlight::valves
