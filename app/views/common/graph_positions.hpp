// Where the valves are drawn. A valve keeps its position by name, so an edit or an undo moves nothing else.
#pragma once

#include <unordered_map>

#include "app/ui/view.hpp"
#include "solvers/kit/graph_layout.hpp"

namespace searchlight::valves {

class GraphPositions {
public:
    // Lays a new cave out on a worker, unless most of its valves have a position already.
    void prepare(const ui::Frame& frame, const CavePtr& cave);

    // By place; empty until the layout is ready.
    [[nodiscard]] const std::vector<ui::Vec>& points() const { return points_; }
    [[nodiscard]] ui::Rect bounds() const { return bounds_; }

    void move(Place place, ui::Vec to);
    // Keeps a position for a valve that is about to be added.
    void expect(const std::string& name, ui::Vec at) { known_[name] = at; }
    // Takes in the valves that were put outside the bounds.
    void fit();
    // Forgets every position, for a fresh layout.
    void forget();

    void save(ViewState& state) const;
    void restore(const ViewState& state);

private:
    bool recall();

    CavePtr cave_;
    Job<CaveLayout> layout_;
    std::unordered_map<std::string, ui::Vec> known_;
    std::vector<ui::Vec> points_;
    ui::Rect bounds_;
    bool framed_ = false;
    bool custom_ = false; // a fresh layout would not give these positions
};

} // namespace searchlight::valves
