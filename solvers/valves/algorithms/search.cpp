#include "solvers/valves/algorithms/search.hpp"

namespace searchlight::valves {
namespace {

// In the order of Kind.
std::vector<KindInfo> kinds() {
    using enum TreeAction;
    return {
        {.name = "pivot", .item = true},
        {.name = "shorten", .role = Role::frontier, .value = "ways"},
        {.name = "flood", .item = true},
        {.name = "reach", .role = Role::frontier, .value = "distance"},
        {.name = "keep", .role = Role::done, .item = true, .value = "rate"},
        {.name = "drop", .role = Role::cut, .value = "rate"},
        {.name = "begin", .item = true, .tree = open},
        {.name = "open", .item = true, .tree = open, .value = "pressure", .extra = "left"},
        {.name = "hand-over",
         .role = Role::frontier,
         .item = true,
         .tree = open,
         .value = "pressure",
         .extra = "agent"},
        {.name = "cut", .role = Role::cut, .tree = leaf, .value = "bound", .extra = "pressure"},
        {.name = "mirror", .role = Role::cut, .tree = leaf, .value = "bound", .extra = "pressure"},
        {.name = "back", .role = Role::done, .tree = close, .value = "pressure", .extra = "nodes"},
        {.name = "record", .role = Role::found, .find = true, .value = "pressure", .extra = "gain"},
        {.name = "store", .role = Role::frontier, .value = "pressure", .extra = "before"},
        {.name = "sort", .item = true, .value = "sets"},
        {.name = "pick", .item = true, .value = "pressure", .extra = "set"},
        {.name = "overlap", .role = Role::cut, .value = "pressure", .extra = "set"},
        {.name = "enough", .role = Role::done, .value = "bound", .extra = "set"},
        {.name = "done", .role = Role::done, .value = "pressure"},
    };
}

} // namespace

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

ValvesSearch::ValvesSearch(CavePtr cave, const Rules& rules, const std::vector<CodeLine>& lines, bool combines)
    : cave_(std::move(cave)),
      rules_(rules),
      info_{.phases = {"distances", "collapse", "search"},
            .kinds = kinds(),
            .code = measuring_code(*cave_),
            .item = "route",
            .best = "pressure"} {
    if (combines) info_.phases.emplace_back("combine");
    info_.code.insert(info_.code.end(), lines.begin(), lines.end());
}

bool ValvesSearch::discovers(const Step& step, const Selection& selection) const {
    if (selection.node != no_node) return step.node == selection.node;
    // A flowing valve is found when it is first opened, and any other when it is dropped.
    return step.place == selection.place && (kind_of(step) == Kind::open || kind_of(step) == Kind::drop);
}

SearchState ValvesSearch::initial() const {
    return {
        .measuring = start_measuring(*cave_, rules_.start), .best = idle_plan(rules_), .settled = idle_plan(rules_)};
}

Marks ValvesSearch::mark(const SearchState& state, const Step* step) const {
    Marks marks;
    if (state.phase == Phase::distances) {
        marks.numbers = {.label = "Distance",
                         .values = state.measuring.flooded,
                         .known = state.measuring.flood.seen,
                         .highest = std::max(rules_.minutes, 1)};
    }
    if (state.phase >= Phase::search) {
        marks.paths = plan_marks(state.best, rules_.start, Role::found);
        if (!state.done)
            std::ranges::move(plan_marks(trying(state, rules_), rules_.start, Role::current),
                              std::back_inserter(marks.paths));
    }
    if (step == nullptr) return marks;
    if (!state.stack.empty()) marks.node = step->node != no_node ? step->node : state.stack.back().node;
    const Kind kind = kind_of(*step);
    if (kind == Kind::cut || kind == Kind::mirror) {
        const Sentence bound = "at most " + short_secret(step->value);
        if (step->place == nowhere) {
            marks.places = {{step->other, Role::cut, "handing over: " + bound}};
        } else {
            marks.places = {{step->place, Role::cut, bound}};
            marks.pairs = {{step->other, step->place, Role::cut}};
        }
    } else if (kind == Kind::overlap) {
        marks.places = {{step->place, Role::cut, "taken"}};
    } else if (kind == Kind::shorten) {
        const Place to = state.measuring.shortened;
        marks.places = {{step->place, Role::frontier},
                        {to, Role::frontier},
                        {step->other, Role::current, fmt::format("through {:.12}", (*cave_)[step->other].name)}};
        marks.pairs = {{step->place, step->other, Role::frontier}, {step->other, to, Role::frontier}};
    } else if (step->place != nowhere) {
        marks.places = {kind == Kind::record ? PlaceMark{step->place, Role::found, "new best"}
                                             : PlaceMark{step->place}};
    }
    return marks;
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

StackEntry ValvesSearch::handing_over(const SearchState& state) const {
    const StackEntry& top = state.stack.back();
    return {.open = top.open,
            .pressure = top.pressure,
            .ceiling = top.share,
            .agent = top.agent + 1,
            .at = state.network->start(),
            .left = rules_.minutes};
}

Step ValvesSearch::begin(SearchState& state) const {
    state.phase = Phase::search;
    state.stack.push_back({.node = state.nodes++, .at = state.network->start(), .left = rules_.minutes});
    return stamped(state, Kind::begin, {.place = rules_.start, .node = 0});
}

Step ValvesSearch::enter(SearchState& state, StackEntry entry) {
    const Network& network = *state.network;
    const StackEntry& top = state.stack.back();
    const bool hands_over = entry.agent != top.agent;
    entry.node = state.nodes++;
    const Step step{.place = network.places[entry.at],
                    .other = network.places[top.at],
                    .node = entry.node,
                    .parent = top.node,
                    .value = entry.pressure,
                    .extra = hands_over ? entry.agent : entry.left};
    state.stack.push_back(entry);
    return stamped(state, hands_over ? Kind::hand_over : Kind::open, step);
}

Step ValvesSearch::cut(SearchState& state, Kind why, const StackEntry& entry, std::int64_t bound) {
    const Network& network = *state.network;
    const StackEntry& top = state.stack.back();
    ++state.cuts;
    return stamped(state, why,
                   {.place = entry.agent == top.agent ? network.places[entry.at] : nowhere,
                    .other = network.places[top.at],
                    .node = state.nodes++,
                    .parent = top.node,
                    .value = bound,
                    .extra = entry.pressure});
}

Step ValvesSearch::back(SearchState& state) {
    const StackEntry entry = state.stack.back();
    state.stack.pop_back();
    return stamped(state, Kind::back,
                   {.place = state.network->places[entry.at],
                    .node = entry.node,
                    .value = entry.pressure,
                    .extra = state.nodes - entry.node});
}

Step ValvesSearch::record(SearchState& state) const {
    const std::int64_t before = state.best.pressure;
    state.best = trying(state, rules_);
    Step step{.value = state.best.pressure, .extra = state.best.pressure - before};
    if (!state.stack.empty()) {
        step.place = state.network->places[state.stack.back().at];
        step.node = state.stack.back().node;
    }
    return stamped(state, Kind::record, step);
}

Step ValvesSearch::finish(SearchState& state) {
    state.done = true;
    return stamped(state, Kind::done, {.value = state.best.pressure});
}

} // namespace searchlight::valves
