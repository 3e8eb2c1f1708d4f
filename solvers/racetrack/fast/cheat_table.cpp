#include "solvers/racetrack/fast/cheat_table.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>

#include "solvers/kit/limit_poller.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/racetrack/fast/cheat_table.cpp"
#include <hwy/foreach_target.h> // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace searchlight::racetrack::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int most_lanes = 8;
static_assert(most_lanes <= distances_slack);

// For each mask, its set lanes. Highway's own CompressStore copies such a table on every call under g++ 12.
constexpr auto set_lanes = [] {
    std::array<std::array<std::int32_t, most_lanes>, 1 << most_lanes> table{};
    for (std::size_t mask = 0; mask < table.size(); ++mask) {
        for (int lane = 0, found = 0; lane < most_lanes; ++lane) {
            if ((mask >> lane & 1) != 0) table[mask][found++] = lane;
        }
    }
    return table;
}();

// Adds savings to the histogram, and returns how many of them are within the filter's range.
std::uint32_t record(std::span<const int> savings, CheatTable& table) {
    const int lowest = table.filter.lowest;
    const int highest = table.filter.highest;
    std::int64_t* histogram = table.histogram.data();
    std::uint32_t in_range = 0;
    for (const int saving : savings) {
        ++histogram[saving];
        in_range += saving >= lowest && saving <= highest ? 1 : 0;
    }
    return in_range;
}

// Records the cheats from one start. Whether a pair saves anything is hard to predict, so the savings are first packed
// together without a branch.
std::uint32_t record_start(const MeasuredMap& measured, Cell from, CheatTable& table) {
    const hn::CappedTag<std::int32_t, most_lanes> d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const Grid grid = *measured.map;
    const CheatFilter filter = table.filter;
    const Cell until = filter.until && filter.until->first == from ? filter.until->second : Cell(0, grid.height);
    const int spare = measured.honest - measured.before(from);
    std::array<int, 2 * max_side + most_lanes> savings;
    std::size_t held = 0;
    std::uint32_t in_range = 0;
    const auto [top, bottom] = within(from.y, filter.length, std::min(grid.height, until.y + 1));
    for (int y = top; y <= bottom; ++y) {
        const int dy = std::abs(y - from.y);
        const auto [first, last] = within(from.x, filter.length - dy, y == until.y ? until.x + 1 : grid.width);
        const std::int32_t* to_end = &measured.to_end[grid.place({0, y})];
        const auto too_far = hn::Set(d, last + 1 - from.x);
        auto dx = hn::Iota(d, first - from.x);
        for (int x = first; x <= last; x += lanes) {
            const auto saving = hn::Sub(hn::Sub(hn::Set(d, spare - dy), hn::Abs(dx)), hn::LoadU(d, to_end + x));
            std::array<std::uint8_t, 8> mask{};
            hn::StoreMaskBits(d, hn::And(hn::Lt(dx, too_far), hn::Gt(saving, hn::Zero(d))), mask.data());
            hn::StoreU(hn::TableLookupLanes(saving, hn::SetTableIndices(d, set_lanes[mask[0]].data())), d,
                       &savings[held]);
            held += std::popcount(mask[0]);
            dx = hn::Add(dx, hn::Set(d, lanes));
        }
        if (held > max_side || y == bottom) in_range += record({savings.data(), std::exchange(held, 0)}, table);
    }
    return in_range;
}

} // namespace
} // namespace searchlight::racetrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace searchlight::racetrack {
namespace {

HWY_EXPORT(record_start);

// Visits the table's cheats with savings in a range, in reading order, until `visit` returns false.
template <class Visit>
bool revisit(const MeasuredMap& measured, const CheatTable& table, int lowest, int highest, const Limits& limits,
             Visit visit) {
    LimitPoller poller(limits);
    bool wanted = true;
    for (Place place = 0; wanted && place < table.heat.size(); ++place) {
        if (table.heat[place] == 0) continue;
        if (poller.expired(diamond_area(table.filter.length))) return false;
        measured.for_each_cheat(measured.map->cell(place), {table.filter.length, lowest}, [&](const Cheat& cheat) {
            const bool scanned = !table.filter.until || std::pair(cheat.from, cheat.to) <= *table.filter.until;
            if (cheat.saving <= highest && wanted && scanned) wanted = visit(cheat);
        });
    }
    return true;
}

} // namespace

