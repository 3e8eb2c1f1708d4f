#include "solvers/kit/shortest_ways.hpp"

namespace searchlight::valves {

void Flood::from(Place source) {
    distance_.assign(cave_.size(), no_way);
    previous_.resize(cave_.size());
    distance_[source] = 0;
    queue_[0] = source;
    for (Place head = 0, tail = 1; head < tail && tail < cave_.size(); ++head) {
        const Place here = queue_[head];
        for (const Place next : cave_[here].tunnels) {
            if (distance_[next] != no_way) continue;
            distance_[next] = static_cast<std::uint16_t>(distance_[here] + 1);
            previous_[next] = here;
            queue_[tail++] = next;
        }
    }
}

std::vector<Place> Flood::way(Place to) const {
    std::vector<Place> places(distance_[to]);
    for (auto left = places.size(); left > 0; --left, to = previous_[to]) places[left - 1] = to;
    return places;
}

const Flood& Ways::from(Place source) {
    constexpr std::size_t most_kept = max_flowing + 16;
    if (floods_.size() == most_kept && !floods_.contains(source)) floods_.clear();
    const auto [entry, fresh] = floods_.try_emplace(source, cave_);
    if (fresh) entry->second.from(source);
    return entry->second;
}

} // namespace searchlight::valves
