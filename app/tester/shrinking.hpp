#pragma once

#include "app/tester/test_state.hpp"

namespace searchlight {

// Moves on to the smallest of the puzzle's suggestions that fails in the same way, until none does or the runs or the
// time for it are spent. `show` hears of the fault and of each smaller one.
Fault shrink(TestState& state, Fault fault, const std::function<void(const Fault&)>& show);

} // namespace searchlight