std::optional<CheatTable> CheatTable::build(const MeasuredMap& measured, const CheatFilter& filter,
                                            const Limits& limits) {
    CheatTable table{.filter = filter};
    table.histogram.resize(measured.honest_time().value_or(0) + 1);
    table.heat.resize(measured.map->track.size());
    LimitPoller poller(limits);
    const std::size_t places = filter.until ? measured.map->place(filter.until->first) + 1 : table.heat.size();
    for (Place place = 0; place < places && measured.has_route(); ++place) {
        if (measured.from_start[place] >= measured.honest) continue;
        if (poller.expired(diamond_area(filter.length))) return std::nullopt;
        const std::uint32_t heat = HWY_DYNAMIC_DISPATCH(record_start)(measured, measured.map->cell(place), table);
        table.heat[place] = heat;
        table.count += heat;
        table.hottest = std::max(table.hottest, heat);
    }
    while (table.histogram.size() > 1 && table.histogram.back() == 0) table.histogram.pop_back();
    table.histogram.shrink_to_fit();
    return table;
}

std::optional<std::vector<Cheat>> CheatTable::page(const MeasuredMap& measured, std::int64_t first, int rows,
                                                   const Limits& limits) const {
    std::vector<Cheat> cheats(std::clamp<std::int64_t>(count - first, 0, rows));
    if (cheats.empty()) return cheats;
    // The histogram tells which savings the page holds, and at which row each begins.
    int highest = std::min(filter.highest, greatest_saving());
    std::int64_t row = -first;
    while (row + histogram[highest] <= 0) row += histogram[highest--];
    std::vector<std::int64_t> next_row;
    for (int saving = highest; row < std::ssize(cheats); --saving) {
        next_row.push_back(row);
        row += histogram[saving];
    }
    const int lowest = highest + 1 - static_cast<int>(next_row.size());
    std::size_t unfilled = cheats.size();
    const bool done = revisit(measured, *this, lowest, highest, limits, [&](const Cheat& cheat) {
        const std::int64_t at = next_row[highest - cheat.saving]++;
        if (at < 0 || at >= std::ssize(cheats)) return true;
        cheats[at] = cheat;
        return --unfilled > 0;
    });
    if (!done) return std::nullopt;
    return cheats;
}

std::optional<std::vector<Cheat>> CheatTable::best_of_each_area(const MeasuredMap& measured, int areas,
                                                                const Limits& limits) const {
    const int side = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(measured.map->count()) / areas)));
    const int across = measured.map->width / side + 1;
    std::vector<Tally> tallies(static_cast<std::size_t>(across) * (measured.map->height / side + 1));
    const bool done = revisit(measured, *this, filter.lowest, filter.highest, limits, [&](const Cheat& cheat) {
        tallies[cheat.from.y / side * across + cheat.from.x / side].consider(cheat);
        return true;
    });
    if (!done) return std::nullopt;
    std::vector<Cheat> cheats;
    for (const Tally& tally : tallies) {
        if (tally.best) cheats.push_back(*tally.best);
    }
    std::ranges::sort(cheats, &Cheat::beats);
    return cheats;
}

std::optional<std::int64_t> CheatTable::row_of(const MeasuredMap& measured, const Cheat& cheat,
                                               const Limits& limits) const {
    const int highest = std::min(filter.highest, greatest_saving());
    if (cheat.saving < filter.lowest || cheat.saving > highest) return std::nullopt;
    auto row = std::accumulate(histogram.begin() + cheat.saving + 1, histogram.begin() + highest + 1, std::int64_t{0});
    bool found = false;
    revisit(measured, *this, cheat.saving, cheat.saving, limits, [&](const Cheat& other) {
        found = other == cheat;
        if (!found) ++row;
        return other.beats(cheat);
    });
    return found ? std::optional(row) : std::nullopt;
}

} // namespace searchlight::racetrack
#endif
