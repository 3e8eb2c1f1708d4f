#include "app/views/racetrack/shading.hpp"

#include <algorithm>
#include <span>

namespace searchlight::racetrack {
namespace {

int farthest(const Distances& distances) {
    int most = 0;
    for (const int distance : distances) most = std::max(most, distance == unreached ? 0 : distance);
    return most;
}

// `blank` is the value of track that the ramp does not colour.
template <class Value>
LayerPtr shade(const Map& map, const std::vector<Value>& values, Value blank, Value greatest) {
    std::vector<std::uint8_t> shades(map.track.size(), wall_shade);
    for (std::size_t place = 0; place < shades.size(); ++place) {
        if (map.track[place] == 0) continue;
        shades[place] = values[place] == blank ? blank_shade : shade_of(values[place], greatest);
    }
    return std::make_shared<const Layer>(map.width, map.height, std::move(shades));
}

void mark_route(const Map& map, std::span<const Cell> route, Highlight::Stretch stretch,
                std::vector<std::uint8_t>& marks) {
    const auto link = [&](std::size_t from, std::size_t to) {
        return to < route.size() ? 1 << (std::ranges::find(moves, route[to] - route[from]) - moves.begin()) : 0;
    };
    for (std::size_t i = 0; i < route.size(); ++i) {
        std::uint8_t& mark = marks[map.place(route[i])];
        const int driven_before = mark >> 4 > Highlight::skipped ? mark & 15 : 0;
        mark = stretch << 4 | driven_before | link(i, i - 1) | link(i, i + 1);
    }
}

void append(std::vector<Cell>& route, const std::vector<Cell>& onward) {
    route.insert(route.end(), onward.begin() + 1, onward.end());
}

} // namespace

int shade_of(std::int64_t value, std::int64_t greatest) {
    return first_shade + static_cast<int>(static_cast<float>(value) * (last_shade - first_shade) /
                                          static_cast<float>(std::max<std::int64_t>(greatest, 1)));
}

ShadedMapPtr shade_map(const MapPtr& map, const std::stop_token& stop) {
    const auto measured = MeasuredMap::measure(map, {.cancel = stop});
    if (!measured) return nullptr;
    auto shaded = std::make_shared<ShadedMap>(ShadedMap{measured});
    shaded->farthest_from_start = farthest(measured->from_start);
    shaded->from_start = shade(*map, measured->from_start, unreached, shaded->farthest_from_start);
    shaded->to_end = shade(*map, measured->to_end, unreached, farthest(measured->to_end));

    return shaded;
}

SavingsHistogramPtr count_savings(const ShadedMapPtr& shaded, const CheatFilter& filter, int bin_width,
                                  const std::stop_token& stop) {
    constexpr int most_bins = 120;
    auto table = CheatTable::take(shaded->measured, filter, {.cancel = stop});
    if (!table) return nullptr;
    // On a grid every saving is even, so bins of an odd width would alternate in height.
    if (bin_width == 0) bin_width = 2 * (table->greatest_saving() / (2 * most_bins) + 1);
    auto savings = std::make_shared<SavingsHistogram>(SavingsHistogram{shaded, std::move(*table), bin_width});
    const CheatTable& taken = savings->table;
    savings->bins.resize((taken.greatest_saving() + bin_width - 1) / bin_width);
    for (int saving = 1; saving <= taken.greatest_saving(); ++saving) {
        savings->bins[(saving - 1) / bin_width] += taken.histogram[saving];
    }
    if (!filter.until) savings->heat = shade(*shaded->measured.map, taken.heat, 0U, taken.hottest);
    return savings;
}

HighlightPtr make_highlight(const ShadedMapPtr& shaded, Cell from, Cell to) {
    const MeasuredMap& measured = shaded->measured;
    const Map& map = *measured.map;
    auto highlight = std::make_shared<Highlight>();
    highlight->shaded = shaded;
    highlight->cheat = measured.cheat(from, to);

    // Of the honest routes, one that the cheater shares for as long as it can.
    const auto on_shortest = [&](Cell cell) { return measured.before(cell) + measured.after(cell) == measured.honest; };
    const Cell shared = on_shortest(from) ? from : on_shortest(to) ? to : map.start;
    highlight->honest = measured.route_to(shared);
    append(highlight->honest, measured.route_from(shared));

    std::vector<std::uint8_t> marks(map.track.size());
    const std::vector<Cell> onward = measured.route_from(to);
    highlight->cheater = measured.route_to(from);
    mark_route(map, highlight->honest, Highlight::skipped, marks);
    mark_route(map, highlight->cheater, Highlight::before, marks);
    mark_route(map, onward, Highlight::after, marks);
    append(highlight->cheater, measured.jump(from, to));
    append(highlight->cheater, onward);
    highlight->route = std::make_shared<const Layer>(map.width, map.height, std::move(marks));
    return highlight;
}

} // namespace searchlight::racetrack
