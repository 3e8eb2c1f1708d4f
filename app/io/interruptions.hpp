// The ways in which the system asks this program to end: signals, Ctrl+C, or the closing of its console.
#pragma once

#include <string_view>

#include "solvers/engine/limits.hpp"

namespace searchlight::interruptions {

// Between these calls, the first interruption is only noted. A second one ends the program.
void listen();
void stop_listening();

// Waits for an interruption or for `wake`. Gives false if there is neither by that time.
bool await(Clock::time_point time);
void wake();
bool has_come();

// These unwind nothing, and wait for nothing.
[[noreturn]] void exit_as_interrupted();
[[noreturn]] void exit_at_once(int status, std::string_view message);

} // namespace searchlight::interruptions
