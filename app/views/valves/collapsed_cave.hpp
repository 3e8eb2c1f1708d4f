// The collapsed cave, as it is drawn.
#pragma once

#include <stop_token>

#include "solvers/valves/algorithms/state.hpp"

namespace searchlight::valves {

struct CollapsedCave {
    // A shortest way between two kept valves that passes no other.
    struct Link {
        Place from = nowhere;
        Place to = nowhere;
        int minutes = 0;
    };
    // Where a valve goes in the collapse: some way along a link, or nowhere if none needs it.
    struct Target {
        Link link;
        float along = 0;
        bool kept = false;
    };

    DistanceMatrix matrix; // the start, then the valves worth opening by falling rate
    std::vector<Link> links;
    std::vector<Target> targets; // by place

    // More links than this would be a tangle; the tunnels then stay as they are.
    [[nodiscard]] bool legible() const { return links.size() <= 160; }
};

CollapsedCave collapse_for_drawing(const Cave& cave, const Rules& rules, const std::stop_token& stop);

} // namespace searchlight::valves
