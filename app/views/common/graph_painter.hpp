#pragma once

#include "app/views/common/graph_view.hpp"

namespace searchlight::valves {

struct GraphPicture {
    const ViewModel& model;
    const ui::Canvas& canvas;
    const std::vector<Spot>& spots;
    const CollapsedCave* outline; // may be null
    float unit;                   // about how many pixels a tunnel is long
    float collapsed;
    Place hovered;
};

void paint_graph(const GraphPicture& picture);

// What the colours and shapes of that picture mean.
ui::Legend graph_legend(const ViewModel& model);

} // namespace searchlight::valves
