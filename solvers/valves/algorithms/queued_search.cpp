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

Ranking::Row QueuedSearch::row_of(const SearchState& state, const WaitingRoute& route, Role role,
                                  std::string_view remark) const {
    SearchState scratch{.network = state.network, .settled = state.settled};
    stack_up(scratch, state.own.get<RouteQueue>(), route.end);
    const std::int64_t pressure = scratch.stack.back().pressure;
    const bool at_start = scratch.stack.back().at == state.network->start();
    const std::string text =
        scratch.stack.size() == 1 ? "the start" : plan_text(*cave_, trying(scratch, rules_)) + (at_start ? " |" : "");
    return {secret(text, counted(std::ssize(scratch.stack) - 1, "move")), pressure, route.score - pressure, role,
            remark};
}

Sentence QueuedSearch::route_in_hand(const SearchState& state) const {
    const Ranking::Row row = row_of(state, state.own.get<RouteQueue>().in_hand);
    return compose("{}, with {} so far + {} optimistic = {}", row.label, secret(row.known), secret(row.estimated),
                   secret(row.known + row.estimated));
}

Sentence QueuedSearch::describe(const SearchState& state, const Step& step) const {
    if (queues(kind_of(step))) return compose("Queue {}.", route_in_hand(state));
    if (kind_of(step) == Kind::take) return compose("Take the most promising route, {}.", route_in_hand(state));
    return ValvesSearch::describe(state, step);
}

Ranking QueuedSearch::ranking_of(const SearchState& state, const Step& step, std::string title) const {
    const auto& own = state.own.get<RouteQueue>();
    const Kind kind = kind_of(step);
    const std::string_view remark = queues(kind)            ? "new"
                                    : kind == Kind::take    ? "taken"
                                    : kind == Kind::discard ? "dropped"
                                                            : "";
    Ranking ranking{std::move(title), "so far", "optimistic"};
    if (!remark.empty()) ranking.rows.push_back(row_of(state, own.in_hand, Role::current, remark));
    for (const WaitingRoute& route : first_few(own)) {
        if (!remark.empty() && route == own.in_hand) continue;
        ranking.rows.push_back(
            route.leads_to_best
                ? row_of(state, route, Role::found, "leads to the best")
                : row_of(state, route, route.score > state.best.pressure ? Role::frontier : Role::done));
    }
    return ranking;
}

void QueuedSearch::show_own(const SearchState& state, Inspection& inspection) const {
    const auto& own = state.own.get<RouteQueue>();
    const std::vector<WaitingRoute> first = first_few(own);
    if (own.level >= 0) inspection.add("Left in this level", grouped(std::ssize(own.beam)));
    inspection.list("Priority queue", first.size(), [&](std::size_t i) {
        return compose("{}  {}", secret(first[i].score), row_of(state, first[i]).label);
    });
    inspection.size = own.heap.size();
}

} // namespace searchlight::valves
