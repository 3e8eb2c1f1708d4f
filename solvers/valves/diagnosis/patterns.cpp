// What the plans that a program misses may have in common.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "solvers/engine/pattern.hpp"
#include "solvers/text/words.hpp"
#include "solvers/valves/network.hpp"
#include "solvers/valves/puzzle.hpp"

namespace searchlight::valves {
namespace {

// One agent's route, which is a shorter one and one more opening.
struct Leg {
    int before = -1; // indexes the legs; the empty route has none
    int valve = 0;
    int left = 0;
    int count = 0;
    ValveSet open = 0;
    std::int64_t pressure = 0;
};

struct Team {
    const Cave& cave;
    const Rules& rules;
    const Network& network;
    std::span<const Leg> legs;
    std::array<const Leg*, 2> ends; // an agent who works alone is both

    [[nodiscard]] ValveSet open() const { return ends[0]->open | ends[1]->open; }
    [[nodiscard]] int walk(int from, int to) const { return network.cost(from, to) - 1; }

    // The greatest value of a function of an opening and the leg before it.
    template <class Of>
    [[nodiscard]] int most(const Of& of, int of_none = 0) const {
        int greatest = of_none;
        for (const Leg* leg : ends) {
            for (; leg->before >= 0; leg = &legs[leg->before])
                greatest = std::max<int>(greatest, of(legs[leg->before], *leg));
        }
        return greatest;
    }

    // Whether a shortest way between two openings passes one of the valves.
    [[nodiscard]] bool passes(int from, int to, ValveSet valves) const {
        for (valves &= network.all() & ~only(to); valves != 0; valves &= valves - 1) {
            const int valve = first_of(valves);
            if (valve != from && walk(from, valve) + walk(valve, to) == walk(from, to)) return true;
        }
        return false;
    }

    [[nodiscard]] std::size_t tunnels() const {
        std::size_t ends_of_tunnels = 0;
        for (const Valve& valve : cave.valves) ends_of_tunnels += valve.tunnels.size();
        return ends_of_tunnels / 2;
    }

    [[nodiscard]] bool stops_early(const Leg& end) const {
        for (ValveSet rest = network.all() & ~end.open; rest != 0; rest &= rest - 1) {
            if (network.cost(end.valve, first_of(rest)) < end.left) return true;
        }
        return false;
    }

    // Whether it opens the valve that comes first in an order.
    template <class Key>
    [[nodiscard]] bool opens_first_by(const Key& key) const {
        const auto valves = std::span(network.places).first(network.size());
        return !valves.empty() && has(open(), network.number_of(std::ranges::min(valves, {}, key)));
    }

    [[nodiscard]] Plan plan() const {
        Plan made = idle_plan(rules);
        for (int agent = 0; agent < rules.agents; ++agent) {
            made.pressure += ends[agent]->pressure;
            Route& route = made.routes[agent];
            for (const Leg* leg = ends[agent]; leg->before >= 0; leg = &legs[leg->before])
                route.insert(route.begin(), {network.places[leg->valve], rules.minutes - leg->left});
        }
        return made;
    }
};

class PlanPatterns final : public PatternsOf<Team> {
public:
    PlanPatterns() {
        noun = "plans";
        using T = const Team&;
        using L = const Leg&;
        add(std::to_array<Row>({
            {{"open every valve in reach", "leave a valve shut"},
             [](T t) -> int { return t.open() == t.network.all(); }},
            {{"have an agent stop while a valve is still in its reach"},
             [](T t) -> int { return t.stops_early(*t.ends[0]) || t.stops_early(*t.ends[1]); }},
            {{"leave an agent idle"}, [](T t) -> int { return t.ends[0]->count == 0 || t.ends[1]->count == 0; }},
            {{"walk past a shut valve with flow"},
             [](T t) { return t.most([&](L a, L b) { return t.passes(a.valve, b.valve, ~a.open); }); }},
            {{"walk past an open valve"},
             [](T t) { return t.most([&](L a, L b) { return t.passes(a.valve, b.valve, a.open); }); }},
            {{"open the first valve with flow in the file", "leave the first valve with flow in the file shut"},
             [](T t) -> int { return t.opens_first_by([](Place place) { return place; }); }},
            {{"open the last valve with flow in the file", "leave the last valve with flow in the file shut"},
             [](T t) -> int { return t.opens_first_by([](Place place) { return ~place; }); }},
            {{"open a smaller rate before a larger one"},
             [](T t) { return t.most([](L a, L b) { return a.before >= 0 && b.valve < a.valve; }); }},
            // An even split is of all the valves, and not only of those that are opened.
            {{"have one agent open more than half of the valves with flow, rounded up"},
             [](T t) -> int { return 2 * std::max(t.ends[0]->count, t.ends[1]->count) > t.network.size() + 1; }},
            {{"open at least {} valves", "open at most {} valves"}, [](T t) { return std::popcount(t.open()); }},
            {{"have one agent open at least {} valves"},
             [](T t) { return std::max(t.ends[0]->count, t.ends[1]->count); }},
            {{"have each agent open at least {} valves", "have one agent open at most {} valves"},
             [](T t) { return std::min(t.ends[0]->count, t.ends[1]->count); }},
            {{"walk at least {} tunnels from one opening to the next"},
             [](T t) { return t.most([&](L a, L b) { return t.walk(a.valve, b.valve); }); }},
            {{"finish with at least {} minutes to spare", "open a valve with at most {} minutes left"},
             [](T t) { return std::min(t.ends[0]->left, t.ends[1]->left); }},
            {{"open a valve with a rate of at least {}"},
             [](T t) { return t.most([&](L, L b) { return t.network.rates[b.valve]; }); }},
            {{"", "open a valve with a rate of at most {}"},
             [](T t) { return -t.most([&](L, L b) { return -t.network.rates[b.valve]; }, -max_rate); }},
            {{.input = "the tunnels form a loop"}, [](T t) -> int { return t.tunnels() >= t.cave.size(); }},
            {{.input = "a rate has two digits"},
             [](T t) -> int { return t.network.size() > 0 && t.network.rates[0] > 9; }},
            {{.input = "the file's first line is not that of the start"},
             [](T t) -> int { return t.rules.start != 0; }},
            {{.input = "a valve is dry, besides the start"},
             [](T t) -> int { return std::cmp_less(t.cave.flowing() + 1, t.cave.size()); }},
            {{.amount = "what the best plan's last valve releases"},
             [](T t) {
                 const Leg& last = *std::ranges::min(t.ends, {}, &Leg::left);
                 return last.before < 0 ? 0 : static_cast<int>(last.pressure - t.legs[last.before].pressure);
             }},
        }));
    }

