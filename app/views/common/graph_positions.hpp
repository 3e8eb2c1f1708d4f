// Where the places of a graph are drawn. A place keeps its position by name, so an edit or an undo moves nothing else.
#pragma once

#include <unordered_map>

#include "app/ui/view.hpp"
#include "solvers/kit/graph_layout.hpp"

namespace searchlight::ui {

class GraphPositions {
public:
    explicit GraphPositions(std::string_view place) : prefix_(place) {}

    // Lays a new graph out on a worker, unless most of its places have a position already.
    void prepare(const Frame& frame);

    // By place; empty until the layout is ready.
    [[nodiscard]] const std::vector<Vec>& points() const { return points_; }
    [[nodiscard]] Rect bounds() const { return bounds_; }

    void move(Place place, Vec to);
    // Keeps a position for a place that is about to be added.
    void expect(const std::string& name, Vec at) { known_[name] = at; }
    // Fits the bounds to the places as they stand now.
    void fit();
    // Forgets every position, for a fresh layout.
    void forget();

    void persist(const ViewStore& store);

private:
    bool recall();

    std::string prefix_; // of the keys under which positions are stored
    Places places_;
    Job<std::vector<Point>> layout_;
    std::unordered_map<std::string, Vec> known_;
    std::vector<Vec> points_;
    Rect bounds_;
    bool framed_ = false;
    bool custom_ = false; // a fresh layout would not give these positions
};

} // namespace searchlight::ui
