// Makes each known mistake on the user's cave and keeps those that give the user's number.
#include <fmt/format.h>

#include <map>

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
                if (search(shut ^ only(valve), agent, valve, after, missing - after * rate, due - after * rate))
                    return true;
                if (gave_up()) return false;
            }
        }
        return waiting > 0 && due <= 0 && start_agent(shut, agent + 1, missing);
    }
};

// Nearly every low number has a plan, so only the lack of one is worth a hint.
bool surely_has_no_plan(const CavePtr& cave, const Rules& rules, std::int64_t given, const Limits& limits) {
    if (given < 0) return true;
    const Network network = collapse(*cave, rules.start, rules.minutes, limits);
    ExactScoreSearch hurried{network, rules, false, limits};
    ExactScoreSearch waiting{network, rules, true, limits};
    return !hurried.start_agent(network.all(), 0, given) && !hurried.gave_up() &&
           !waiting.start_agent(network.all(), 0, given) && !waiting.gave_up();
}

std::vector<Witness> hints(const CavePtr& cave, const Rules& rules, const Answer& given, const Solution& right,
                           const Limits& limits) {
    const auto* number = std::get_if<std::int64_t>(&given);
    if (number == nullptr) return {{"The answer is a number: the total pressure released, which is 0 if none can be."}};
    if (!right.exact) return {};
    if (given > right.answer) {
        return {{fmt::format(
            "No legal plan releases {}, so your code breaks a rule. Print the routes that it found and check them.",
            grouped(*number))}};
    }
    if (!surely_has_no_plan(cave, rules, *number, limits)) return {};
    return {{fmt::format("No legal plan releases exactly {}, so check how you add up a plan's pressure.",
                         grouped(*number))}};
}

Counterexample counterexample_of(const Recipe& recipe, int part) {
    if (recipe.scope != Recipe::Scope::any) part = recipe.scope == Recipe::Scope::alone ? 1 : 2;
    const CavePtr cave = cave_of(load(recipe.sample, {}, &puzzle())->input);
    const Parameters overrides = recipe.sample_minutes ? Parameters{{"minutes", *recipe.sample_minutes}} : Parameters();
    const Rules rules = rules_of(*cave, puzzle().task(part, overrides));
    return {.input = std::string(recipe.sample),
            .part = part,
            .overrides = overrides,
            .right = solve(cave, rules, {}).plan.pressure,
            .wrong = recipe.plan(cave, recipe.changed(rules), {}).plan.pressure};
}

// A row of one valve more than the cap.
Counterexample cap_counterexample(int cap, int part) {
    auto row = std::make_shared<Cave>();
    for (int i = 0; i <= cap + 1; ++i) {
        row->valves.push_back({nth_name(i), i});
        if (i > 0) row->connect(i - 1, i);
    }
    const auto plans = best_plans_by_cap(row, rules_of(*row, puzzle().task(part)), {});
    if (std::ssize(plans) <= cap + 1 || plans.back().pressure == plans[cap].pressure) return {};
    return {.input = row->text(), .part = part, .right = plans.back().pressure, .wrong = plans[cap].pressure};
}

// What each mistake gives on one cave, worked out at most once.
class MistakenPlans {
public:
    MistakenPlans(const InputPtr& input, const Task& task, const Limits& limits)
        : cave_(cave_of(input)), part_(task.part), rules_(rules_of(*cave_, task)), limits_(limits) {}

    // A rule that is not about this part changes nothing in it.
    bool gives(const Recipe& recipe, const Answer& given) {
        const Outcome& outcome = of(recipe);
        return outcome.stop == Stop::none && given == Answer(outcome.plan.pressure);
    }

    RuleResult try_rule(const Recipe& recipe, const Answer& given) {
        if (!std::holds_alternative<std::int64_t>(given) || !recipe.applies(part_, rules_)) return {};
        const auto& [plan, stop] = of(recipe);
        if (!gives(recipe, given)) return {.stop = stop};
        return {Witness{fmt::format("{} releases {}.", recipe.caption, grouped(plan.pressure)),
                        std::make_shared<PlanEvidence>(cave_, recipe.changed(rules_), plan)},
                counterexample_of(recipe, part_), strength(plan)};
    }

