#include "solvers/valves/algorithms/state.hpp"

namespace searchlight::valves {

std::size_t SearchState::bytes() const {
    constexpr std::size_t largest_plan = max_agents * sizeof(Route) + max_flowing * sizeof(Visit);
    return sizeof(SearchState) + largest_plan + (measuring.matrix.size() + measuring.flooded.size()) * sizeof(Place) +
           measuring.matrix.cells.size() * sizeof(std::uint16_t) + measuring.flood.bytes() +
           stack.size() * sizeof(StackEntry) + basket.bytes();
}

Plan trying(const SearchState& state, const Rules& rules) {
    Plan plan = state.settled;
    for (const StackEntry& entry : state.stack) {
        plan.pressure = entry.pressure;
        if (entry.at == state.network->start()) continue;
        plan.routes[entry.agent].push_back(
            {.valve = state.network->places[entry.at], .minute = rules.minutes - entry.left});
    }
    for (std::size_t agent = 0; agent < state.picks.size(); ++agent) {
        const Basket::Entry& entry = state.sorted->entries()[state.picks[agent]];
        plan.routes[agent] = route_through(*state.network, state.sorted->route(entry));
        plan.pressure += entry.pressure;
    }
    return plan;
}

} // namespace searchlight::valves
