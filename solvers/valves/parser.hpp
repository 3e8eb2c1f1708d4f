#pragma once

#include "solvers/valves/cave.hpp"

namespace searchlight::valves {

// Whether a line is meant to describe a valve, however damaged.
bool looks_like_valve(const Line& line);

Result<Cave> parse_cave(const Text& text, Warnings& warnings);

} // namespace searchlight::valves
