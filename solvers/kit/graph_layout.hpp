#pragma once

#include "solvers/valves/cave.hpp"

namespace searchlight::valves {

struct CaveLayout {
    std::vector<Point> points; // by place
    std::string warning;       // that Graphviz failed
};

// Where to draw each valve: neighbours about one unit apart, the cave wider than tall and its corner at 0,0. The same
// tunnels give the same picture, unless the limits expire and leave it rough. Any thread may call it.
CaveLayout lay_out(const Cave& cave, const Limits& limits = {});

} // namespace searchlight::valves
