#include "solvers/valves/algorithms/queued_search.hpp"

#include <ranges>

namespace searchlight::valves {

QueuedSearch::QueuedSearch(CavePtr cave, const Rules& rules, const PhaseInfo& phase, const std::vector<CodeLine>& lines)
    : ValvesSearch(std::move(cave), rules, phase, lines, OwnState(RouteQueue())) {
    info_of(Kind::begin).work = false;                             // the root is expanded when it is taken
    info_of(Kind::cut).choice = info_of(Kind::mirror).choice = {}; // what these searches choose is the route to take
}

Step QueuedSearch::begin(SearchState& state) const {
    const Step step = ValvesSearch::begin(state);
    auto& own = state.own.get<RouteQueue>();
    own.heap.push_back(own.in_hand = {.score = bound(state, state.stack.back())});
    return step;
}

void QueuedSearch::stack_up(SearchState& state, const RouteQueue& routes, RouteEnd end) const {
    std::vector<int> moves;
    for (; end.before != RouteEnd::none; end = routes.taken[end.before]) moves.push_back(end.move);
    state.stack = {{.at = state.network->start(), .left = rules_.minutes}};
    for (const int move : moves | std::views::reverse) state.stack.push_back(move_to(state, move));
}

Step QueuedSearch::take(SearchState& state, const WaitingRoute& route) const {
    auto& own = state.own.get<RouteQueue>();
    own.in_hand = route;
    own.taken.push_back(route.end);
    stack_up(state, own, route.end);
    state.stack.back().node = route.node;
    return step_on_top(state, Kind::take);
}

std::string QueuedSearch::stack_text(const SearchState& state) const {
    if (state.stack.size() == 1) return "the start";
    return plan_text(*cave_, trying(state, rules_)) + (state.stack.back().at == state.network->start() ? " |" : "");
}

Ranking::Row QueuedSearch::row_of(const SearchState& state, const WaitingRoute& route, Role role,
                                  std::string_view remark) const {
    SearchState scratch{.network = state.network, .settled = state.settled};
    stack_up(scratch, state.own.get<RouteQueue>(), route.end);
    const std::int64_t pressure = scratch.stack.back().pressure;
    return {secret(stack_text(scratch), counted(std::ssize(scratch.stack) - 1, "move")), pressure,
            route.score - pressure, role, remark};
}

Sentence QueuedSearch::sum_in_hand(const SearchState& state) const {
    const Ranking::Row row = row_of(state, state.own.get<RouteQueue>().in_hand);
    return compose("{} so far + {} optimistic = {}", secret(row.known), secret(row.estimated),
                   secret(row.known + row.estimated));
}

void QueuedSearch::list_heap(const SearchState& state, std::string name, std::span<const WaitingRoute> first,
                             Inspection& inspection) const {
    inspection.list(std::move(name), first.size(), [&](std::size_t i) {
        return compose("{}  {}", secret(first[i].score), row_of(state, first[i]).label);
    });
    inspection.size = state.own.get<RouteQueue>().heap.size();
}

} // namespace searchlight::valves
