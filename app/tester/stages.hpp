// The stages of a test that have a file of their own, in the order in which they run.
#pragma once

#include "app/tester/generated_inputs.hpp"

namespace searchlight {

// Runs the first inputs, until the state's reader knows where the answers are. False if time ran out first. Throws
// Untestable if those runs leave nothing to test, or leave a question for the user.
bool learn_to_read(TestState& state, GeneratedInputs& inputs);

// Moves on to the smallest of the puzzle's suggestions that fails in the same way, until none does or the runs or the
// time for it are spent. `show` hears of the fault and of each smaller one.
Fault shrink(TestState& state, Fault fault, const std::function<void(const Fault&)>& show);

// The known mistakes that give the program's answer to the faulty part in every one of the trials.
std::vector<Mistake> name_mistakes(const Fault& fault, std::span<const TrialPtr> trials, const AnswerReader& reader,
                                   const Testing& testing, const Limits& limits);

// Writes the report. It may run the program again, to see whether chance or line ends are to blame.
TestReport report_of(TestState& state, int runs, const std::optional<Fault>& fault, std::vector<Mistake> mistakes);

} // namespace searchlight
