#include "solvers/valves/algorithms/state.hpp"

namespace searchlight::valves {

std::size_t Progress::bytes() const {
    constexpr std::size_t largest_plan = max_agents * sizeof(Route) + max_flowing * sizeof(Visit);
    return sizeof(Progress) + largest_plan + (survey.matrix.size() + survey.queue.size()) * sizeof(Place) +
           (survey.matrix.cells.size() + survey.distance.size()) * sizeof(std::uint16_t) +
           stack.size() * sizeof(Frame) + basket.bytes();
}

Plan trying(const Progress& progress, const Rules& rules) {
    Plan plan = progress.settled;
    for (const Frame& frame : progress.stack) {
        plan.pressure = frame.pressure;
        if (frame.at == progress.network->start()) continue;
        plan.routes[frame.agent].push_back(
            {.valve = progress.network->places[frame.at], .minute = rules.minutes - frame.left});
    }
    for (std::size_t agent = 0; agent < progress.picks.size(); ++agent) {
        const Basket::Entry& entry = progress.sorted->entries()[progress.picks[agent]];
        plan.routes[agent] = route_through(*progress.network, progress.sorted->route(entry));
        plan.pressure += entry.pressure;
    }
    return plan;
}

} // namespace searchlight::valves
