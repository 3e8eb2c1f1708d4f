// Shortest ways along the links of a graph.
#pragma once

#include <map>
#include <vector>

#include "solvers/engine/marks.hpp"
#include "solvers/engine/places.hpp"

namespace searchlight {

// A distance longer than any in a graph. The sum of two still fits 16 bits.
inline constexpr std::uint16_t no_way = 30'000;

class WaysFrom {
public:
    WaysFrom(const Places& graph, Place source);

    [[nodiscard]] int distance(Place to) const { return distance_[to]; }
    // A shortest way to a place that can be reached, without the source.
    [[nodiscard]] std::vector<Place> way(Place to) const;

private:
    std::vector<Place> previous_;
    std::vector<std::uint16_t> distance_;
};

// Shortest ways between any two places. It searches from a source when first asked, and keeps the latest results.
class Ways {
public:
    explicit Ways(Places graph = {}) : graph_(std::move(graph)) {}

    // The reference is valid until the next call.
    const WaysFrom& from(Place source);
    // Where a path stands after each unit of time, as far as there is a way.
    std::vector<Place> walk(const PathMark& path);

private:
    Places graph_;
    std::map<Place, WaysFrom> kept_;
};

} // namespace searchlight
