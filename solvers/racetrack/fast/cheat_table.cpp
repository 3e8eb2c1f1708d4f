#include "solvers/racetrack/fast/cheat_table.hpp"

#include <array>
#include <bit>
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
static_assert(most_lanes <= Course::slack);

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

// Whether a pair saves anything is close to a coin toss, so the savings are packed together without a branch.
std::size_t pack_savings(const Course& course, Cell from, int length, int first_row, int last_row, int* savings) {
    const hn::CappedTag<std::int32_t, most_lanes> d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const auto spare = hn::Set(d, course.honest - course.before(from));
    const auto too_long = hn::Set(d, length + 1);
    const int width = course.map->width;
    const auto right_edge = hn::Set(d, width - from.x);
    std::size_t held = 0;
    for (int y = first_row; y <= last_row; ++y) {
        const int dy = std::abs(y - from.y);
        const std::int32_t* to_end = &course.to_end[static_cast<std::size_t>(y) * width];
        const int first = std::max(0, from.x - (length - dy));
        auto dx = hn::Iota(d, first - from.x);
        for (int x = first; x <= std::min(width - 1, from.x + (length - dy)); x += lanes) {
            const auto cost = hn::Add(hn::Abs(dx), hn::Set(d, dy));
            const auto saving = hn::Sub(hn::Sub(spare, cost), hn::LoadU(d, to_end + x));
            const auto in_reach = hn::And(hn::Lt(cost, too_long), hn::Lt(dx, right_edge));
            std::array<std::uint8_t, 8> mask{};
            hn::StoreMaskBits(d, hn::And(in_reach, hn::Gt(saving, hn::Zero(d))), mask.data());
            hn::StoreU(hn::TableLookupLanes(saving, hn::SetTableIndices(d, set_lanes[mask[0]].data())), d,
                       savings + held);
            held += std::popcount(mask[0]);
            dx = hn::Add(dx, hn::Set(d, lanes));
        }
    }
    return held;
}

} // namespace
} // namespace searchlight::racetrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace searchlight::racetrack {
namespace {

bool is_scanned(const Filter& filter, const Cheat& cheat) {
    return !filter.until || std::pair(cheat.from, cheat.to) <= *filter.until;
}

HWY_EXPORT(pack_savings);

// Adds savings to the histogram, and returns how many of them are within the filter's range.
std::uint32_t record(std::span<const int> savings, Survey& survey) {
    const int lowest = survey.filter.lowest;
    const int highest = survey.filter.highest;
    std::int64_t* histogram = survey.histogram.data();
    std::uint32_t within = 0;
    for (const int saving : savings) {
        ++histogram[saving];
        within += saving >= lowest && saving <= highest ? 1 : 0;
    }
    return within;
}

std::uint32_t record_start(const Course& course, Cell from, std::vector<int>& savings, Survey& survey) {
    const Filter& filter = survey.filter;
    std::uint32_t within = 0;
    if (filter.until && from == filter.until->first) {
        course.for_each_cheat(from, {filter.length, 1}, [&](const Cheat& cheat) {
            if (is_scanned(filter, cheat)) within += record({&cheat.saving, 1}, survey);
        });
        return within;
    }
    constexpr int rows_at_once = 64;
    savings.resize(rows_at_once * std::min(course.map->width, 2 * filter.length + 1) + Course::slack);
    const int last_row = std::min(course.map->height - 1, from.y + filter.length);
    for (int y = std::max(0, from.y - filter.length); y <= last_row; y += rows_at_once) {
        const std::size_t held = HWY_DYNAMIC_DISPATCH(pack_savings)(
            course, from, filter.length, y, std::min(last_row, y + rows_at_once - 1), savings.data());
        within += record({savings.data(), held}, survey);
    }
    return within;
}

// Visits the table's cheats with savings in a range, in reading order, until `visit` returns false.
template <class Visit>
bool revisit(const Course& course, const Survey& survey, int lowest, int highest, const Limits& limits, Visit visit) {
    Watchdog watchdog(limits);
    bool wanted = true;
    for (Place place = 0; wanted && place < survey.heat.size(); ++place) {
        if (survey.heat[place] == 0) continue;
        if (watchdog.expired(diamond_area(survey.filter.length))) return false;
        course.for_each_cheat(course.map->cell(place), {survey.filter.length, lowest}, [&](const Cheat& cheat) {
            if (cheat.saving <= highest && wanted && is_scanned(survey.filter, cheat)) wanted = visit(cheat);
        });
    }
    return true;
}

} // namespace

std::optional<Survey> Survey::take(const Course& course, const Filter& filter, const Limits& limits) {
    Survey survey{.filter = filter};
    survey.histogram.resize(course.honest_time().value_or(0) + 1);
    survey.heat.resize(course.map->track.size());
    std::vector<int> savings;
    Watchdog watchdog(limits);
    const std::size_t places = filter.until ? course.map->place(filter.until->first) + 1 : survey.heat.size();
    for (Place place = 0; place < places && course.has_route(); ++place) {
        if (course.from_start[place] >= course.honest) continue;
        if (watchdog.expired(diamond_area(filter.length))) return std::nullopt;
        const std::uint32_t heat = record_start(course, course.map->cell(place), savings, survey);
        survey.heat[place] = heat;
        survey.count += heat;
        survey.hottest = std::max(survey.hottest, heat);
    }
    while (survey.histogram.size() > 1 && survey.histogram.back() == 0) survey.histogram.pop_back();
    survey.histogram.shrink_to_fit();
    return survey;
}

std::optional<std::vector<Cheat>> Survey::page(const Course& course, std::int64_t first, int rows,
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
    const bool done = revisit(course, *this, lowest, highest, limits, [&](const Cheat& cheat) {
        const std::int64_t at = next_row[highest - cheat.saving]++;
        if (at < 0 || at >= std::ssize(cheats)) return true;
        cheats[at] = cheat;
        return --unfilled > 0;
    });
    if (!done) return std::nullopt;
    return cheats;
}

std::optional<std::int64_t> Survey::row_of(const Course& course, const Cheat& cheat, const Limits& limits) const {
    const int highest = std::min(filter.highest, greatest_saving());
    if (cheat.saving < filter.lowest || cheat.saving > highest) return std::nullopt;
    auto row = std::accumulate(histogram.begin() + cheat.saving + 1, histogram.begin() + highest + 1, std::int64_t{0});
    bool found = false;
    revisit(course, *this, cheat.saving, cheat.saving, limits, [&](const Cheat& other) {
        found = other == cheat;
        if (!found) ++row;
        return other.beats(cheat);
    });
    return found ? std::optional(row) : std::nullopt;
}

} // namespace searchlight::racetrack
#endif