    [[nodiscard]] Witness show(std::span<const JudgedRun> runs, const Statement& statement,
                               const Limits& limits) const override {
        std::optional<Plan> best;
        std::optional<Plan> theirs;
        for_each(runs[0], limits, [&](const Team& team, const Thing& thing) {
            if (thing.is_best && !best) best = team.plan();
            if (thing.gives && (!theirs || !covers(statement, team))) theirs = team.plan();
        });
        if (!best || !theirs) return {};
        const CavePtr cave = cave_of(runs[0].input);
        const auto shown = std::make_shared<PlanEvidence>(cave, rules_of(*cave, runs[0].task), *theirs);
        const std::vector<Opening> own = theirs->openings();
        for (const auto& [agent, visit] : best->openings()) {
            if (std::ranges::count(own, visit, &Opening::visit) > 0) continue;
            shown->pointed_at = {visit.valve, Role::cut, fmt::format("the best opens it in minute {}", visit.minute)};
            return {
                fmt::format("The plan {} gives your answer. It parts from the best where that opens {}, in minute {}.",
                            plan_text(*cave, *theirs), (*cave)[visit.valve].name, visit.minute),
                shown};
        }
        return {};
    }

private:
    bool for_each(const JudgedRun& run, const Limits& limits, const Visit& visit) const override {
        constexpr std::size_t most_routes = 400'000;
        constexpr int most_plans = 20'000;
        constexpr int most_pairs = 20'000'000;
        const Cave& cave = run.input->as<Cave>();
        const Rules rules = rules_of(cave, run.task);
        const Network network = collapse(cave, rules.start, rules.minutes, limits);
        if (rules.agents > 2 || !network.complete) return false;
        std::vector<Leg> legs{{.valve = network.start(), .left = rules.minutes}};
        for (int index = 0; index < std::ssize(legs); ++index) {
            const Leg leg = legs[index];
            for (ValveSet shut = network.all() & ~leg.open; shut != 0; shut &= shut - 1) {
                const int valve = first_of(shut);
                if (const int left = leg.left - network.cost(leg.valve, valve); left > 0)
                    legs.push_back({index, valve, left, leg.count + 1, leg.open | only(valve),
                                    leg.pressure + left * network.rates[valve]});
            }
            if (legs.size() > most_routes) return false;
        }
        const std::int64_t right = std::get<std::int64_t>(run.right);
        const auto* given = std::get_if<std::int64_t>(&run.given);
        const std::int64_t least = std::min(right, given != nullptr ? *given : right);
        std::vector<const Leg*> ranked;
        ranked.reserve(legs.size());
        for (const Leg& leg : legs) ranked.push_back(&leg);
        std::ranges::stable_sort(ranked, std::greater(), &Leg::pressure);
        int plans = 0;
        int pairs = 0;
        const auto offer = [&](const Leg* one, const Leg* other, std::int64_t pressure) {
            visit({cave, rules, network, legs, {one, other}},
                  {.is_best = pressure == right, .gives = run.given == Answer(pressure)});
            ++plans;
        };
        for (auto one = ranked.begin(); one != ranked.end() && (*one)->pressure * rules.agents >= least; ++one) {
            if (rules.agents == 1) offer(*one, *one, (*one)->pressure);
            for (const Leg* other : std::span(rules.agents == 1 ? ranked.end() : one, ranked.end())) {
                if ((*one)->pressure + other->pressure < least) break;
                if (((*one)->open & other->open) == 0) offer(*one, other, (*one)->pressure + other->pressure);
                ++pairs;
            }
            if (plans > most_plans || pairs > most_pairs) return false;
        }
        return true;
    }
};

} // namespace

const Patterns& patterns() {
    static const PlanPatterns all;
    return all;
}

} // namespace searchlight::valves
