// Makes each known mistake on the user's cave and keeps those that give the user's number. Failing that, looks
// for any legal plan with that score, since a search that stops early or prunes too hard returns one.
#include <fmt/core.h>

#include "solvers/kit/mistakes.hpp"
#include "solvers/text/words.hpp"
#include "solvers/valves/algorithms/search.hpp"
#include "solvers/valves/diagnosis/mistakes.hpp"
#include "solvers/valves/puzzle.hpp"

namespace searchlight::valves {
namespace {

// A depth-first search for a plan that releases exactly a given amount.
struct ExactScoreSearch {
    const Network& network;
    Rules rules;
    bool may_wait;
    const Limits& limits;
    Plan plan;              // its pressure is the amount
    int budget = 1'500'000; // nodes; a count, so that the hint is the same on every machine

    [[nodiscard]] bool gave_up() const { return budget <= 0; }

    // The agents are alike, so let each release at least an even share of what is missing.
    bool start_agent(ValveSet shut, int agent, std::int64_t missing) {
        return search(shut, agent, network.start(), rules.minutes, missing, missing / (rules.agents - agent));
    }

    bool search(ValveSet shut, int agent, int at, int left, std::int64_t missing, std::int64_t due) {
        if (missing == 0) return true;
        if (--budget % 256 == 0 && limits.expired()) budget = 0;
        const int waiting = rules.agents - 1 - agent;
        if (gave_up() || optimistic_gain(network, {shut, at, left, waiting, rules.minutes}) < missing) return false;
        if (waiting > 0 && due > 0 && optimistic_gain(network, {shut, at, left, 0, 0}) < due) return false;
        for (ValveSet rest = shut; rest != 0; rest &= rest - 1) {
            const int valve = first_of(rest);
            const std::int64_t rate = network.rates[valve];
            const int soonest = left - network.cost(at, valve);
            const int latest = may_wait ? 1 : std::max(1, soonest);
            for (auto after = static_cast<int>(std::min<std::int64_t>(soonest, missing / rate)); after >= latest;
                 --after) {
                plan.routes[agent].push_back({network.places[valve], rules.minutes - after});
                if (search(shut ^ only(valve), agent, valve, after, missing - after * rate, due - after * rate))
                    return true;
                plan.routes[agent].pop_back();
                if (gave_up()) return false;
            }
        }
        return waiting > 0 && due <= 0 && start_agent(shut, agent + 1, missing);
    }
};

Witness hint_for_low(const CavePtr& cave, const Rules& rules, std::int64_t given, const Limits& limits) {
    const Network network = collapse(*cave, rules.start, rules.minutes, limits);
    bool undecided = false;
    for (const bool may_wait : {false, true}) {
        ExactScoreSearch search{network, rules, may_wait, limits, {idle_plan(rules).routes, given}};
        if (search.start_agent(network.all(), 0, given)) {
            const auto* cause = may_wait ? "but it wastes minutes on the way. Check your distances, and any limit on "
                                           "time or depth"
                                         : "so your search may have stopped early or pruned too hard";
            return {fmt::format("A legal plan releases exactly {}, {}. This is a weak hint: many numbers have a plan.",
                                grouped(given), cause),
                    std::make_shared<PlanEvidence>(cave, rules, search.plan)};
        }
        undecided = search.gave_up();
    }
    if (undecided) return {fmt::format("A short search found no legal plan that releases exactly {}.", grouped(given))};
    return {
        fmt::format("No legal plan releases exactly {}, so check how you add up a plan's pressure.", grouped(given))};
}

std::vector<Witness> hints(const CavePtr& cave, const Rules& rules, const Answer& given, const Solution& right,
                           const Limits& limits) {
    const auto* number = std::get_if<std::int64_t>(&given);
    if (number == nullptr) return {{"The answer is a number: the total pressure released, which is 0 if none can be."}};
    if (!right.exact) return {};
    if (given < right.answer) return {hint_for_low(cave, rules, *number, limits)};
    return {{fmt::format(
        "No legal plan releases {}, so your code breaks a rule. Print the routes that it found and check them.",
        grouped(*number))}};
}

Counterexample counterexample_of(const Recipe& recipe, int part) {
    if (recipe.scope != Recipe::Scope::any) part = recipe.scope == Recipe::Scope::alone ? 1 : 2;
    const CavePtr cave = cave_of(load(sample_cave, {}, &puzzle())->input);
    const Rules rules = rules_of(*cave, puzzle().task(part));
    return {.input = std::string(sample_cave),
            .part = part,
            .right = solve(cave, rules, {}).plan.pressure,
            .wrong = recipe.plan(cave, recipe.changed(rules), {}).plan.pressure};
}

} // namespace

Diagnosis explain(const InputPtr& input, const Task& task, const Answer& given, const Limits& limits) {
    const CavePtr cave = cave_of(input);
    const Rules rules = rules_of(*cave, task);
    const Outcome best = solve(cave, rules, limits);
    const Solution right = solution_of(cave, rules, best.plan, best.stop);
    const auto try_rule = [&](const Recipe& recipe) -> RuleResult {
        if (!right.exact || !std::holds_alternative<std::int64_t>(given) || !recipe.applies(task.part, rules))
            return {};
        const Rules changed = recipe.changed(rules);
        const auto [plan, stop] = recipe.plan(cave, changed, limits);
        if (stop != Stop::none || given != Answer(plan.pressure)) return {.stop = stop};
        return {Witness{fmt::format("{} releases {}.", recipe.caption, grouped(plan.pressure)),
                        std::make_shared<PlanEvidence>(cave, changed, plan)},
                counterexample_of(recipe, task.part)};
    };
    return diagnose(given, right, mistake_rules(), limits, try_rule,
                    [&](const Diagnosis&) { return hints(cave, rules, given, right, limits); });
}

} // namespace searchlight::valves
