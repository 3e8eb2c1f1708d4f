#pragma once

#include "solvers/engine/claims.hpp"

namespace searchlight::racetrack {

// Makes a `@cheat` event of each line that has four numbers, with any punctuation and perhaps a line number.
Result<PastedWork> read_pasted_list(const Text& text);

} // namespace searchlight::racetrack
