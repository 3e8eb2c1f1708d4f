#include "solvers/valves/algorithms/queued_search.hpp"

#include <ranges>

namespace searchlight::valves {

QueuedSearch::QueuedSearch(CavePtr cave, const Rules& rules, const PhaseInfo& phase, const std::vector<CodeLine>& lines)
    : ValvesSearch(std::move(cave), rules, phase, lines) {
    info_.kinds[static_cast<std::size_t>(Kind::begin)].work = false; // the root is expanded when it is taken
    choice_of(Kind::cut) = choice_of(Kind::mirror) = {};             // its choice is of the route to take
}

void QueuedSearch::stack_up(SearchState& state, const TakenRoutes& taken, RouteEnd end) const {
    std::vector<int> moves;
    for (; end.before != RouteEnd::none; end = taken[end.before]) moves.push_back(end.move);
    state.stack = {{.at = state.network->start(), .left = rules_.minutes}};
    for (const int move : moves | std::views::reverse)
        state.stack.push_back(move == state.network->start() ? handing_over(state) : *opening(state, move));
}

Step QueuedSearch::take(SearchState& state, TakenRoutes& taken, const WaitingRoute& route) const {
    taken.push_back(route.end);
    stack_up(state, taken, route.end);
    StackEntry& top = state.stack.back();
    top.node = route.node;
    return stamped(state, Kind::take,
                   {.place = state.network->places[top.at], .node = top.node, .value = top.pressure});
}

WaitingRoute QueuedSearch::continued(const SearchState& state, const TakenRoutes& taken, const StackEntry& move,
                                     std::int64_t score) {
    return {score, {static_cast<std::uint32_t>(taken.size() - 1), move.at}, state.nodes};
}

std::string QueuedSearch::name_in_hand(const SearchState& state) const {
    if (state.stack.size() == 1) return "the start";
    return plan_text(*cave_, trying(state, rules_)) + (state.stack.back().at == state.network->start() ? " |" : "");
}

Ranking::Row QueuedSearch::row_of(const SearchState& state, const TakenRoutes& taken, const WaitingRoute& route,
                                  Role role, std::string_view remark) const {
    SearchState scratch{.network = state.network, .settled = state.settled};
    stack_up(scratch, taken, route.end);
    const std::int64_t pressure = scratch.stack.back().pressure;
    return {secret(name_in_hand(scratch), counted(std::ssize(scratch.stack) - 1, "move")), pressure,
            route.score - pressure, role, remark};
}

void QueuedSearch::list(const SearchState& state, const TakenRoutes& taken, std::span<const WaitingRoute> first,
                        Inspection& inspection) const {
    inspection.entries.clear();
    for (const WaitingRoute& route : first)
        inspection.entries.push_back(compose("{}  {}", secret(route.score), row_of(state, taken, route).label));
}

} // namespace searchlight::valves
