// The stages of a test that have a file of their own, in the order in which they run.
#pragma once

#include "app/tester/trials.hpp"

namespace searchlight {

// Makes the run that builds the program. Throws Untestable if it does not read its input. Null if time ran out.
TrialPtr first_run(Trials& trials, const InputPtr& input);

// Throws Untestable if the runs so far leave nothing to test, or leave a question for the user.
void refuse_if_unreadable(const Trials& trials);

// None unless a statement accounts for every run. Its fresh inputs are no larger than the scale.
std::optional<Pattern> find_pattern(Trials& trials, const Fault& fault, double largest_scale);

// Writes the report. It may run the program again, to see whether chance or line ends are to blame.
TestReport report_of(Trials& trials, int runs, const std::optional<Fault>& fault, std::vector<Mistake> mistakes);

} // namespace searchlight
