#pragma once

#include "app/tester/generated_inputs.hpp"

namespace searchlight {

// Runs the first inputs, until the state's reader knows where the answers are. False if time ran out first. Throws
// Untestable if those runs leave nothing to test, or leave a question for the user.
bool learn_to_read(TestState& state, GeneratedInputs& inputs);

} // namespace searchlight
