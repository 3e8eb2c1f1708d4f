#include "solvers/racetrack/measured_map.hpp"

#include <fmt/format.h>

#include "solvers/engine/shared_results.hpp"
#include "solvers/kit/threads.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {
namespace {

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

Verdict::Kind MeasuredMap::classify(Cell from, Cell to, const Rules& rules) const {
    using enum Verdict::Kind;
    if (!map->contains(from) || !map->contains(to)) return off_the_map;
    if (map->is_wall(from) || map->is_wall(to)) return in_a_wall;
    if (!has_route()) return no_route;
    if (!in_play(from) || !in_play(to)) return cut_off;
    if (from == to) return same_cell;
    if (manhattan(from, to) > rules.length) return too_long;
    return cheat(from, to).saving < rules.minimum ? too_little : counts;
}

Verdict MeasuredMap::verdict(Cell from, Cell to, const Rules& rules) const {
    using enum Verdict::Kind;
    const Verdict::Kind kind = classify(from, to, rules);
    const std::string pair = name(Cheat{from, to});
    switch (kind) {
        case off_the_map:
            return {kind, fmt::format("{} is off the {} map.", name(map->contains(from) ? to : from), map->summary())};
        case in_a_wall:
            return {kind, fmt::format("{} is a wall, and a cheat must {} on track.",
                                      name(map->is_wall(from) ? from : to), map->is_wall(from) ? "start" : "end")};
        case no_route:
            return {kind, "S cannot reach E, so there is no honest time to beat."};
        case cut_off:
            return {kind, in_play(from) ? fmt::format("E cannot be reached from {}.", name(to))
                                        : fmt::format("{} cannot be reached from S.", name(from))};
        case same_cell:
            return {kind, fmt::format("{} goes nowhere: a cheat moves at least one cell.", pair)};
        case too_long:
            return {kind, fmt::format("{} takes {}, and a cheat may take only {}.", pair,
                                      counted(manhattan(from, to), "move"), grouped(rules.length))};
        case too_little:
            return {kind, fmt::format("{} {}: {}. The minimum saving is {}.", pair,
                                      describe_saving(cheat(from, to).saving), sum(from, to), grouped(rules.minimum))};
        case counts:
            break;
    }
    return {kind, fmt::format("Cheat {} saves {}: {}.", pair, grouped(cheat(from, to).saving), sum(from, to))};
}

std::string MeasuredMap::sum(Cell from, Cell to) const {
    return fmt::format("{} honest - ({} from S + {} jumped + {} to E)", grouped(honest), grouped(before(from)),
                       grouped(manhattan(from, to)), grouped(after(to)));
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
