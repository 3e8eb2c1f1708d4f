// The mistakes that `explain` recognises, each as a test of one pair of cells.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "solvers/kit/mistakes.hpp"
#include "solvers/racetrack/measured_map.hpp"

namespace searchlight::racetrack {

struct Pair;

struct Recipe {
    // The ends that the rule may accept.
    enum class Reach { diamond, one_further, square };

    // A small map, and rules under which the mistake shows on it.
    std::string_view sample_map;
    Rules sample_rules;
    // A rule either picks the wrong pairs, or works out the wrong saving for each.
    bool (*counts)(const Pair&) = nullptr;
    int (*saving)(const MeasuredMap&, const Cheat&) = nullptr;
    Reach reach = Reach::diamond;
};

std::span<const MistakeRule<Recipe>> mistake_rules();

// What a mistake counts, and the best pairs on which it differs from the right rules.
struct MistakenCount {
    std::int64_t count = 0;
    Tally extra;
    Tally missing;
};

// Gives up as soon as the count is over `most`. Gives nothing if the limits expire first.
std::optional<MistakenCount> count_with(const Recipe& recipe, const MeasuredMap& measured, const Rules& rules,
                                        std::int64_t most, const Limits& limits);

} // namespace searchlight::racetrack
