// Depth first over all the agents at once, as many programs search: the one that is free first moves next.
#include <algorithm>

#include "solvers/valves/diagnosis/mistakes.hpp"
#include "solvers/valves/fast/heuristic.hpp"

namespace searchlight::valves {
namespace {

struct TurnSearch {
    struct Agent {
        int at = 0;
        int left = 0; // 0 once it rests
    };

    const Network& network;
    TurnRules turns;
    std::int64_t right; // no plan releases more
    const Limits& limits;
    std::vector<Agent> agents;
    int budget = 5'000'000; // nodes; a count, so that the result is the same on every machine
    CompactPlan current;
    CompactPlan best;

    // The minutes for which a valve would flow; 0 if that is too few.
    [[nodiscard]] int flow(const Agent& agent, int valve) const {
        const int minutes = agent.left - network.cost(agent.at, valve);
        return minutes >= turns.least_flow ? minutes : 0;
    }

    // An upper bound, which assumes that the nearest agent goes straight to each valve.
    [[nodiscard]] std::int64_t most_to_gain(ValveSet shut) const {
        std::int64_t gain = 0;
        for (; shut != 0; shut &= shut - 1) {
            int longest = 0;
            for (const Agent& agent : agents) longest = std::max(longest, flow(agent, first_of(shut)));
            gain += longest * network.rates[first_of(shut)];
        }
        return gain;
    }

    void search(ValveSet shut, std::int64_t pressure) {
        if (pressure > best.pressure) best = {current.by_agent, pressure};
        if (--budget % 4096 == 0 && limits.expired()) budget = 0;
        if (budget <= 0 || std::min(right, pressure + most_to_gain(shut)) <= best.pressure) return;
        const auto free_first = std::ranges::max_element(agents, {}, &Agent::left);
        const Agent before = *free_first;
        CompactPlan::Openings& route = current.by_agent[free_first - agents.begin()];
        for (ValveSet rest = shut; rest != 0; rest &= rest - 1) {
            const int valve = first_of(rest);
            const int minutes = flow(before, valve);
            if (minutes == 0) continue;
            *free_first = {valve, minutes};
            route.push(valve);
            search(shut ^ only(valve), pressure + minutes * network.rates[valve]);
            --route.size;
        }
        free_first->left = 0;
        if (turns.may_rest) search(shut, pressure);
        *free_first = before;
    }
};

} // namespace

Outcome plan_in_turns(const CavePtr& cave, const Rules& rules, const TurnRules& turns, const Limits& limits) {
    const Network network = collapse(*cave, rules.start, rules.minutes, limits);
    Outcome right = best_plan(network, rules.minutes, rules.agents, limits);
    if (right.stop != Stop::none) return right;
    const std::vector<TurnSearch::Agent> agents(rules.agents, {network.start(), rules.minutes});
    TurnSearch tried{network, turns, right.plan.pressure, limits, agents};
    tried.search(network.all(), 0);
    if (tried.budget > 0) return {tried.best.plan(network, rules.agents)};
    return {std::move(right.plan), limits.expired() ? Stop::time : Stop::none};
}

} // namespace searchlight::valves
