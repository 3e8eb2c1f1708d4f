// Everything that `diagnose` tries: a wrong rule or a wrong parameter, or two of those at once.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "solvers/racetrack/diagnosis/mistakes.hpp"

namespace searchlight::racetrack {

struct Candidate {
    std::array<const Rule*, 2> rules{}; // either may be null
    std::optional<int> length;
    std::optional<int> minimum;

    // What a program with these mistakes does where it should follow `right`.
    [[nodiscard]] Method method(const Rules& right) const;
    // A mistake with its id, words and value, but no witness or counterexample yet.
    [[nodiscard]] Mistake describe() const;
};

// The families go from the simplest explanation to the most far-fetched.
enum class Family { rule, length, minimum, two_rules, rule_and_length, rule_and_minimum };
inline constexpr std::array all_families{Family::rule,      Family::length,          Family::minimum,
                                         Family::two_rules, Family::rule_and_length, Family::rule_and_minimum};

struct CandidateCount {
    Candidate candidate;
    std::int64_t count = 0;
};

// What each of a family's candidates counts. On a map far larger than the official ones, fewer lengths and no pairs are
// tried. Gives nothing if the limits expire first.
std::optional<std::vector<CandidateCount>> count_family(Family family, const MeasuredMap& measured, const Rules& right,
                                                        const Limits& limits);

// Where candidates differ only in their value, keeps the value that a person is most likely to have typed. It drops
// them all if a named rule, such as `one-too-long`, covers one. Where a mistake has several forms, it keeps the first.
std::vector<Candidate> likeliest_values(const std::vector<Candidate>& candidates, const Rules& right);

} // namespace searchlight::racetrack
