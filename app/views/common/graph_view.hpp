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

class GraphView {
public:
    // `follow` collapses the cave when the search does.
    enum class Form { follow, tunnels, collapsed };

    // Frames the cave, and lets the mouse zoom, pan and drag valves. The outline may be null.
    void arrange(const ViewModel& model, const ui::Canvas& canvas, const CollapsedCave* outline);
    void paint(const ViewModel& model, const ui::Canvas& canvas, const CollapsedCave* outline) const;

    // By place, as last arranged.
    [[nodiscard]] const std::vector<Spot>& spots() const { return spots_; }
    [[nodiscard]] Place hovered() const { return hovered_; }
    [[nodiscard]] ui::Vec to_position(ui::Vec pixel) const;
    [[nodiscard]] bool morphing() const { return morphing_; }

    GraphPositions positions;
    ui::Camera camera;
    Form form = Form::follow;

private:
    void morph(const ViewModel& model, const CollapsedCave* outline);
    void place_spots(const ViewModel& model, const CollapsedCave* outline);

    std::vector<Spot> spots_;
    float stretch_ = 1;   // widens the layout toward the shape of its area
    float collapsed_ = 0; // from 0 to 1, for the cave as a whole
    bool morphing_ = false;
    Place hovered_ = nowhere;
    Place held_ = nowhere;
};

} // namespace searchlight::valves
