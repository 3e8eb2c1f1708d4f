// The cave as a graph, with the plans on show drawn along its tunnels.
#pragma once

#include "app/views/common/graph_positions.hpp"
#include "app/views/valves/collapsed_cave.hpp"
#include "app/views/valves/view_model.hpp"

namespace searchlight::valves {

// A valve on screen.
struct Spot {
    ui::Vec at;
    float radius = 0;
    float fold = 0; // from 0 to 1 as the collapse takes it away
};

class Graph {
public:
    // `follow` collapses the cave when the search does.
    enum class Form { follow, tunnels, collapsed };

    // Frames the cave, and lets the mouse zoom, pan and drag valves. The outline may be null.
    void arrange(const Sight& sight, const ui::Canvas& canvas, const Outline* outline);
    void paint(const Sight& sight, const ui::Canvas& canvas, const Outline* outline) const;

    // By place, as last arranged.
    [[nodiscard]] const std::vector<Spot>& spots() const { return spots_; }
    [[nodiscard]] Place hovered() const { return hovered_; }
    [[nodiscard]] ui::Vec to_atlas(ui::Vec pixel) const;
    [[nodiscard]] bool morphing() const { return morphing_; }

    Atlas atlas;
    ui::Camera camera;
    Form form = Form::follow;

private:
    void morph(const Sight& sight, const Outline* outline);
    void place_spots(const Sight& sight, const Outline* outline);

    std::vector<Spot> spots_;
    float stretch_ = 1;   // widens the layout toward the shape of its area
    float collapsed_ = 0; // from 0 to 1, for the cave as a whole
    bool morphing_ = false;
    Place hovered_ = nowhere;
    Place held_ = nowhere;
};

} // namespace searchlight::valves
