#pragma once

#include <utility>
#include <vector>

#include "solvers/kit/graph_layout.hpp"

namespace searchlight {

using Edges = std::vector<std::pair<Place, Place>>;

// A connected part of a graph, laid out by itself.
struct Component {
    std::vector<Place> places;
    Edges edges;               // between indices into `places`
    std::vector<Point> points; // by that index
};

// Places each component so that distances on the page follow distances in the graph. The time is linear in nodes plus
// edges, whatever the shape.
std::vector<Component> lay_out_by_stress(Place size, const Edges& edges, const Limits& limits);

} // namespace searchlight
