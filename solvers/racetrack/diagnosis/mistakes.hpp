// The mistakes that `diagnose` recognises, each as a change to the way of counting.
#pragma once

#include <span>
#include <string_view>

#include "solvers/kit/mistakes.hpp"
#include "solvers/racetrack/diagnosis/method.hpp"

namespace searchlight::racetrack {

struct Recipe {
    // A small map, and rules under which the mistake shows on it.
    std::string_view sample_map;
    Rules sample_rules;
    void (*change)(Method&);
};

using Rule = MistakeRule<Recipe>;

std::span<const Rule> mistake_rules();

} // namespace searchlight::racetrack
