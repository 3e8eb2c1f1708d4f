// What the stages of one test share.
#pragma once

#include <set>

#include "app/tester/fault.hpp"
#include "app/tester/trials.hpp"

namespace searchlight {

struct TestState {
    const TestSetup& setup;
    const Limits& limits;
    Trials trials;
    AnswerReader reader;
    TrialPtr own;               // on the user's own input, once that has ended
    std::set<TrialPtr> excused; // their faults did not repeat
    bool erratic = false;       // a wrong answer or a crash was among those

    [[nodiscard]] const Testing& testing() const { return *setup.puzzle->testing; }
    // Part 0 stands for both.
    [[nodiscard]] const Task& task(int part) const { return setup.tasks[std::max(part, 1) - 1]; }
    [[nodiscard]] InputSize size(const InputPtr& input, int part) const { return testing().size(input, task(part)); }

    // Each stage draws its own series of inputs.
    enum class Series { search, naming, shrinking };
    [[nodiscard]] Sampling sampling(int part, Series series, int number) const;

    // None for a trial that is null or excused.
    [[nodiscard]] std::vector<Fault> faults(const TrialPtr& trial) const;
    [[nodiscard]] std::optional<Fault> fault_like(const Fault& model, const TrialPtr& trial) const;
    // Runs the input again with nothing beside it. If the fault does not repeat, its trial is excused.
    std::optional<Fault> repeat(const Fault& fault, double seconds);
};

} // namespace searchlight
