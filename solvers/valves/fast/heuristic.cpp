#include "solvers/valves/fast/heuristic.hpp"

#include <algorithm>

namespace searchlight::valves {

Plan CompactPlan::plan(const Network& network, int agents) const {
    Plan plan{.pressure = pressure};
    plan.routes.reserve(static_cast<std::size_t>(agents));
    for (int agent = 0; agent < agents; ++agent) {
        plan.routes.push_back(route_through(network, std::span(by_agent[agent].valves).first(by_agent[agent].size)));
    }
    return plan;
}

CompactPlan greedy_plan(const Network& network, const Relaxation& relaxation, int minutes, int agents) {
    CompactPlan compact;
    std::array<int, max_agents> lefts{};
    std::fill_n(lefts.begin(), agents, minutes);
    for (ValveSet open = 0;;) {
        const auto agent = std::ranges::max_element(lefts) - lefts.begin();
        int& left = lefts[agent];
        if (left == 0) return compact;
        CompactPlan::Openings& openings = compact.by_agent[agent];
        const auto* arc = relaxation.arcs(openings.size == 0 ? network.start() : openings.valves[openings.size - 1]);
        const Relaxation::Arc* choice = nullptr;
        for (std::int64_t most = 0; arc->cost < left; ++arc) {
            if (has(open, arc->valve)) continue;
            const std::int64_t profit = relaxation.profit(arc->valve, left - arc->cost, open);
            if (choice != nullptr && profit <= most) continue;
            choice = arc;
            most = profit;
        }
        left = choice == nullptr ? 0 : left - choice->cost;
        if (choice == nullptr) continue;
        openings.push(choice->valve);
        open |= only(choice->valve);
        compact.pressure += network.rates[choice->valve] * left;
    }
}

} // namespace searchlight::valves
