#pragma once

#include <vector>

#include "solvers/engine/limits.hpp"
#include "solvers/engine/places.hpp"

namespace searchlight {

struct Point {
    float x = 0;
    float y = 0;
};

// Where to draw each place of a graph. Neighbours are about one unit apart, and the top left corner is at 0,0.
// The same links always give the same picture, but it is left rough if the limits expire.
std::vector<Point> lay_out(const Places& places, const Limits& limits = {});

} // namespace searchlight
