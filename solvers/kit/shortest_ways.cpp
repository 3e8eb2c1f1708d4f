#include "solvers/kit/shortest_ways.hpp"

#include <algorithm>

#include "solvers/kit/flood.hpp"

namespace searchlight {

WaysFrom::WaysFrom(const Places& graph, Place source) : previous_(graph.count), distance_(graph.count, no_way) {
    distance_[source] = 0;
    Place reached = 1;
    flood_levels(source, [&](Place here, int distance, std::vector<Place>& next) {
        if (reached == graph.count) return; // a dense graph has millions of links
        for (const Place to : graph.links(here)) {
            if (distance_[to] != no_way) continue;
            distance_[to] = static_cast<std::uint16_t>(distance);
            previous_[to] = here;
            next.push_back(to);
            ++reached;
        }
    });
}

std::vector<Place> WaysFrom::way(Place to) const {
    std::vector<Place> places(distance_[to]);
    for (auto left = places.size(); left > 0; --left, to = previous_[to]) places[left - 1] = to;
    return places;
}

const WaysFrom& Ways::from(Place source) {
    constexpr std::size_t most_kept = 80;
    if (kept_.size() == most_kept && !kept_.contains(source)) kept_.clear();
    return kept_.try_emplace(source, graph_, source).first->second;
}

std::vector<Place> Ways::walk(const PathMark& path) {
    std::vector<Place> places{path.waypoints[0].place};
    for (const auto& [place, time, acts] : path.waypoints) {
        if (const Place here = places.back(); here != place && std::ranges::count(graph_.links(here), place) == 0) {
            if (from(here).distance(place) == no_way) break;
            std::ranges::copy(from(here).way(place), std::back_inserter(places));
        }
        places.resize(static_cast<std::size_t>(time) + 1, place);
    }
    return places;
}

} // namespace searchlight
