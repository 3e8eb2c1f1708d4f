#pragma once

#include "solvers/valves/cave.hpp"

namespace searchlight::valves {

// See Puzzle::resemblance.
int resemblance(const InputText& text);

Result<Cave> parse(const InputText& text, Warnings& warnings);

} // namespace searchlight::valves
