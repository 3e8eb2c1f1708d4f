// A puzzle's table of known mistakes, and what comes of trying one.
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

} // namespace searchlight
