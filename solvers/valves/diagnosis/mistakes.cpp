#include "solvers/valves/diagnosis/mistakes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "solvers/engine/run.hpp"
#include "solvers/valves/algorithms/bound.hpp"
#include "solvers/valves/algorithms/search.hpp"

namespace searchlight::valves {
namespace {

Network network_for(const Attempt& attempt, int extra_minutes = 0) {
    return collapse(*attempt.cave, attempt.rules.start, attempt.rules.minutes + extra_minutes, attempt.limits);
}

void plan_on(Attempt& attempt, const Network& network) {
    attempt.outcome = best_plan(network, attempt.rules.minutes, attempt.rules.agents, attempt.limits);
}

template <auto Change>
void with_rules(Attempt& attempt) {
    Change(attempt.rules);
    plan_on(attempt, network_for(attempt));
}

void take_turns(Attempt& attempt) {
    Run run(leftovers(attempt.cave, attempt.rules));
    attempt.outcome.stop = run_to_end(run, attempt.limits);
    attempt.outcome.plan = run.state().as<SearchState>()->best;
}

void open_for_free(Attempt& attempt) {
    Network network = network_for(attempt, 1);
    for (int& cost : network.costs) --cost;
    plan_on(attempt, network);
}

void overlap(Attempt& attempt) {
    Plan& plan = attempt.outcome.plan;
    attempt.outcome = best_plan(network_for(attempt), attempt.rules.minutes, 1, attempt.limits);
    plan.routes.resize(static_cast<std::size_t>(attempt.rules.agents), Route(plan.routes[0]));
    plan.pressure *= attempt.rules.agents;
}

void leave_one_shut(Attempt& attempt) {
    plan_on(attempt, network_for(attempt));
    std::ptrdiff_t opened = 0;
    for (const Route& route : attempt.outcome.plan.routes) opened += std::ssize(route);
    if (opened < attempt.cave->flowing()) return;

    attempt.outcome.plan = idle_plan(attempt.rules);
    Cave cave = *attempt.cave;
    for (Valve& valve : cave.valves) {
        if (valve.rate == 0 || attempt.outcome.stop != Stop::none) continue;
        const std::int64_t rate = std::exchange(valve.rate, 0);
        const Network network = collapse(cave, attempt.rules.start, attempt.rules.minutes, attempt.limits);
        Outcome without = best_plan(network, attempt.rules.minutes, attempt.rules.agents, attempt.limits);
        if (without.plan.pressure > attempt.outcome.plan.pressure) attempt.outcome.plan = std::move(without.plan);
        attempt.outcome.stop = without.stop;
        valve.rate = rate;
    }
}

// Always goes to the valve with the most appeal, which is its rate, or with `ByGain` all that it would release.
template <bool ByGain>
void be_greedy(Attempt& attempt) {
    const Network network = network_for(attempt);
    const std::vector<int> order = by_name(*attempt.cave, network);
    std::vector<std::uint8_t> valves;
    ValveSet open = 0;
    for (int at = network.start(), left = attempt.rules.minutes;;) {
        const auto appeal = [&](int valve) -> std::int64_t {
            const int after = left - network.cost(at, valve);
            return has(open, valve) || after <= 0 ? 0 : network.rates[valve] * (ByGain ? after : 1);
        };
        const auto choice = std::ranges::max_element(order, {}, appeal);
        if (choice == order.end() || appeal(*choice) == 0) break;
        left -= network.cost(at, *choice);
        at = *choice;
        open |= only(at);
        valves.push_back(static_cast<std::uint8_t>(at));
    }
    Plan& plan = attempt.outcome.plan;
    plan.routes = {route_through(network, valves)};
    plan.pressure = score(*attempt.cave, attempt.rules, plan.routes);
    if (!network.complete) attempt.outcome.stop = Stop::time;
}

// The best route on which a shut flowing valve bars the way until it is opened.
class OpeningInPassing {
public:
    explicit OpeningInPassing(Attempt& attempt)
        : attempt_(attempt), network_(network_for(attempt)), barred_(*attempt.cave) {
        for (int valve = 0; valve < network_.size(); ++valve) barred_.valves[network_.places[valve]].tunnels.clear();
        attempt.outcome.plan = idle_plan(attempt.rules);
        if (!network_.complete) attempt.outcome.stop = Stop::time;
    }

    void search() { search(network_.all(), network_.start(), attempt_.rules.minutes, 0); }

private:
    void search(ValveSet shut, int at, int left, std::int64_t pressure) {
        Outcome& outcome = attempt_.outcome;
        if (pressure > outcome.plan.pressure) outcome.plan = {{route_}, pressure};
        if (attempt_.limits.expired()) outcome.stop = Stop::time;
        if (outcome.stop != Stop::none) return;
        if (pressure + optimistic_gain(network_, shut, at, left, 0, 0) <= outcome.plan.pressure) return;

        const WaysFrom flood(barred_.graph(), network_.places[at]);
        const std::size_t length = route_.size();
        for (ValveSet rest = shut; rest != 0; rest &= rest - 1) {
            const int valve = first_of(rest);
            const Place place = network_.places[valve];
            const int after = left - flood.distance(place) - 1;
            if (after <= 0) continue;
            int minute = attempt_.rules.minutes - left;
            for (const Place passed : flood.way(place)) route_.push_back({passed, ++minute, false});
            route_.push_back({place, minute + 1});
            barred_.valves[place].tunnels = (*attempt_.cave)[place].tunnels;
            search(shut ^ only(valve), valve, after, pressure + after * network_.rates[valve]);
            barred_.valves[place].tunnels.clear();
            route_.resize(length);
        }
    }

