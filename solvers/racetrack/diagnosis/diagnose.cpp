// Captions and hints never state the right count, so that they can be shown while the answers are hidden.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "solvers/racetrack/diagnosis/candidates.hpp"
#include "solvers/racetrack/fast/solve.hpp"
#include "solvers/racetrack/map.hpp"
#include "solvers/racetrack/puzzle.hpp"

namespace searchlight::racetrack {
namespace {

// A family of mistakes explains some share of the numbers near the user's. From `weak_share` on, a match may be chance.
// From `worthless_share` on, it says nothing, and a pair of mistakes is not listed.
constexpr double weak_share = 0.02;
constexpr double worthless_share = 0.2;

double share_explained(const std::vector<CandidateCount>& tallies, std::int64_t given) {
    const std::int64_t radius = std::max<std::int64_t>(10, given / 10);
    std::set<std::int64_t> near;
    for (const CandidateCount& tally : tallies) {
        if (std::abs(tally.count - given) <= radius) near.insert(tally.count);
    }
    return static_cast<double>(near.size()) / static_cast<double>(2 * radius + 1);
}

std::optional<Counterexample> counterexample_on(const MapPtr& map, const Candidate& candidate, const Rules& rules) {
    const auto counts = *count_each(std::array{Candidate{}, candidate}, *MeasuredMap::measure(map), rules, {});
    if (counts[0].count == counts[1].count) return std::nullopt;
    return Counterexample{.input = map->text(),
                          .part = rules.length == 2 ? 1 : 2,
                          .overrides = {{std::string(length_parameter), std::int64_t{rules.length}},
                                        {std::string(minimum_parameter), std::int64_t{rules.minimum}}},
                          .right = counts[0].count,
                          .wrong = counts[1].count};
}

// A single rule comes with a small map. For any other candidate, a map is looked for under the user's parameters.
Counterexample counterexample_of(const Candidate& candidate, const Task& task, const Limits& limits) {
    if (const Rule* rule = candidate.rules[0];
        candidate.rules[1] == nullptr && !candidate.length && !candidate.minimum) {
        const MapPtr map = as_map(load(rule->recipe.sample_map, {}, &puzzle())->input);
        return *counterexample_on(map, candidate, rule->recipe.sample_rules);
    }
    constexpr int tries = 30;
    for (int seed = 0; seed < tries && !limits.expired(); ++seed) {
        const MapPtr map = as_map(sample_input({task, static_cast<std::uint64_t>(seed)}, double{1} * seed / tries));
        if (auto found = counterexample_on(map, candidate, Rules::of(task))) return std::move(*found);
    }
    return {};
}

Witness witness_of(const Difference& found, const MeasuredMap& measured, const Rules& rules) {
    auto shown = std::make_shared<CheatEvidence>();
    shown->honest_time = measured.honest;
    std::string caption;
    const auto show = [&](const Difference::Example& example, std::vector<Cheat>& list, std::string_view label) {
        const auto& [cheat, believed] = example;
        list.push_back(cheat);
        caption +=
            fmt::format("{}{}: {}", caption.empty() ? "" : " ", label, measured.explain(cheat.from, cheat.to, rules));
        if (believed != cheat.saving) caption += fmt::format(" With this mistake it {}.", describe_saving(believed));
    };
    if (found.extra) show(*found.extra, shown->extra, "Wrongly counted");
    if (found.missing) show(*found.missing, shown->missing, "Missed");
    return {caption, shown};
}

// Nothing if the limits expire first.
std::optional<Mistake> with_evidence(const Candidate& candidate, const MeasuredMap& measured, const Task& task,
                                     const Limits& limits) {
    const Rules rules = Rules::of(task);
    const auto found = difference(candidate.method(rules), rules, measured, limits);
    if (!found) return std::nullopt;
    Mistake mistake = candidate.describe();
    mistake.witness = witness_of(*found, measured, rules);
    mistake.counterexample = counterexample_of(candidate, task, limits);
    return mistake;
}

std::vector<Candidate> giving(const std::vector<CandidateCount>& tallies, const Answer& given) {
    std::vector<Candidate> found;
    for (const CandidateCount& tally : tallies) {
        if (given == Answer(tally.count)) found.push_back(tally.candidate);
    }
    return found;
}

// A candidate with both a rule and a minimum is worth naming only if the rule makes a difference on this map.
bool adds_something(const Candidate& candidate, std::int64_t its_count, const MeasuredMap& measured, const Rules& rules,
                    const Limits& limits) {
    if (candidate.rules[0] == nullptr || !candidate.minimum) return true;
    const auto without = count_each(std::array{Candidate{.minimum = candidate.minimum}}, measured, rules, limits);
    return without && without->front().count != its_count;
}

// False if the limits expire first. `known` keeps each family's counts for the next number.
bool add_mistakes(std::int64_t given, const MeasuredMap& measured, const Task& task, const Limits& limits,
                  std::map<const Family*, CandidateCounts>& known, std::vector<Mistake>& mistakes) {
    const Rules rules = Rules::of(task);
    bool explained = false;
    for (const Family& family : all_families) {
        // Countless parameters give 0, and two mistakes are not worth naming where one will do.
        if ((given == 0 && family.varied) || (family.is_pair() && explained)) break;
        CandidateCounts& tallies = known[&family];
        if (!tallies) tallies = count_family(family, measured, rules, limits);
        if (!tallies) return false;
        const double share = share_explained(*tallies, given);
        if (family.is_pair() && share >= worthless_share) continue;
        for (const Candidate& candidate : likeliest_values(giving(*tallies, given), rules)) {
            if (!adds_something(candidate, given, measured, rules, limits)) continue;
            auto mistake = with_evidence(candidate, measured, task, limits);
            if (!mistake) return false;
            mistake->strength = share >= weak_share || given == 0 ? Strength::weak : Strength::strong;
            explained = explained || mistake->strength == Strength::strong || (!family.is_pair() && !candidate.minimum);
            mistakes.push_back(std::move(*mistake));
        }
    }
    return true;
}

void keep_those_giving(std::vector<Candidate>& candidates, const Observation& seen, const Limits& limits) {
    if (candidates.empty()) return;
    const auto measured = MeasuredMap::measure(as_map(seen.input), limits);
    if (measured && !measured->has_route()) return;
    const auto tallies = measured ? count_each(candidates, *measured, Rules::of(seen.task), limits) : std::nullopt;
    candidates = tallies ? giving(*tallies, seen.given) : std::vector<Candidate>();
}

} // namespace

std::vector<Diagnosis> diagnose(const InputPtr& input, const Task& task, std::span<const Answer> guesses,
                                const Limits& limits) {
    const Rules rules = Rules::of(task);
    const Solution right = solve(as_map(input), {&rules, 1}, limits)[0];
    std::shared_ptr<const MeasuredMap> measured;
    std::map<const Family*, CandidateCounts> known;
    std::vector<Diagnosis> diagnoses;
    for (const Answer& given : guesses) {
        Diagnosis& diagnosis = diagnoses.emplace_back(judge(given, right));
        if (diagnosis.correct || !right.exact) continue;
        const auto* number = std::get_if<std::int64_t>(&given);
        if (right.answer == Answer()) {
            diagnosis.hints = {{"S cannot reach E on this map, so there is no honest time and no answer."}};
        } else if (number == nullptr) {
            diagnosis.hints = {{"S can reach E on this map, so the answer is a count of cheats."}};
        } else if (*number >= 0) {
            if (!measured) measured = MeasuredMap::measure(as_map(input), limits);
            if (!measured || !add_mistakes(*number, *measured, task, limits, known, diagnosis.mistakes))
                diagnosis.stop = Stop::time;
        }
        std::ranges::stable_sort(diagnosis.mistakes, {}, &Mistake::strength);
    }
    return diagnoses;
}

std::vector<Mistake> fitting_mistakes(std::span<const Observation> observations, const Limits& limits) {
    // The candidates are taken from the small map with the highest count, since few give that count and it is quick to
    // try.
    const auto telling = [](const Observation& seen) {
        constexpr Place most_cells = 5000;
        return std::pair(as_map(seen.input)->count() <= most_cells, seen.given);
    };
    const Observation& source = *std::ranges::max_element(observations, {}, telling);
    const Observation& failure = observations[0];
    const auto source_map = MeasuredMap::measure(as_map(source.input), limits);
    const auto failure_map = MeasuredMap::measure(as_map(failure.input), limits);
    if (!source_map || !source_map->has_route() || !failure_map || !failure_map->has_route()) return {};

    std::vector<Mistake> mistakes;
    for (const Family& family : all_families) {
        const auto tallies = count_family(family, *source_map, Rules::of(source.task), limits);
        if (!tallies) break;
        std::vector<Candidate> candidates = giving(*tallies, source.given);
        for (const Observation& seen : observations) keep_those_giving(candidates, seen, limits);
        for (const Candidate& candidate : likeliest_values(candidates, Rules::of(failure.task))) {
            if (auto mistake = with_evidence(candidate, *failure_map, failure.task, limits))
                mistakes.push_back(std::move(*mistake));
        }
        if (!mistakes.empty()) break;
    }
    return mistakes;
}

} // namespace searchlight::racetrack
