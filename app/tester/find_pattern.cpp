// Looks for what all of a program's failures have in common, and tries to refute that on fresh inputs.
#include <algorithm>
#include <mutex>
#include <set>

#include "app/tester/stages.hpp"

namespace searchlight {
namespace {

constexpr double most_pattern_seconds = 5; // for the fresh runs
constexpr int most_pattern_runs = 400;

// None if the trial has no answer to judge.
std::optional<JudgedRun> judged(const Trials& trials, const TrialPtr& trial, int part) {
    if (!trial || !trial->exited()) return std::nullopt;
    for (const Fault& fault : trials.faults(trial)) {
        if (fault.kind == FailureKind::wrong && fault.part == part)
            return JudgedRun{trial->observed(part, fault.got), trial->answer(part), true, trial->size};
    }
    if (trials.reader.read(*trial, part) == nullptr && !trials.reader.ended_well(*trial)) return std::nullopt;
    return JudgedRun{trial->right[part - 1], trial->answer(part), false, trial->size};
}

} // namespace

std::optional<Pattern> find_pattern(Trials& trials, const Fault& fault, double largest_scale) {
    const Testing& testing = trials.setup.testing();
    if (testing.patterns == nullptr || fault.kind != FailureKind::wrong) return std::nullopt;
    std::vector<TrialPtr> known = trials.all();
    if (trials.own()) known.push_back(trials.own());
    std::erase_if(known, [&](const TrialPtr& trial) { return trial->input == fault.trial->input; });
    std::ranges::stable_sort(known, {}, &Trial::size);
    known.insert(known.begin(), fault.trial);
    std::vector<JudgedRun> runs;
    for (const TrialPtr& trial : known) {
        if (auto run = judged(trials, trial, fault.part)) runs.push_back(std::move(*run));
    }
    const Limits limits = trials.limits.within(5 * most_pattern_seconds);
    PatternSearch search(testing.patterns(), runs, limits);
    if (!search.is_open()) return std::nullopt;

    const Limits budget = trials.limits.within(most_pattern_seconds);
    const Task& task = trials.setup.task(fault.part);
    std::mutex mutex;
    // Every other input is chosen to put the statement to a hard test, since such inputs may be rare.
    const auto input = [&](int number) -> InputPtr {
        constexpr int most_draws = 12;
        constexpr int scales = 16;
        InputPtr drawn;
        for (int draw = 0; draw < most_draws && !budget.expired(); ++draw) {
            const double scale = std::min(0.6 * (number / 2 % scales) / scales, largest_scale);
            drawn = testing.sample(trials.sampling(fault.part, Trials::Series::refuting, number * most_draws + draw),
                                   scale);
            if (!drawn || number % 2 == 0) break;
            const Solution right = trials.setup.puzzle->solve(drawn, {&task, 1}, limits)[0];
            const std::scoped_lock lock(mutex);
            if (right.exact && search.is_telling({{drawn, task, right.answer}, right.answer})) break;
        }
        return drawn;
    };
    std::set<const Trial*> tested;
    for (const TrialPtr& trial : known) tested.insert(trial.get());
    trials.run_until(most_pattern_runs, input, [&](const TrialPtr& trial, int) {
        const std::scoped_lock lock(mutex);
        const auto run = tested.insert(trial.get()).second ? judged(trials, trial, fault.part) : std::nullopt;
        if (run) search.test(*run);
        return search.is_settled() || budget.expired();
    });
    return search.result();
}

} // namespace searchlight
