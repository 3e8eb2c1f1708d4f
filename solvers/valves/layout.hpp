#pragma once

#include "solvers/valves/cave.hpp"

namespace searchlight::valves {

// Where to draw each valve: neighbours about one unit apart, the cave wider than tall and its corner at 0,0.
// The same tunnels give the same picture. It takes seconds for thousands of valves; any thread may call it.
std::vector<Point> lay_out(const Cave& cave);

} // namespace searchlight::valves
