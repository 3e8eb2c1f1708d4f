#include "app/views/racetrack/shading.hpp"

#include <algorithm>
#include <span>

namespace searchlight::racetrack {

using namespace ui;

namespace {

void mark_route(const Map& map, std::span<const Cell> route, RoutePart part, std::vector<std::uint8_t>& marks) {
    const auto link = [&](std::size_t from, std::size_t to) {
        return to < route.size() ? 1 << (std::ranges::find(directions, route[to] - route[from]) - directions.begin())
                                 : 0;
    };
    for (std::size_t i = 0; i < route.size(); ++i) {
        std::uint8_t& mark = marks[map.place(route[i])];
        const int driven_before = mark >> 4 > RoutePart::skipped ? mark & 15 : 0;
        mark = part << 4 | driven_before | link(i, i - 1) | link(i, i + 1);
    }
}

void append(std::vector<Cell>& route, const std::vector<Cell>& onward) {
    route.insert(route.end(), onward.begin() + 1, onward.end());
}

} // namespace

ShadedMapPtr shade_map(const MapPtr& map, const Limits& limits) {
    const auto measured = MeasuredMap::measure(map, limits);
    if (!measured) return nullptr;
    const int from_start = Numbers{.values = measured->from_start, .none = unreached}.top();
    const int to_end = Numbers{.values = measured->to_end, .none = unreached}.top();
    return std::make_shared<const ShadedMap>(
        ShadedMap{.shared = measured,
                  .farthest_from_start = from_start,
                  .farthest_to_end = to_end,
                  .from_start = shade<int>(*map, map->track, measured->from_start, unreached, from_start),
                  .to_end = shade<int>(*map, map->track, measured->to_end, unreached, to_end)});
}

SavingsHistogramPtr count_savings(const ShadedMapPtr& shaded, const CheatFilter& filter, int bin_width,
                                  const std::stop_token& stop) {
    constexpr int most_bins = 120;
    auto table = CheatTable::build(shaded->measured, filter, {.cancel = stop});
    if (!table) return nullptr;
    // On a grid every saving is even, so bins of an odd width would alternate in height.
    if (bin_width == 0) bin_width = 2 * (table->greatest_saving() / (2 * most_bins) + 1);
    auto savings = std::make_shared<SavingsHistogram>(SavingsHistogram{shaded, std::move(*table), bin_width});
    const CheatTable& taken = savings->table;
    savings->bins.resize((taken.greatest_saving() + bin_width - 1) / bin_width);
    for (int saving = 1; saving <= taken.greatest_saving(); ++saving) {
        savings->bins[(saving - 1) / bin_width] += taken.histogram[saving];
    }
    if (!filter.until)
        savings->heat =
            shade<std::uint32_t>(*shaded->measured.map, shaded->measured.map->track, taken.heat, 0U, taken.hottest);
    return savings;
}

std::shared_ptr<const Jumps> choose_jumps(const SavingsHistogramPtr& savings, bool by_area,
                                          const std::stop_token& stop) {
    constexpr int most = 2000;
    constexpr int areas = 300;
    auto cheats = !by_area || savings->table.count <= most
                      ? savings->table.page(savings->shaded->measured, 0, most, {.cancel = stop})
                      : savings->table.best_of_each_area(savings->shaded->measured, areas, {.cancel = stop});
    if (!cheats) return nullptr;
    std::ranges::reverse(*cheats);
    return std::make_shared<const Jumps>(Jumps{savings, by_area, std::move(*cheats)});
}

HighlightPtr make_highlight(const ShadedMapPtr& shaded, const Cheat& cheat) {
    const MeasuredMap& measured = shaded->measured;
    const Map& map = *measured.map;
    const Cell from = cheat.from;
    const Cell to = cheat.to;
    auto highlight = std::make_shared<Highlight>(Highlight{shaded, cheat});

    // There may be several honest routes. This picks one that the cheater shares for as long as it can.
    const auto on_shortest = [&](Cell cell) { return measured.before(cell) + measured.after(cell) == measured.honest; };
    const Cell shared = on_shortest(from) ? from : on_shortest(to) ? to : map.start;
    highlight->honest = measured.route_to(shared);
    append(highlight->honest, measured.route_from(shared));

    std::vector<std::uint8_t> marks(map.track.size());
    const std::vector<Cell> onward = measured.route_from(to);
    highlight->cheater = measured.route_to(from);
    mark_route(map, highlight->honest, RoutePart::skipped, marks);
    mark_route(map, highlight->cheater, RoutePart::before, marks);
    mark_route(map, onward, RoutePart::after, marks);
    append(highlight->cheater, measured.jump(from, to));
    append(highlight->cheater, onward);
    highlight->route = std::make_shared<const CellBytes>(map.width, map.height, std::move(marks));
    return highlight;
}

} // namespace searchlight::racetrack
