// On a large map the time goes to cache misses, and to branches that a maze makes unpredictable. So the search reads
// only a bit for each cell, and queues a neighbour without a branch: it is always written, but counted only if new.
#include "solvers/racetrack/distances.hpp"

#include <cstring>

#include "solvers/kit/limit_poller.hpp"

namespace searchlight::racetrack {
namespace {

// A bit for each place, the lowest first.
std::vector<std::uint8_t> track_bits(const Map& map) {
    std::vector<std::uint8_t> bits(map.track.size() / 8 + 1);
    for (std::size_t byte = 0; byte + 1 < bits.size(); ++byte) {
        std::uint64_t cells = 0;
        std::memcpy(&cells, &map.track[8 * byte], sizeof cells);
        bits[byte] = cells * 0x0102040810204080 >> 56; // gathers the low bit of each byte
    }
    for (std::size_t place = map.track.size() / 8 * 8; place < map.track.size(); ++place) {
        bits.back() |= map.track[place] << place % 8;
    }
    return bits;
}

} // namespace

std::optional<Distances> distances_from(const Map& map, Cell source, const Limits& limits) {
    Distances distances(map.track.size() + distances_slack, unreached);
    std::vector<std::uint8_t> unseen = track_bits(map);
    const auto take = [bits = unseen.data()](Place place) {
        const unsigned was = bits[place / 8] >> place % 8 & 1;
        bits[place / 8] ^= was << place % 8;
        return was;
    };
    const Grid grid = map; // a copy, which no store to the bits can change
    take(grid.place(source));
    std::vector<Cell> level{source};
    std::vector<Cell> next;
    LimitPoller poller(limits);
    for (std::size_t size = 1, distance = 0; size > 0; ++distance) {
        if (poller.expired(static_cast<std::int64_t>(size))) return std::nullopt;
        if (next.size() <= 4 * size) next.resize(8 * size);
        Cell* end = next.data();
        for (std::size_t i = 0; i < size; ++i) {
            constexpr std::size_t ahead = 12;
            __builtin_prefetch(&distances[grid.place(level[std::min(i + ahead, size - 1)])], 1);
            const Cell cell = level[i];
            const Place here = grid.place(cell);
            distances[here] = static_cast<std::int32_t>(distance);
            const auto reach = [&](bool on_map, Cell neighbour, Place place) {
                *end = neighbour;
                end += take(on_map ? place : here);
            };
            reach(cell.y > 0, {cell.x, cell.y - 1}, here - grid.width);
            reach(cell.y + 1 < grid.height, {cell.x, cell.y + 1}, here + grid.width);
            reach(cell.x > 0, {cell.x - 1, cell.y}, here - 1);
            reach(cell.x + 1 < grid.width, {cell.x + 1, cell.y}, here + 1);
        }
        size = end - next.data();
        level.swap(next);
    }
    return distances;
}

} // namespace searchlight::racetrack
