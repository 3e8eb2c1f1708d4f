// Shortest ways along the tunnels.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "solvers/valves/cave.hpp"

namespace searchlight::valves {

// A distance longer than any in a cave. The sum of two still fits 16 bits.
inline constexpr std::uint16_t no_way = 30'000;

// Breadth-first search along the tunnels. One object serves many sources.
class Flood {
public:
    explicit Flood(const Cave& cave) : cave_(cave), queue_(cave.size()) {}

    void from(Place source);
    [[nodiscard]] int distance(Place to) const { return distance_[to]; }
    // The valves after the source on a shortest way to one that it reaches.
    [[nodiscard]] std::vector<Place> way(Place to) const;

private:
    const Cave& cave_;
    std::vector<Place> queue_;
    std::vector<Place> previous_;
    std::vector<std::uint16_t> distance_;
};

// Shortest ways between any valves. It floods from a source when first asked, and keeps the latest floods.
class Ways {
public:
    explicit Ways(const Cave& cave) : cave_(cave) {}

    // Lasts until the next call.
    const Flood& from(Place source);

private:
    const Cave& cave_;
    std::map<Place, Flood> floods_;
};

} // namespace searchlight::valves
