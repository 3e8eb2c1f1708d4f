// How a program counts cheats, rightly or wrongly. A mistake changes a field or two, so mistakes combine.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solvers/racetrack/measured_map.hpp"

namespace searchlight::racetrack {

// A default method follows the puzzle's own rules.
struct Method {
    enum class Way : std::uint8_t { any, wall_first, walls_only };                        // what the cheat may cross
    enum class Skip : std::uint8_t { both_fields, from_start, to_end, either_direction }; // how much it is said to skip
    enum class Charge : std::uint8_t { way, manhattan, nothing, two };                    // what it is said to cost

    Rules rules;
    Way way = Way::any;
    Skip skip = Skip::both_fields;
    Charge charge = Charge::way;
    bool square = false;
    bool exact_length = false;
    bool exact_saving = false;
    bool straight_only = false;
    bool never_from_start = false;
    bool never_to_end = false;
    bool start_revisited = false; // S is 2 from S
    bool end_revisited = false;   // E is 2 from E

    bool operator==(const Method&) const = default;
};

// A count is made for every value of one parameter, from 0 to the method's own.
enum class Varied { length, minimum };
using Counts = std::vector<std::vector<std::int64_t>>; // by method, and then by value

// Counts the cheats under one or more methods in one pass. Gives nothing if the limits expire first.
std::optional<Counts> count_with(std::span<const Method> methods, Varied varied, const MeasuredMap& measured,
                                 const Limits& limits);

// The best pairs on which a method differs from the right rules.
struct Difference {
    struct Example {
        Cheat cheat;
        int believed = 0; // what the method thinks that it saves
    };
    std::optional<Example> extra;
    std::optional<Example> missing;
};

std::optional<Difference> difference(const Method& method, const Rules& right, const MeasuredMap& measured,
                                     const Limits& limits);

} // namespace searchlight::racetrack
