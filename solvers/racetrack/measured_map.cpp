#include "solvers/racetrack/measured_map.hpp"

#include <fmt/format.h>

#include <cstring>

#include "solvers/engine/shared_results.hpp"
#include "solvers/kit/limit_poller.hpp"
#include "solvers/kit/threads.hpp"
#include "solvers/text/words.hpp"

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

// The distances along the track, by breadth-first search. Nothing if the limits expire first.
// On a large map the time goes to cache misses, and to branches that a maze makes unpredictable. So the search reads
// only a bit for each cell, and queues a neighbour without a branch: it is always written, but counted only if new.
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

std::vector<Cell> descend(const Map& map, const Distances& distances, Cell cell) {
    std::vector<Cell> route{cell};
    route.reserve(distances[map.place(cell)] + 1);
    for (int left = distances[map.place(cell)] - 1; left >= 0; --left) {
        cell = cell + *std::ranges::find_if(directions, [&](Cell move) {
                   return map.contains(cell + move) && distances[map.place(cell + move)] == left;
               });
        route.push_back(cell);
    }
    return route;
}

} // namespace

std::shared_ptr<const MeasuredMap> MeasuredMap::measure(const MapPtr& map, const Limits& limits) {
    return SharedResults::get<MeasuredMap>(map.get(), limits, [&]() -> std::shared_ptr<const MeasuredMap> {
        const std::array sources{map->start, map->end};
        std::array<std::optional<Distances>, 2> floods;
        for_each_on_threads(2, 16 * std::ssize(map->track), limits,
                            [&](int which) { floods[which] = distances_from(*map, sources[which], limits); });
        auto& [from_start, to_end] = floods;
        if (!from_start || !to_end) return nullptr;
        const int honest = (*from_start)[map->place(map->end)];
        return std::make_shared<const MeasuredMap>(map, std::move(*from_start), std::move(*to_end), honest);
    });
}

Verdict MeasuredMap::classify(Cell from, Cell to, const Rules& rules) const {
    using enum Verdict;
    if (!map->contains(from) || !map->contains(to)) return off_the_map;
    if (map->is_wall(from) || map->is_wall(to)) return in_a_wall;
    if (!has_route()) return no_route;
    if (!in_play(from) || !in_play(to)) return cut_off;
    if (from == to) return same_cell;
    if (manhattan(from, to) > rules.length) return too_long;
    return cheat(from, to).saving < rules.minimum ? too_little : counts;
}

std::string MeasuredMap::explain(Cell from, Cell to, const Rules& rules) const {
    using enum Verdict;
    const std::string pair = name(Cheat{from, to});
    switch (classify(from, to, rules)) {
        case off_the_map:
            return fmt::format("{} is off the {} map.", name(map->contains(from) ? to : from), map->summary());
        case in_a_wall:
            return fmt::format("{} is a wall, and a cheat must {} on track.", name(map->is_wall(from) ? from : to),
                               map->is_wall(from) ? "start" : "end");
        case no_route:
            return "S cannot reach E, so there is no honest time to beat.";
        case cut_off:
            return in_play(from) ? fmt::format("E cannot be reached from {}.", name(to))
                                 : fmt::format("{} cannot be reached from S.", name(from));
        case same_cell:
            return fmt::format("{} goes nowhere: a cheat moves at least one cell.", pair);
        case too_long:
            return fmt::format("{} takes {}, and a cheat may take only {}.", pair, counted(manhattan(from, to), "move"),
                               grouped(rules.length));
        case too_little:
            return fmt::format("{} {}: {}. The minimum saving is {}.", pair, describe_saving(cheat(from, to).saving),
                               sum(from, to), grouped(rules.minimum));
        case counts:
            break;
    }
    return fmt::format("Cheat {} saves {}: {}.", pair, grouped(cheat(from, to).saving), sum(from, to));
}

std::string MeasuredMap::sum(Cell from, Cell to) const {
    return fmt::format("{} honest - ({} from S + {} jumped + {} to E)", grouped(honest), grouped(before(from)),
                       grouped(manhattan(from, to)), grouped(after(to)));
}

std::optional<BestCheats> MeasuredMap::best_cheats(const Rules& rules, std::size_t most, const Limits& limits,
                                                   const std::function<bool(const Cheat&)>& wanted) const {
    BestCheats found;
    int to_beat = 0; // the least saving among the best so far, once there are enough of them
    const auto trim = [&] {
        std::ranges::sort(found.cheats, &Cheat::beats);
        found.cheats.resize(std::min(found.cheats.size(), most));
    };
    LimitPoller poller(limits);
    for (Place place = 0; place < map->count(); ++place) {
        if (poller.expired(diamond_area(rules.length))) return std::nullopt;
        for_each_cheat(map->cell(place), rules, [&](const Cheat& cheat) {
            ++found.total;
            if (cheat.saving > to_beat && (!wanted || wanted(cheat))) found.cheats.push_back(cheat);
            if (found.cheats.size() < 2 * most) return;
            trim();
            to_beat = found.cheats.back().saving;
        });
    }
    trim();
    return found;
}

std::vector<Cell> MeasuredMap::route_to(Cell cell) const {
    auto route = descend(*map, from_start, cell);
    std::ranges::reverse(route);
    return route;
}

std::vector<Cell> MeasuredMap::route_from(Cell cell) const { return descend(*map, to_end, cell); }

std::vector<Cell> MeasuredMap::jump(Cell from, Cell to) const {
    std::vector<Cell> cells{from};
    for (Cell at = from; at != to; cells.push_back(at)) {
        const Cell left = to - at;
        const Cell across = at + Cell(left.x > 0 ? 1 : -1, 0);
        const Cell down = at + Cell(0, left.y > 0 ? 1 : -1);
        if (left.x == 0 || left.y == 0) {
            at = left.x == 0 ? down : across;
        } else if (map->is_wall(across) != map->is_wall(down)) {
            at = map->is_wall(across) ? across : down;
        } else {
            at = std::abs(left.x) >= std::abs(left.y) ? across : down;
        }
    }
    return cells;
}

std::string describe_saving(std::int64_t saving) {
    if (saving == 0) return "saves nothing";
    return fmt::format("{} {}", saving > 0 ? "saves" : "loses", grouped(std::abs(saving)));
}

} // namespace searchlight::racetrack