    // Null if the cave is too big to tell.
    const Plan* with_cap(std::size_t cap) {
        if (!by_cap_) by_cap_ = best_plans_by_cap(cave_, rules_, limits_);
        return by_cap_->empty() ? nullptr : &(*by_cap_)[std::min(cap, by_cap_->size() - 1)];
    }

    // For an answer that is wrong.
    std::optional<Mistake> try_caps(const Answer& given) {
        for (int cap = 1; cap < cave_->flowing() && with_cap(cap) != nullptr; ++cap) {
            const Plan& plan = *with_cap(cap);
            if (given != Answer(plan.pressure)) continue;
            const std::string valves = counted(cap, "valve");
            return Mistake{
                .id = "valve-cap",
                .summary = fmt::format("No more than {} can be opened in all.", valves),
                .look_for =
                    "Look for a limit on depth, or permutations or subsets of one size, chosen to make the search "
                    "quick. "
                    "Let the clock end each route instead.",
                .witness = {fmt::format("The best plan with {} releases {}.", valves, grouped(plan.pressure)),
                            std::make_shared<PlanEvidence>(cave_, rules_, plan)},
                .counterexample = cap_counterexample(cap, part_),
                .strength = strength(plan),
                .value = cap};
        }
        return std::nullopt;
    }

private:
    // A wrong score is one of a few hundred likely ones, unless the rates are far above the official ones.
    static Strength strength(const Plan& plan) { return plan.pressure < 20'000 ? Strength::weak : Strength::strong; }

    const Outcome& of(const Recipe& recipe) {
        if (!outcomes_.contains(&recipe)) {
            outcomes_[&recipe] = recipe.applies(part_, rules_) ? recipe.plan(cave_, recipe.changed(rules_), limits_)
                                                               : solve(cave_, rules_, limits_);
        }
        return outcomes_[&recipe];
    }

    CavePtr cave_;
    int part_;
    Rules rules_;
    const Limits& limits_;
    std::map<const Recipe*, Outcome> outcomes_;
    std::optional<std::vector<Plan>> by_cap_;
};

} // namespace

std::vector<Diagnosis> diagnose(const InputPtr& input, const Task& task, std::span<const Answer> guesses,
                                const Limits& limits) {
    const CavePtr cave = cave_of(input);
    const Rules rules = rules_of(*cave, task);
    const Outcome best = solve(cave, rules, limits);
    const Solution right = solution_of(cave, rules, best.plan, best.stop);
    MistakenPlans plans(input, task, limits);
    std::vector<Diagnosis> diagnoses;
    for (const Answer& given : guesses) {
        const Diagnosis verdict = judge(given, right);
        const auto capped = right.exact && verdict.direction == Deviation::low ? plans.try_caps(given) : std::nullopt;
        diagnoses.push_back(match_mistakes(
            verdict, mistake_rules(), limits,
            [&](const Recipe& recipe) { return right.exact ? plans.try_rule(recipe, given) : RuleResult(); },
            [&] { return capped ? std::vector<Witness>() : hints(cave, rules, given, right, limits); }));
        if (capped) diagnoses.back().mistakes.push_back(*capped);
    }
    return diagnoses;
}

std::vector<Mistake> fitting_mistakes(std::span<const Observation> observations, const Limits& limits) {
    std::vector<MistakenPlans> plans;
    for (const Observation& seen : observations) plans.emplace_back(seen.input, seen.task, limits);
    const auto always = [&](const auto& gives) {
        return std::ranges::equal(plans, observations,
                                  [&](MistakenPlans& own, const Observation& seen) { return gives(own, seen.given); });
    };
    std::vector<Mistake> mistakes;
    for (const auto& rule : mistake_rules()) {
        RuleResult result = plans[0].try_rule(rule.recipe, observations[0].given);
        if (result.witness &&
            always([&](MistakenPlans& own, const Answer& given) { return own.gives(rule.recipe, given); })) {
            mistakes.push_back(mistake_of(rule, std::move(result)));
        }
    }
    if (const auto capped = plans[0].try_caps(observations[0].given);
        capped && always([&](MistakenPlans& own, const Answer& given) {
            const Plan* plan = own.with_cap(*capped->value);
            return plan != nullptr && given == Answer(plan->pressure);
        })) {
        mistakes.push_back(*capped);
    }
    return mistakes;
}

} // namespace searchlight::valves