    Attempt& attempt_;
    Network network_;
    Cave barred_; // no tunnel leaves a shut flowing valve
    Route route_;
};

void start_at_first_line(Rules& rules) { rules.start = 0; }
void lose_a_minute(Rules& rules) { rules.minutes = std::max(0, rules.minutes - 1); }
void gain_a_minute(Rules& rules) { ++rules.minutes; }
void skip_teaching(Rules& rules) { rules.minutes = 30; }
void go_alone(Rules& rules) { rules.agents = 1; }

constexpr auto table = std::to_array<MistakeRule>({
    {"starts-at-first-line", Scope::any, "The search starts at the file's first valve.",
     "Look for index 0 or the first parsed line as the start. The example lists AA first, but real inputs do not: "
     "look the start up by its name.",
     "The best plan from the valve on the first line", with_rules<start_at_first_line>},
    {"elephant-gets-leftovers", Scope::team, "You take your best solo route, and the elephant gets what is left.",
     "Look for two searches in a row, the second on the valves that the first left shut. Keep the best score of "
     "every set of valves instead, and combine sets that do not overlap.",
     "Your best solo route with the best on the rest", take_turns},
    {"greedy-gain", Scope::alone, "The next valve is always the one that would release the most.",
     "Look for a max() or a sort that picks one next valve. A smaller gain nearby can lead to more later, so try "
     "every shut valve.",
     "The route that always takes the largest gain", be_greedy<true>},
    {"cannot-wait", Scope::any, "Only plans that leave a valve shut are scored.",
     "Look for a best score that is updated only when a move runs out of time. With every valve open no move is "
     "left, so that plan is never counted: update the best at every node.",
     "The best plan that leaves a flowing valve shut", leave_one_shut},
    {"opens-in-passing", Scope::alone, "A shut valve with flow is always opened when it is passed.",
     "Look for an if/else that moves on only when the valve here is dry or open. Walking past a small valve saves a "
     "minute for all the larger ones: try both.",
     "The best route that never walks past a shut valve", [](Attempt& attempt) { OpeningInPassing(attempt).search(); }},
    {"minute-short", Scope::any, "There is one minute too few.",
     "Look at the clock's first value and the loop's bound, and for a minute taken off twice. A valve that finishes "
     "opening with r minutes left releases r times its rate.",
     "The best plan with one minute fewer", with_rules<lose_a_minute>},
    {"minute-long", Scope::any, "There is one minute too many.",
     "Look for a loop from 0 to the limit inclusive, or for flow that is counted during the minute of opening.",
     "The best plan with one minute more", with_rules<gain_a_minute>},
    {"no-teaching-time", Scope::part_two, "Part 2 is given 30 minutes.",
     "Look for a 30 left over from part 1. Teaching the elephant leaves both of you 26.", "The best plan in 30 minutes",
     with_rules<skip_teaching>},
    {"opening-is-free", Scope::alone, "Opening a valve takes no time.",
     "Look for a move that costs only the distance. It costs the distance plus one.",
     "With free openings, the best route", open_for_free},
    {"valves-opened-twice", Scope::team, "The agents may open the same valves.",
     "Look for a set of open valves that the agents do not share, or two scores added without checking that their "
     "sets are disjoint.",
     "Sending every agent along the best solo route", overlap},
    {"no-elephant", Scope::team, "Only one agent opens valves.",
     "Look for a second search that is never run or never added, or a cache whose key lacks the agent.",
     "The best route for one agent", with_rules<go_alone>},
    {"greedy-rate", Scope::alone, "The next valve is always the one with the largest rate.",
     "Look for valves sorted by rate and visited in that order. The walk between them matters as much: try every "
     "order.",
     "The route that always takes the largest rate", be_greedy<false>},
});

} // namespace

const std::string_view revealing_cave =
    "Valve BB has flow rate=1; tunnels lead to valves AA, CC\n"
    "Valve AA has flow rate=0; tunnels lead to valves BB, EE\n"
    "Valve CC has flow rate=18; tunnels lead to valves BB, DD\n"
    "Valve DD has flow rate=17; tunnel leads to valve CC\n"
    "Valve EE has flow rate=0; tunnels lead to valves AA, FF\n"
    "Valve FF has flow rate=20; tunnel leads to valve EE\n";

bool MistakeRule::applies(int part, const Rules& rules) const {
    if (scope == Scope::part_two) return part == 2;
    return scope == Scope::any || (scope == Scope::alone) == (rules.agents == 1);
}

std::span<const MistakeRule> mistake_rules() { return table; }

} // namespace searchlight::valves
