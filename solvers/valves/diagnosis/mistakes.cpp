#include "solvers/valves/diagnosis/mistakes.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "solvers/engine/run.hpp"
#include "solvers/valves/algorithms/search.hpp"
#include "solvers/valves/puzzle.hpp"

namespace searchlight::valves {
namespace {

using enum Recipe::Scope;

// Some mistakes are algorithms that can also be stepped through.
template <MakeSearch Algorithm>
Outcome plan_by(const CavePtr& cave, const Rules& rules, const Limits& limits) {
    const Parameters given{{"start", (*cave)[rules.start].name}, {"minutes", rules.minutes}, {"agents", rules.agents}};
    Run run(Algorithm(cave, puzzle().task(1, given), limits));
    const Stop stop = run_to_end(run, limits);
    return {run.state().as<SearchState>()->best, stop};
}

Outcome open_for_free(const CavePtr& cave, const Rules& rules, const Limits& limits) {
    Network network = collapse(*cave, rules.start, rules.minutes + 1, limits);
    for (int& cost : network.costs) --cost;
    return best_plan(network, rules.minutes, rules.agents, limits);
}

Outcome share_one_route(const CavePtr& cave, const Rules& rules, const Limits& limits) {
    const auto [solo, stop] = solve(cave, {rules.start, rules.minutes, 1}, limits);
    return {{std::vector<Route>(rules.agents, solo.routes[0]), solo.pressure * rules.agents}, stop};
}

Outcome leave_one_shut(const CavePtr& cave, const Rules& rules, const Limits& limits) {
    Outcome best = solve(cave, rules, limits);
    std::ptrdiff_t opened = 0;
    for (const Route& route : best.plan.routes) opened += std::ssize(route);
    if (opened < cave->flowing()) return best;

    best.plan = idle_plan(rules);
    const auto edited = std::make_shared<Cave>(*cave);
    for (Valve& valve : edited->valves) {
        if (valve.rate == 0 || best.stop != Stop::none) continue;
        const std::int64_t rate = std::exchange(valve.rate, 0);
        Outcome without = solve(edited, rules, limits);
        if (without.plan.pressure > best.plan.pressure) best.plan = std::move(without.plan);
        best.stop = without.stop;
        valve.rate = rate;
    }
    return best;
}

// The valves are numbered by falling rate, and one that is out of reach stays so.
Outcome take_largest_rates(const CavePtr& cave, const Rules& rules, const Limits& limits) {
    const Network network = collapse(*cave, rules.start, rules.minutes, limits);
    std::vector<std::uint8_t> valves;
    for (int valve = 0; valve < network.size(); ++valve) {
        valves.push_back(static_cast<std::uint8_t>(valve));
        if (route_through(network, valves).back().minute >= rules.minutes) valves.pop_back();
    }
    const std::vector<Route> routes{route_through(network, valves)};
    return {{routes, score(*cave, rules, routes)}, network.complete ? Stop::none : Stop::time};
}

// The best route on which a shut flowing valve blocks the way until it is opened.
Outcome open_in_passing(const CavePtr& cave, const Rules& rules, const Limits& limits) {
    const Network network = collapse(*cave, rules.start, rules.minutes, limits);
    Cave blocked = *cave; // no tunnel leaves a shut flowing valve
    for (int valve = 0; valve < network.size(); ++valve) blocked.valves[network.places[valve]].tunnels.clear();
    Outcome best{idle_plan(rules), network.complete ? Stop::none : Stop::time};
    Route route;
    const auto search = [&](const auto& self, ValveSet shut, int at, int left, std::int64_t pressure) -> void {
        if (pressure > best.plan.pressure) best.plan = {{route}, pressure};
        if (limits.expired()) best.stop = Stop::time;
        if (best.stop != Stop::none) return;
        if (pressure + optimistic_gain(network, {shut, at, left, 0, 0}) <= best.plan.pressure) return;

        const WaysFrom flood(blocked.graph(), network.places[at]);
        const std::size_t length = route.size();
        for (ValveSet rest = shut; rest != 0; rest &= rest - 1) {
            const int valve = first_of(rest);
            const Place place = network.places[valve];
            const int after = left - flood.distance(place) - 1;
            if (after <= 0) continue;
            int minute = rules.minutes - left;
            for (const Place passed : flood.way(place)) route.push_back({passed, ++minute, false});
            route.push_back({place, minute + 1});
            blocked.valves[place].tunnels = (*cave)[place].tunnels;
            self(self, shut ^ only(valve), valve, after, pressure + after * network.rates[valve]);
            blocked.valves[place].tunnels.clear();
            route.resize(length);
        }
    };
    search(search, network.all(), network.start(), rules.minutes, 0);
    return best;
}

template <TurnRules Turns>
Outcome take_turns(const CavePtr& cave, const Rules& rules, const Limits& limits) {
    return plan_in_turns(cave, rules, Turns, limits);
}

// The agent that opens BB is free first, but DD is better left to the other.
constexpr std::string_view lopsided_cave =
    "Valve AA has flow rate=0; tunnels lead to valves BB, EE\n"
    "Valve BB has flow rate=10; tunnel leads to valve AA\n"
    "Valve CC has flow rate=20; tunnels lead to valves DD, EE\n"
    "Valve DD has flow rate=15; tunnel leads to valve CC\n"
    "Valve EE has flow rate=0; tunnels lead to valves AA, CC\n";

constexpr auto table = std::to_array<MistakeRule<Recipe>>({
    {"starts-at-first-line",
     "The search starts at the file's first valve.",
     "Look for index 0 or the first parsed line as the start. The example lists AA first, but real inputs do not: "
     "look the start up by its name.",
     {any, "The best plan from the valve on the first line", solve, [](Rules& r) { r.start = 0; }}},
    {"elephant-gets-leftovers",
     "You take your best solo route, and the elephant gets what is left.",
     "Look for two searches in a row, the second on the valves that the first left shut. Keep the best score of "
     "every set of valves instead, and combine sets that do not overlap.",
     {team, "Your best solo route with the best on the rest", plan_by<leftovers>}},
    {"greedy-gain",
     "The next valve is always the one that would release the most.",
     "Look for a max() or a sort that picks one next valve. A smaller gain nearby can lead to more later, so try "
     "every shut valve.",
     {alone, "The route that always takes the largest gain", plan_by<greedy>}},
    {"cannot-wait",
     "Only plans that leave a valve shut are scored.",
     "Look for a best score that is updated only when a move runs out of time. With every valve open no move is "
     "left, so that plan is never counted: update the best at every node.",
     {any, "The best plan that leaves a flowing valve shut", leave_one_shut}},
    {"opens-in-passing",
     "A shut valve with flow is always opened when it is passed.",
     "Look for an if/else that moves on only when the valve here is dry or open. Walking past a small valve saves a "
     "minute for all the larger ones: try both.",
     {alone, "The best route that never walks past a shut valve", open_in_passing}},
    {"minute-short",
     "There is one minute too few.",
     "Look at the clock's first value and the loop's bound, and for a minute taken off twice. A valve that finishes "
     "opening with r minutes left releases r times its rate.",
     {any, "The best plan with one minute fewer", solve, [](Rules& r) { r.minutes = std::max(0, r.minutes - 1); }}},
    {"minute-long",
     "There is one minute too many.",
     "Look for a loop from 0 to the limit inclusive, or for flow that is counted during the minute of opening.",
     {any, "The best plan with one minute more", solve, [](Rules& r) { ++r.minutes; }}},
    {"no-teaching-time",
     "Part 2 is given 30 minutes.",
     "Look for a 30 left over from part 1. Teaching the elephant leaves both of you 26.",
     {part_two, "The best plan in 30 minutes", solve, [](Rules& r) { r.minutes = 30; }}},
    {"opening-is-free",
     "Opening a valve takes no time.",
     "Look for a move that costs only the distance. It costs the distance plus one.",
     {alone, "With free openings, the best route", open_for_free}},
    {"valves-opened-twice",
     "The agents may open the same valves.",
     "Look for a set of open valves that the agents do not share, or two scores added without checking that their "
     "sets are disjoint.",
     {team, "Sending every agent along the best solo route", share_one_route}},
    {"no-elephant",
     "Only one agent opens valves.",
     "Look for a second search that is never run or never added, or a cache whose key lacks the agent.",
     {team, "The best route for one agent", solve, [](Rules& r) { r.agents = 1; }}},
    {"greedy-rate",
     "The next valve is always the one with the largest rate.",
     "Look for valves sorted by rate and visited in that order. The walk between them matters as much: try every "
     "order.",
     {alone, "The route that always takes the largest rate", take_largest_rates}},
    {"agent-cannot-rest",
     "The agent that is free first must take a valve, and the search ends when it has none in reach.",
     "Look for one search that always moves the agent with the most time left. The best plan may leave the last "
     "valves to the other agent: also try letting this one stop.",
     {team, "The best plan in which no agent rests", take_turns<TurnRules{.may_rest = false}>, nullptr, lopsided_cave}},
    {"last-minute-dropped",
     "A valve that would flow for just one minute is never opened.",
     "Look for a test of the time that is one too strict, such as left > 1 or minute < limit - 1. One minute of flow "
     "still releases the valve's rate.",
     {any, "The best plan in which each valve flows for two minutes or more", take_turns<TurnRules{.least_flow = 2}>,
      nullptr, sample_cave, 4}},
});

} // namespace

std::span<const MistakeRule<Recipe>> mistake_rules() { return table; }

} // namespace searchlight::valves
