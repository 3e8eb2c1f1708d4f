#pragma once

#include <vector>

#include "solvers/engine/limits.hpp"
#include "solvers/engine/places.hpp"

namespace searchlight {

struct Point {
    float x = 0;
    float y = 0;
};

struct GraphLayout {
    std::vector<Point> points; // by place
    std::string warning;       // that Graphviz failed
};

// Where to draw each place of a graph: neighbours about one unit apart, the whole wider than tall and its corner at
// 0,0. The same links give the same picture, unless the limits expire and leave it rough. Any thread may call it.
GraphLayout lay_out(const Places& places, const Limits& limits = {});

} // namespace searchlight
