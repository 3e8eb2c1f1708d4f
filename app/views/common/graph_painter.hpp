#pragma once

#include "app/views/common/graph_view.hpp"

namespace searchlight::valves {

struct GraphPicture {
    const Sight& sight;
    const ui::Canvas& canvas;
    const std::vector<Spot>& spots;
    const Outline* outline; // may be null
    float unit;             // about how many pixels a tunnel is long
    float collapsed;
    Place hovered;
};

void paint_graph(const GraphPicture& picture);

// What the colours and shapes of that picture mean.
ui::Legend graph_legend(const Sight& sight);

} // namespace searchlight::valves
