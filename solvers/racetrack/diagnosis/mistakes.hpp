// Wrong rules that people write, each as a test of one pair of cells.
#pragma once

#include <span>
#include <string_view>

#include "solvers/racetrack/measured_map.hpp"

namespace searchlight::racetrack {

struct Pair;

struct WrongRule {
    // The ends that the rule may accept.
    enum class Reach { diamond, one_further, square };
    // A small map, and rules under which the mistake shows on it.
    struct Sample {
        std::string_view map;
        Rules rules;
    };

    std::string_view id;
    std::string_view summary;
    std::string_view look_for;
    Sample sample;
    // A rule either picks the wrong pairs, or works out the wrong saving for each.
    bool (*counts)(const Pair&) = nullptr;
    int (*saving)(const MeasuredMap&, const Cheat&) = nullptr;
    Reach reach = Reach::diamond;
};

std::span<const WrongRule> wrong_rules();

// What a wrong rule counts, and the best pairs on which it differs from the right one.
struct Trial {
    std::int64_t count = 0;
    Tally extra;
    Tally missing;
};

// Gives up as soon as the count is over `most`. Gives nothing if the limits expire first.
std::optional<Trial> try_rule(const WrongRule& wrong, const MeasuredMap& measured, const Rules& rules,
                              std::int64_t most, const Limits& limits);

} // namespace searchlight::racetrack
