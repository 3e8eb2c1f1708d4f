// What the stages of one test share.
#pragma once

#include <set>

#include "app/tester/fault.hpp"
#include "app/tester/own_run.hpp"

namespace searchlight {

struct TestState {
    const TestSetup& setup;
    const Limits& limits;
    Runner& runner;
    Trials trials;
    OwnRun own_run{trials};
    AnswerReader reader;
    std::set<TrialPtr> only_slow; // trials that timed out although the program does end

    [[nodiscard]] const Testing& testing() const { return *setup.puzzle->testing; }
    // Part 0 stands for both.
    [[nodiscard]] const Task& task(int part) const { return setup.tasks[std::max(part, 1) - 1]; }
    [[nodiscard]] InputSize size(const InputPtr& input, int part) const { return testing().size(input, task(part)); }
    [[nodiscard]] const TrialPtr& own() const { return own_run.trial(); }

    // Each stage draws its own series of inputs.
    enum class Series { search, naming, shrinking };
    [[nodiscard]] Sampling sampling(int part, Series series, int number) const;

    // Learns where the answers are from all runs so far. `again` is a second run on the first input, or null.
    void learn(const Trial* again) { reader = AnswerReader::learn(trials.all(), again, setup, limits); }
    // A trial that is null, or only slow, has no faults.
    [[nodiscard]] std::vector<Fault> faults(const TrialPtr& trial) const;
    [[nodiscard]] std::optional<Fault> fault_like(const Fault& model, const TrialPtr& trial) const;

    // The largest failing trial, if all generated inputs up to its size fail and no larger one does. Otherwise null.
    [[nodiscard]] TrialPtr largest_of_all_that_fail() const;
};

} // namespace searchlight
