// A puzzle's table of known mistakes.
#pragma once

#include <string_view>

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

template <class Recipe>
Mistake mistake_of(const MistakeRule<Recipe>& rule, Witness witness = {}, Counterexample counterexample = {},
                   Strength strength = Strength::strong) {
    return {std::string(rule.id), std::string(rule.summary), std::string(rule.look_for),
            std::move(witness),   std::move(counterexample), strength};
}

} // namespace searchlight
