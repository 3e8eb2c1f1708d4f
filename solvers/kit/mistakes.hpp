// The loop over known mistakes, which every puzzle's `explain` runs.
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
    Stop stop = Stop::none;
};

// Judges an answer. If it is wrong, calls try_rule(recipe) for each rule, and then, if none matched,
// hints(diagnosis so far). A rule that hits a limit does not end the loop, as a later one may need no search.
template <class Recipe, class TryRule, class Hints>
Diagnosis diagnose(const Answer& given, const Solution& right, std::span<const MistakeRule<Recipe>> rules,
                   const Limits& limits, const TryRule& try_rule, const Hints& hints) {
    Diagnosis diagnosis = judge(given, right);
    if (diagnosis.correct) return diagnosis;
    for (const MistakeRule<Recipe>& rule : rules) {
        RuleResult result = try_rule(rule.recipe);
        if (result.stop != Stop::none) diagnosis.stop = result.stop;
        if (!result.witness) continue;
        diagnosis.mistakes.push_back({std::string(rule.id), std::string(rule.summary), std::string(rule.look_for),
                                      std::move(*result.witness), std::move(result.counterexample)});
    }
    if (diagnosis.mistakes.empty()) diagnosis.hints = hints(std::as_const(diagnosis));
    if (diagnosis.stop == Stop::none && limits.expired()) diagnosis.stop = Stop::time;
    return diagnosis;
}

} // namespace searchlight
