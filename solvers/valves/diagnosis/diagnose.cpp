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

// A depth-first search for a plan that releases exactly a given amount. Its agents may wait.
struct ExactScoreSearch {
    const Network& network;
    Rules rules;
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
            for (auto after = static_cast<int>(std::min<std::int64_t>(soonest, missing / rate)); after > 0; --after) {
                if (search(shut ^ only(valve), agent, valve, after, missing - after * rate, due - after * rate))
                    return true;
                if (gave_up()) return false;
            }
        }
        return waiting > 0 && due <= 0 && start_agent(shut, agent + 1, missing);
    }
};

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
    // Nearly every low number has a plan, so only the lack of one is worth a hint.
    const Network network = collapse(*cave, rules.start, rules.minutes, limits);
    ExactScoreSearch exact{network, rules, limits};
    if (*number >= 0 && (exact.start_agent(network.all(), 0, *number) || exact.gave_up())) return {};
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

// A cave that is one row, with one flowing valve more than the cap allows.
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

    // The mistakes that give a wrong answer. The caps are slow to work out, and can only lower a score.
    std::vector<Mistake> giving(const Answer& given, bool try_caps) {
        std::vector<Mistake> mistakes;
        if (!std::holds_alternative<std::int64_t>(given)) return mistakes;
        for (const auto& rule : mistake_rules()) {
            const Recipe& recipe = rule.recipe;
            if (!recipe.applies(part_, rules_) || !releases(plan_of(recipe), given)) continue;
            const Plan& plan = *plan_of(recipe);
            mistakes.push_back(mistake_of(rule, witness(recipe.caption, recipe.changed(rules_), plan),
                                          counterexample_of(recipe, part_), strength(plan)));
        }
        for (int cap = 1; try_caps && cap < cave_->flowing(); ++cap) {
            const Plan* plan = plan_with_cap(cap);
            if (!releases(plan, given)) continue;
            const std::string valves = counted(cap, "valve");
            mistakes.push_back({.id = "valve-cap",
                                .summary = fmt::format("No more than {} can be opened in all.", valves),
                                .look_for = "Look for a limit on depth, or permutations or subsets of one size, chosen "
                                            "to make the search quick. Let the clock end each route instead.",
                                .witness = witness("The best plan with " + valves, rules_, *plan),
                                .counterexample = cap_counterexample(cap, part_),
                                .strength = strength(*plan),
                                .value = cap});
            break;
        }
        return mistakes;
    }

    // Whether a mistake that was found on another cave gives the answer on this one.
    bool gives(const Mistake& mistake, const Answer& given) {
        if (mistake.value) return releases(plan_with_cap(*mistake.value), given);
        return releases(plan_of(std::ranges::find(mistake_rules(), mistake.id, &MistakeRule<Recipe>::id)->recipe),
                        given);
    }

    Stop stop = Stop::none; // the limit that kept a mistake from being tried

private:
    // With rates like the official ones, only a few hundred scores are likely, so a match may be chance.
    static Strength strength(const Plan& plan) { return plan.pressure < 20'000 ? Strength::weak : Strength::strong; }

    static bool releases(const Plan* plan, const Answer& given) {
        return plan != nullptr && given == Answer(plan->pressure);
    }

    [[nodiscard]] Witness witness(std::string_view subject, const Rules& rules, const Plan& plan) const {
        return {fmt::format("{} releases {}.", subject, grouped(plan.pressure)),
                std::make_shared<PlanEvidence>(cave_, rules, plan)};
    }

    // Null if a limit stopped the search. A mistake that is not about this part gives the right plan.
    const Plan* plan_of(const Recipe& recipe) {
        if (!outcomes_.contains(&recipe)) {
            outcomes_[&recipe] = recipe.applies(part_, rules_) ? recipe.plan(cave_, recipe.changed(rules_), limits_)
                                                               : solve(cave_, rules_, limits_);
        }
        const Outcome& outcome = outcomes_[&recipe];
        if (outcome.stop == Stop::none) return &outcome.plan;
        stop = outcome.stop;
        return nullptr;
    }

    // Null if the cave is too big to tell.
    const Plan* plan_with_cap(std::size_t cap) {
        if (!by_cap_) by_cap_ = best_plans_by_cap(cave_, rules_, limits_);
        return by_cap_->empty() ? nullptr : &(*by_cap_)[std::min(cap, by_cap_->size() - 1)];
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
        Diagnosis& diagnosis = diagnoses.emplace_back(judge(given, right));
        if (diagnosis.correct) continue;
        if (right.exact) diagnosis.mistakes = plans.giving(given, diagnosis.direction == Deviation::low);
        if (diagnosis.mistakes.empty()) diagnosis.hints = hints(cave, rules, given, right, limits);
        if (diagnosis.stop == Stop::none) diagnosis.stop = limits.expired() ? Stop::time : plans.stop;
    }
    return diagnoses;
}

std::vector<Mistake> fitting_mistakes(std::span<const Observation> observations, const Limits& limits) {
    const Observation& failure = observations[0];
    std::vector<Mistake> mistakes = MistakenPlans(failure.input, failure.task, limits).giving(failure.given, true);
    for (const Observation& seen : observations.subspan(1)) {
        MistakenPlans plans(seen.input, seen.task, limits);
        std::erase_if(mistakes, [&](const Mistake& mistake) { return !plans.gives(mistake, seen.given); });
    }
    return mistakes;
}

} // namespace searchlight::valves
