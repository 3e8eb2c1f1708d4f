// The places of a graph, with marks drawn along its links.
#pragma once

#include "app/views/common/graph_positions.hpp"
#include "solvers/kit/shortest_ways.hpp"

namespace searchlight::ui {

// How a graph shrinks to the places that matter.
struct Collapse {
    // A shortest way between two kept places that passes no other.
    struct Link {
        Place from = nowhere;
        Place to = nowhere;
        int length = 0;
    };
    // Where a dropped place moves to, as a share of the way along a link. The link is empty if none passes the place.
    struct Target {
        Link link;
        float along = 0;
        bool kept = false;
    };

    std::vector<Link> links;
    std::vector<Target> targets; // by place

    // More links than this would be a tangle; the places then stay where they are.
    [[nodiscard]] bool legible() const { return links.size() <= 160; }
};

class GraphView {
public:
    // A place on screen.
    struct Spot {
        Vec at;
        float radius = 0;
        float collapsed = 0; // from 0 to 1 as the collapse takes it away
    };
    struct Options {
        const Collapse* collapse = nullptr;
        float collapsed = 0; // how many places, in their order, the collapse has dealt with; the next is on its way
        std::optional<float> time; // each path's label is drawn where it is at this time
    };

    // `place` is what a place is called: "valve".
    explicit GraphView(std::string_view place) : positions(place) {}

    void prepare(const Frame& frame);
    // The mouse zooms, pans and drags places. Until the layout is ready, it draws nothing and returns false.
    bool draw(const Frame& frame, const Canvas& canvas, const Marks& marks, const Options& options);

    // Where each place was last drawn.
    [[nodiscard]] const std::vector<Spot>& spots() const { return spots_; }
    [[nodiscard]] std::optional<Vec> locate(Place place) const {
        return drawn_ && place < spots_.size() ? std::optional(spots_[place].at) : std::nullopt;
    }
    [[nodiscard]] Place hovered() const { return hovered_; }
    [[nodiscard]] Vec to_position(Vec pixel) const;
    [[nodiscard]] Ways& ways() const { return *ways_; }
    void fit();
    void persist(const ViewStore& store);

    GraphPositions positions;

private:
    // The radius is that of the lightest place with a weight, in links.
    void place_spots(const Places& places, const Options& options, float least_radius);
    void paint(const Frame& frame, const Canvas& canvas, const Marks& marks, const Options& options) const;
    // About how many pixels a link is long.
    [[nodiscard]] float unit() const { return camera_.scale().y * std::sqrt(widening_); }

    Camera camera_;
    std::unique_ptr<Ways> ways_; // a cache
    std::uint64_t revision_ = 0; // the input's revision for which ways_ was made
    std::vector<Spot> spots_;
    float widening_ = 1; // widens the layout toward the shape of its area
    float heaviest_ = 0; // of the places' weights, as last drawn
    bool drawn_ = false;
    Place hovered_ = nowhere;
    Place held_ = nowhere;
};

// The colours of a place with weight, and of a faint path.
inline Colour place_colour() { return mix(theme().raised, theme().done, 0.3F); }
inline Colour faint(Colour colour) { return mix(theme().canvas, colour, theme().light ? 0.27F : 0.25F); }

} // namespace searchlight::ui
