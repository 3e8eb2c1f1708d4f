#include "solvers/racetrack/diagnosis/candidates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "solvers/text/words.hpp"

namespace searchlight::racetrack {
namespace {

constexpr int longest_tried = 100;
constexpr int longest_tried_with_a_rule = 40; // the time grows with its square
constexpr int greatest_minimum_tried = 20'000;
// Every length with every minimum would explain nearly any number, so only two minimums are tried with the lengths: any
// saving at all, and the example's 50.
constexpr std::array minimums_tried_with_lengths{1, 50};
// The most pairs of cells times methods that one family may take, which is a few seconds of work.
constexpr std::int64_t most_work = 10'000'000'000;

// The candidates of a family, with the parameter that is to be varied left out.
std::vector<Candidate> members(const Family& family, const Rules& right) {
    if (family.rules == 0) return {Candidate{}};
    std::vector<Candidate> found;
    const auto rules = mistake_rules();
    for (const Rule& rule : rules) {
        const Rules changed = Candidate{{&rule}}.method(right).rules;
        if (family.varied == Varied::length && changed.length != right.length) continue;
        if (family.varied == Varied::minimum && changed.minimum != right.minimum) continue;
        if (family.rules == 1) found.push_back({{&rule}});
        for (const Rule& other : rules.subspan(&rule - rules.data() + 1)) {
            if (family.rules == 2 && other.id != rule.id) found.push_back({{&rule, &other}});
        }
    }
    for (const int minimum : minimums_tried_with_lengths) {
        if (family.varied == Varied::length && minimum != right.minimum) found.push_back({.minimum = minimum});
    }
    return found;
}

std::vector<Method> methods_of(std::span<const Candidate> candidates, const Rules& right) {
    std::vector<Method> methods(candidates.size());
    std::ranges::transform(candidates, methods.begin(), [&](const Candidate& any) { return any.method(right); });
    return methods;
}

} // namespace

Method Candidate::method(const Rules& right) const {
    Method made{{length.value_or(right.length), minimum.value_or(right.minimum)}};
    for (const Rule* rule : rules) {
        if (rule != nullptr) rule->recipe.change(made);
    }
    return made;
}

Mistake Candidate::describe() const {
    std::vector<Mistake> parts;
    for (const Rule* rule : rules) {
        if (rule != nullptr) parts.push_back(mistake_of(*rule));
    }
    if (length) {
        parts.push_back({"wrong-cheat-length", fmt::format("The cheat length is {}.", *length),
                         "A length left over from the other part, or mistyped."});
    }
    if (minimum) {
        parts.push_back({"wrong-minimum", fmt::format("The minimum saving is {}.", grouped(*minimum)),
                         "A minimum left over from the example, or mistyped."});
    }
    std::ranges::sort(parts, {}, &Mistake::id);
    Mistake whole = parts[0];
    if (parts.size() > 1) {
        whole.id += "+" + parts[1].id;
        whole.summary += " " + parts[1].summary;
        whole.look_for += " Also: " + parts[1].look_for;
    }
    whole.value = length ? length : minimum;
    return whole;
}

CandidateCounts count_each(std::span<const Candidate> candidates, const MeasuredMap& measured, const Rules& right,
                           const Limits& limits) {
    const auto counts = count_with(methods_of(candidates, right), Varied::length, measured, limits);
    if (!counts) return std::nullopt;
    std::vector<CandidateCount> tallies(candidates.size());
    for (std::size_t i = 0; i < candidates.size(); ++i) tallies[i] = {candidates[i], (*counts)[i].back()};
    return tallies;
}

CandidateCounts count_family(const Family& family, const MeasuredMap& measured, const Rules& right,
                             const Limits& limits) {
    const std::vector<Candidate> candidates = members(family, right);
    const auto affordable = [&](int length) {
        const std::int64_t cells = measured.map->count();
        return cells * std::min(cells, diamond_area(length)) * std::ssize(candidates) <= most_work;
    };
    Rules highest = right;
    if (family.varied == Varied::minimum) highest.minimum = std::min(measured.honest + 1, greatest_minimum_tried);
    if (family.varied == Varied::length) highest.length = family.rules == 0 ? longest_tried : longest_tried_with_a_rule;
    while (family.varied == Varied::length && highest.length > 1 && !affordable(highest.length)) --highest.length;
    std::vector<CandidateCount> tallies;
    if (family.is_pair() && !affordable(std::max(highest.length, right.length))) return tallies;
    if (!family.varied) return count_each(candidates, measured, right, limits);

    const auto counts = count_with(methods_of(candidates, highest), *family.varied, measured, limits);
    if (!counts) return std::nullopt;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        for (int value = 1; value < std::ssize((*counts)[i]); ++value) {
            CandidateCount& tally = tallies.emplace_back(candidates[i], (*counts)[i][value]);
            (family.varied == Varied::length ? tally.candidate.length : tally.candidate.minimum) = value;
        }
    }
    return tallies;
}

std::vector<Candidate> likeliest_values(const std::vector<Candidate>& candidates, const Rules& right) {
    const auto is_named = [&](const Candidate& candidate) {
        if (candidate.length) return std::abs(*candidate.length - right.length) <= 1;
        return candidate.minimum == right.minimum || candidate.minimum == right.minimum + 1;
    };
    const auto unlikelihood = [&](const Candidate& candidate) {
        const int value = candidate.length.value_or(candidate.minimum.value_or(0));
        return std::tuple(!is_named(candidate), value % 10 != 0, value % 2 != 0,
                          std::abs(value - (candidate.length ? right.length : right.minimum)));
    };
    const auto id_of = [](const Rule* rule) { return rule != nullptr ? rule->id : ""; };
    std::vector<Candidate> kept;
    for (const Candidate& candidate : candidates) {
        const auto same = std::ranges::find_if(kept, [&](const Candidate& other) {
            return std::ranges::equal(other.rules, candidate.rules, {}, id_of, id_of) &&
                   (!candidate.length || other.minimum == candidate.minimum);
        });
        if (same == kept.end()) {
            kept.push_back(candidate);
        } else if (unlikelihood(candidate) < unlikelihood(*same)) {
            *same = candidate;
        }
    }
    std::erase_if(kept, is_named);
    return kept;
}

} // namespace searchlight::racetrack
