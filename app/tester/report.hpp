#pragma once

#include "app/tester/test_state.hpp"

namespace searchlight {

// It may run the program again, to see whether chance or line ends are to blame.
TestReport report_of(TestState& state, int runs, const std::optional<Fault>& fault, std::vector<Mistake> mistakes);

} // namespace searchlight
