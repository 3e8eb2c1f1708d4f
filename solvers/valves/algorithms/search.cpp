#include "solvers/valves/algorithms/search.hpp"

namespace searchlight::valves {
namespace {

// In the order of Kind.
std::vector<KindInfo> kinds() {
    using enum TreeAction;
    return {
        {.name = "pivot", .item = true},
        {.name = "shorten", .role = Role::frontier, .key = true, .value = "ways"},
        {.name = "flood", .item = true},
        {.name = "reach", .role = Role::frontier, .value = "distance"},
        {.name = "keep", .role = Role::done, .item = true, .value = "rate"},
        {.name = "drop", .role = Role::cut, .value = "rate"},
        {.name = "begin", .item = true, .work = true, .tree = open},
        {.name = "open", .item = true, .work = true, .tree = open, .value = "pressure", .extra = "left"},
        {.name = "hand-over",
         .role = Role::frontier,
         .item = true,
         .work = true,
         .tree = open,
         .value = "pressure",
         .extra = "agent"},
        {.name = "cut", .role = Role::cut, .key = true, .tree = leaf, .value = "bound", .extra = "pressure"},
        {.name = "mirror", .role = Role::cut, .tree = leaf, .value = "bound", .extra = "pressure"},
        {.name = "back", .role = Role::done, .tree = close, .value = "pressure", .extra = "nodes"},
        {.name = "record", .role = Role::found, .find = true, .value = "pressure", .extra = "gain"},
        {.name = "store", .role = Role::frontier, .key = true, .value = "pressure", .extra = "before"},
        {.name = "sort", .item = true, .value = "sets"},
        {.name = "pick", .item = true, .work = true, .value = "pressure", .extra = "set"},
        {.name = "overlap", .role = Role::cut, .key = true, .value = "pressure", .extra = "set"},
        {.name = "enough", .role = Role::done, .value = "bound", .extra = "set"},
        {.name = "done", .role = Role::done, .value = "pressure"},
        {.name = "weigh", .role = Role::frontier, .value = "gain", .extra = "left"},
        {.name = "choose", .item = true, .work = true, .key = true, .tree = leaf, .value = "pressure", .extra = "left"},
        {.name = "rest", .role = Role::done, .extra = "agent"},
        {.name = "hit", .role = Role::cut, .key = true, .tree = leaf, .value = "total", .extra = "pressure"},
        {.name = "queue", .role = Role::frontier, .tree = open, .value = "pressure", .extra = "left"},
        {.name = "queue-hand-over", .role = Role::frontier, .tree = open, .value = "pressure", .extra = "agent"},
        {.name = "take", .item = true, .work = true, .tree = close, .value = "pressure"},
        {.name = "level", .role = Role::frontier, .value = "routes", .extra = "moves"},
        {.name = "discard", .role = Role::cut, .key = true, .tree = close, .value = "bound"},
        {.name = "lose", .role = Role::cut, .key = true, .tree = close, .value = "bound"},
    };
}

// The step that adds a node to the tree, under the top of the stack.
Step new_node(SearchState& state, Kind kind, Place place, std::int64_t value, std::int64_t extra) {
    const StackEntry& top = state.stack.back();
    const Place from = state.network->places[top.at];
    return stamped(
        state, kind,
        {.place = place, .other = from, .node = state.nodes++, .parent = top.node, .value = value, .extra = extra});
}

} // namespace

std::size_t SearchState::bytes() const {
    constexpr std::size_t largest_plan = max_agents * sizeof(Route) + max_flowing * sizeof(Visit);
    return sizeof(SearchState) + largest_plan + (measuring.matrix.size() + measuring.flooded.size()) * sizeof(Place) +
           measuring.matrix.cells.size() * sizeof(std::uint16_t) + measuring.flood.bytes() +
           stack.size() * sizeof(StackEntry) + basket.bytes() + own.bytes() +
           measuring.changes.size() * sizeof(DistanceSearch::Change);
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

ValvesSearch::ValvesSearch(CavePtr cave, const Rules& rules, const PhaseInfo& phase, const std::vector<CodeLine>& lines,
                           const OwnState& own)
    : cave_(std::move(cave)),
      rules_(rules),
      info_{.phases = measuring_phases(*cave_),
            .kinds = kinds(),
            .code = measuring_code(*cave_),
            .item = "route",
            .best = "pressure",
            .depth = "moves",
            .cut = "cut"},
      initial_own_(own) {
    info_.phases.push_back({phase.title, phase.purpose, "search"});
    info_.code.insert(info_.code.end(), lines.begin(), lines.end());
    const std::string_view in_order = "The valves are taken in the order in which the input lists them.";
    info_of(Kind::pivot).choice = {"Through which valve does it look for shorter ways next?", in_order};
    info_of(Kind::flood).choice = {"From which valve does it flood next?", in_order};
    info_of(Kind::keep).choice = {"Which valve is kept next?",
                                  "It is the next in the input that has flow, and can be opened in time."};
    for (const Kind kind : {Kind::open, Kind::cut, Kind::mirror, Kind::hit}) {
        info_of(kind).choice = {
            "Which valve does the search try next?",
            "It tries the shut valves in reach from the largest rate down, and steps back when none is left."};
    }
}

bool ValvesSearch::discovers(const Step& step, const Selection& selection) const {
    if (selection.node != no_node) return step.node == selection.node;
    // A flowing valve is found when it is first opened, and any other when it is dropped.
    return step.place == selection.place && (opens_valve(kind_of(step)) || kind_of(step) == Kind::drop);
}

bool ValvesSearch::holds_answer(const State& state, const Step& step) const {
    const SearchState& own = *state.as<SearchState>();
    return Search::holds_answer(state, step) ||
           (!own.done && trying(own, rules_).pressure >= std::max<std::int64_t>(step.best, 1));
}

SearchState ValvesSearch::initial() const {
    return {.measuring = start_measuring(*cave_, rules_.start),
            .best = idle_plan(rules_),
            .settled = idle_plan(rules_),
            .own = initial_own_};
}

Steps ValvesSearch::run(SearchState& state) const {
    if (state.done) co_return;
    co_yield measure_and_collapse(*cave_, rules_, state);
    if (state.nodes == 0) co_yield begin(state);
    co_yield search(state);
    state.stack.clear();
    state.done = true;
    co_yield stamped(state, Kind::done, {.value = state.best.pressure});
}

StackEntry ValvesSearch::cut_move(const SearchState& state, const Step& step) const {
    return move_to(state, step.place == nowhere ? state.network->start() : state.network->number_of(step.place));
}

Solution ValvesSearch::result(const SearchState& state) const { return solution_of(cave_, rules_, state.best); }

std::optional<StackEntry> ValvesSearch::opening(const SearchState& state, int valve) {
    StackEntry entry = state.stack.back();
    entry.left -= state.network->cost(entry.at, valve);
    if (has(entry.open, valve) || entry.left <= 0) return std::nullopt;
    const std::int64_t gain = state.network->rates[valve] * entry.left;
    entry.open |= only(valve);
    entry.pressure += gain;
    entry.share += gain;
    entry.at = valve;
    entry.next = 0;
    return entry;
}

StackEntry ValvesSearch::move_to(const SearchState& state, int to) const {
    if (to != state.network->start()) return *opening(state, to);
    const StackEntry& top = state.stack.back();
    return {.open = top.open,
            .pressure = top.pressure,
            .ceiling = top.share,
            .agent = top.agent + 1,
            .at = to,
            .left = rules_.minutes};
}

std::optional<StackEntry> ValvesSearch::next_opening(SearchState& state) {
    for (StackEntry& top = state.stack.back(); top.next < state.network->size();) {
        if (const auto move = opening(state, top.next++)) return move;
    }
    return std::nullopt;
}

std::optional<StackEntry> ValvesSearch::next_move(SearchState& state) const {
    if (const auto move = next_opening(state)) return move;
    StackEntry& top = state.stack.back();
    if (top.next > state.network->start() || top.agent + 1 == rules_.agents || top.share == 0) return std::nullopt;
    return move_to(state, top.next++);
}

Outlook ValvesSearch::outlook(const SearchState& state, const StackEntry& entry, int waiting_agents) const {
    return {state.network->all() & ~entry.open, entry.at, entry.left, waiting_agents, rules_.minutes};
}

std::int64_t ValvesSearch::bound(const SearchState& state, const StackEntry& entry) const {
    return entry.pressure + optimistic_gain(*state.network, outlook(state, entry, waiting(entry)));
}

std::int64_t ValvesSearch::ordered_bound(const SearchState& state, const StackEntry& entry, std::int64_t most) const {
    const int agents = rules_.agents - entry.agent;
    std::int64_t share =
        entry.share + (agents == 1 ? most - entry.pressure : optimistic_gain(*state.network, outlook(state, entry, 0)));
    if (entry.agent > 0) share = std::min(share, entry.ceiling);
    return std::max(entry.pressure, entry.pressure - entry.share + agents * share);
}

Step ValvesSearch::begin(SearchState& state) const {
    state.phase = Phase::search;
    state.largest_frontier = 1;
    state.stack.push_back({.node = state.nodes++, .at = state.network->start(), .left = rules_.minutes});
    return stamped(state, Kind::begin, {.place = rules_.start, .node = 0});
}

Step ValvesSearch::enter(SearchState& state, const StackEntry& move) {
    state.largest_frontier = std::max(state.largest_frontier, state.stack.size() + 1);
    return push(state, move, Kind::open, Kind::hand_over);
}

Step ValvesSearch::push(SearchState& state, StackEntry move, Kind if_opens, Kind if_hands_over) {
    const bool opens = move.agent == state.stack.back().agent;
    const Step step = new_node(state, opens ? if_opens : if_hands_over, state.network->places[move.at], move.pressure,
                               opens ? move.left : move.agent);
    move.node = step.node;
    state.stack.push_back(move);
    return step;
}

Step ValvesSearch::cut(SearchState& state, Kind why, const StackEntry& move, std::int64_t bound) {
    ++state.cuts;
    const bool opens = move.agent == state.stack.back().agent;
    return new_node(state, why, opens ? state.network->places[move.at] : nowhere, bound, move.pressure);
}

Step ValvesSearch::back(SearchState& state) {
    const Step step = step_on_top(state, Kind::back, state.nodes - state.stack.back().node);
    state.stack.pop_back();
    return step;
}

Step ValvesSearch::record(SearchState& state) const {
    const std::int64_t before = state.best.pressure;
    state.best = trying(state, rules_);
    const std::int64_t gain = state.best.pressure - before;
    if (state.stack.empty()) return stamped(state, Kind::record, {.value = state.best.pressure, .extra = gain});
    return step_on_top(state, Kind::record, gain);
}

Step ValvesSearch::step_on_top(const SearchState& state, Kind kind, std::int64_t extra) {
    const StackEntry& top = state.stack.back();
    return stamped(state, kind,
                   {.place = state.network->places[top.at], .node = top.node, .value = top.pressure, .extra = extra});
}

} // namespace searchlight::valves
