// The loop over known mistakes, which a puzzle's `diagnose` runs.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "solvers/engine/diagnosis.hpp"

namespace searchlight {

// `Recipe` is the puzzle's own: what it needs to make the mistake, and an input on which the mistake shows.
template <class Recipe>
struct MistakeRule {
    std::string_view id;
    std::string_view summary;
    std::string_view look_for;
    Recipe recipe;
};

// What came of trying one rule on the user's input.
struct RuleResult {
    std::optional<Witness> witness; // only if the rule applies, and gives the user's answer
    Counterexample counterexample;
    Strength strength = Strength::strong;
    std::optional<std::int64_t> value;
    Stop stop = Stop::none;
};

template <class Recipe>
Mistake mistake_of(const MistakeRule<Recipe>& rule, RuleResult result) {
    return {.id = std::string(rule.id),
            .summary = std::string(rule.summary),
            .look_for = std::string(rule.look_for),
            .witness = std::move(*result.witness),
            .counterexample = std::move(result.counterexample),
            .strength = result.strength,
            .value = result.value};
}

// Completes a verdict. If the answer is wrong, calls try_rule(recipe) for each rule, and then, if none matched,
// hints(). A rule that hits a limit does not end the loop, as a later one may need no search.
template <class Recipe, class TryRule, class Hints>
Diagnosis match_mistakes(Diagnosis verdict, std::span<const MistakeRule<Recipe>> rules, const Limits& limits,
                         const TryRule& try_rule, const Hints& hints) {
    if (verdict.correct) return verdict;
    for (const MistakeRule<Recipe>& rule : rules) {
        RuleResult result = try_rule(rule.recipe);
        if (result.stop != Stop::none) verdict.stop = result.stop;
        if (result.witness) verdict.mistakes.push_back(mistake_of(rule, std::move(result)));
    }
    if (verdict.mistakes.empty()) verdict.hints = hints();
    if (verdict.stop == Stop::none && limits.expired()) verdict.stop = Stop::time;
    return verdict;
}

} // namespace searchlight
