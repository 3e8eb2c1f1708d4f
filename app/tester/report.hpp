#pragma once

#include "app/tester/test_state.hpp"

namespace searchlight {

// All but the count of runs. It may run the program once more, to see whether line ends are to blame.
TestReport report_of(TestState& state, const std::optional<Fault>& fault, std::vector<Mistake> mistakes);

} // namespace searchlight
