// Everything that `diagnose` tries: a wrong rule or a wrong parameter, or two of those at once.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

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

struct Candidate {
    std::array<const Rule*, 2> rules{}; // either may be null
    std::optional<int> length;
    std::optional<int> minimum;

    // What a program with these mistakes does where it should follow `right`.
    [[nodiscard]] Method method(const Rules& right) const;
    // A mistake with its id, words and value, but no witness or counterexample yet.
    [[nodiscard]] Mistake describe() const;
};

// The candidates with so many wrong rules, and perhaps with every value of one parameter.
struct Family {
    int rules = 0;
    std::optional<Varied> varied;

    [[nodiscard]] bool is_pair() const { return rules + (varied ? 1 : 0) == 2; }
};
// From the simplest explanation to the most far-fetched.
inline constexpr std::array<Family, 6> all_families{
    {{1}, {0, Varied::length}, {0, Varied::minimum}, {2}, {1, Varied::length}, {1, Varied::minimum}}};

struct CandidateCount {
    Candidate candidate;
    std::int64_t count = 0;
};
using CandidateCounts = std::optional<std::vector<CandidateCount>>; // nothing if the limits expired first

CandidateCounts count_each(std::span<const Candidate> candidates, const MeasuredMap& measured, const Rules& right,
                           const Limits& limits);
// On a map far larger than the official ones, fewer lengths and no pairs are tried.
CandidateCounts count_family(const Family& family, const MeasuredMap& measured, const Rules& right,
                             const Limits& limits);

// Where candidates differ only in their value, keeps the value that a person is most likely to have typed. It drops
// them all if a named rule, such as `one-too-long`, covers one. Where a mistake has several forms, it keeps the first.
std::vector<Candidate> likeliest_values(const std::vector<Candidate>& candidates, const Rules& right);

} // namespace searchlight::racetrack
