// A start can spend honest - minimum - from_start moves on the cheat and the way on to E. Neighbouring starts have
// neighbouring ends at each offset of the diamond, so one comparison of vectors tries an offset for all of them.
// Starts are skipped when no tile within their reach is near enough to E, which in a maze is most of them.
#include "solvers/racetrack/fast/sweep.hpp"

#include <array>
#include <limits>

#include "solvers/kit/threads.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/racetrack/fast/sweep.cpp"
#include <hwy/foreach_target.h> // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace searchlight::racetrack::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::CappedTag<T, Sweep::tile>;
template <class T>
using Lanes = std::array<T, Sweep::tile>;

template <class T>
std::int64_t add_up(hn::Vec<Tag<T>> counts) {
    Lanes<T> lanes;
    hn::StoreU(counts, Tag<T>(), lanes.data());
    std::int64_t sum = 0;
    for (std::size_t lane = 0; lane < hn::Lanes(Tag<T>()); ++lane) sum += lanes[lane];
    return sum;
}

// Tries `offsets` ends in each of two rows. The budget changes by `change` from one to the next.
template <class T, class V>
HWY_INLINE void try_ends(const T* upper, const T* lower, int offsets, V budget, V change, V& counts, V& spare) {
    const Tag<T> d;
    for (int i = 0; i < offsets; ++i) {
        const V a = hn::LoadU(d, upper + i);
        const V b = hn::LoadU(d, lower + i);
        counts = hn::Sub(counts, hn::Add(hn::VecFromMask(d, hn::Gt(budget, a)), hn::VecFromMask(d, hn::Gt(budget, b))));
        spare = hn::Max(spare, hn::Sub(budget, hn::Min(a, b)));
        budget = hn::Add(budget, change);
    }
}

// A cheat counts if its length plus its end's distance to E is less than its start's budget.
template <class T>
void count_starts(const Sweep& sweep, const T* ends, Cell first, const Lanes<T>& budgets, const Rules& rules,
                  Tally& tally) {
    const Tag<T> d;
    const Map& map = *sweep.measured.map;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const auto budget = hn::LoadU(d, budgets.data());
    auto counts = hn::Zero(d);
    auto spare = hn::Zero(d);
    int tried = 0;
    const int rows = std::min(rules.length, std::max<int>(first.y, map.height - 1 - first.y));
    for (int dy = 0; dy <= rows; ++dy) {
        const T* upper = ends + sweep.row(first.y - dy) + first.x;
        const T* lower = ends + sweep.row(dy == 0 ? -1 : first.y + dy) + first.x;
        const int left = std::min(rules.length - dy, first.x + lanes - 1);
        const int right = std::min(rules.length - dy, map.width - 1 - first.x);
        try_ends(upper - left, lower - left, left, hn::Sub(budget, hn::Set(d, static_cast<T>(dy + left))),
                 hn::Set(d, T{1}), counts, spare);
        try_ends(upper, lower, right + 1, hn::Sub(budget, hn::Set(d, static_cast<T>(dy))), hn::Set(d, T{-1}), counts,
                 spare);
        tried += 2 * (left + right + 1);
        if (tried > std::numeric_limits<std::int16_t>::max() / 2 || dy == rows) {
            tally.count += add_up<T>(counts);
            counts = hn::Zero(d);
            tried = 0;
        }
    }
    const int to_tie = tally.best ? tally.best->saving - rules.minimum : 0;
    if (hn::AllFalse(d, hn::Gt(spare, hn::Set(d, static_cast<T>(to_tie))))) return;
    Lanes<T> spares;
    hn::StoreU(spare, d, spares.data());
    for (int lane = 0; lane < lanes; ++lane) {
        if (spares[lane] > to_tie) tally.consider({first + Cell(lane, 0), {}, spares[lane] - 1 + rules.minimum});
    }
}

template <class T>
bool count_tile_as(const Sweep& sweep, const T* ends, Cell corner, int cheapest, const Rules& rules,
                   LimitPoller& poller, Tally& tally) {
    const MeasuredMap& measured = sweep.measured;
    const int lanes = static_cast<int>(hn::Lanes(Tag<T>()));
    const int right = std::min(corner.x + Sweep::tile, measured.map->width);
    const int bottom = std::min(corner.y + Sweep::tile, measured.map->height);
    for (int y = corner.y; y < bottom; ++y) {
        for (int x = corner.x; x < right; x += lanes) {
            const std::int32_t* before = &measured.from_start[measured.map->place({x, y})];
            Lanes<T> budgets{};
            int greatest = 0;
            for (int lane = 0; lane < std::min(lanes, right - x); ++lane) {
                const int budget = std::max(0, measured.honest - rules.minimum - before[lane] + 1);
                budgets[lane] = static_cast<T>(budget);
                greatest = std::max(greatest, budget);
            }
            if (greatest <= cheapest) continue;
            if (poller.expired(diamond_area(rules.length))) return false;
            count_starts(sweep, ends, {x, y}, budgets, rules, tally);
        }
    }
    return true;
}

bool count_in_tile(const Sweep& sweep, Cell corner, int cheapest, const Rules& rules, LimitPoller& poller,
                   Tally& tally) {
    return sweep.narrow ? count_tile_as(sweep, sweep.narrow.get(), corner, cheapest, rules, poller, tally)
                        : count_tile_as(sweep, sweep.wide.get(), corner, cheapest, rules, poller, tally);
}

} // namespace
} // namespace searchlight::racetrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace searchlight::racetrack {
namespace {

HWY_EXPORT(count_in_tile);

int tiles_for(int cells) { return (cells + Sweep::tile - 1) / Sweep::tile; }

template <class T>
void copy_distances(Sweep& sweep, std::unique_ptr<T[]>& ends, const Limits& limits) {
    const MeasuredMap& measured = sweep.measured;
    const Map& map = *measured.map;
    // Each thread is the first to touch its rows, since that takes as long as the copying.
    ends = std::make_unique_for_overwrite<T[]>(sweep.stride * (map.height + 1));
    const auto wall_row = [&](int y) {
        std::fill_n(&ends[y * sweep.stride], sweep.stride, static_cast<T>(measured.honest));
        return &ends[sweep.row(y)];
    };
    wall_row(map.height);
    for_each_on_threads(tiles_for(map.height), 4 * std::ssize(map.track), limits, [&](int band) {
        const int honest = measured.honest;
        for (int y = band * Sweep::tile; y < std::min((band + 1) * Sweep::tile, map.height); ++y) {
            const std::int32_t* to_end = &measured.to_end[map.place({0, y})];
            T* row = wall_row(y);
            for (int left = 0; left < map.width; left += Sweep::tile) {
                int& nearest = sweep.nearest[band * sweep.tiles_across + left / Sweep::tile];
                int least = nearest;
                for (int x = left, right = std::min(left + Sweep::tile, map.width); x < right; ++x) {
                    row[x] = static_cast<T>(std::min(to_end[x], honest));
                    least = std::min(least, to_end[x]);
                }
                nearest = least;
            }
        }
    });
}

// No cheat from the tile gets to E in fewer moves than this.
int cheapest_finish(const Sweep& sweep, Cell tile, int reach) {
    const int tiles_down = tiles_for(sweep.measured.map->height);
    const int around = tiles_for(reach);
    const auto gap = [](int tiles) { return std::max(0, (std::abs(tiles) - 1) * Sweep::tile + 1); };
    int cheapest = unreached;
    for (int y = std::max(0, tile.y - around); y <= std::min(tiles_down - 1, tile.y + around); ++y) {
        for (int x = std::max(0, tile.x - around); x <= std::min(sweep.tiles_across - 1, tile.x + around); ++x) {
            const int length = gap(x - tile.x) + gap(y - tile.y);
            if (length <= reach) cheapest = std::min(cheapest, length + sweep.nearest[y * sweep.tiles_across + x]);
        }
    }
    return cheapest;
}

} // namespace

Sweep::Sweep(const MeasuredMap& given, const Limits& limits)
    : measured(given),
      stride(measured.map->width + 2 * margin),
      tiles_across(tiles_for(measured.map->width)),
      nearest(static_cast<std::size_t>(tiles_across) * tiles_for(measured.map->height), unreached) {
    // The lowest number in a lane is 0 minus the longest cheat and the longest way on to E, and that must fit.
    if (measured.honest + max_cheat_length <= std::numeric_limits<std::int16_t>::max()) {
        copy_distances(*this, narrow, limits);
    } else {
        copy_distances(*this, wide, limits);
    }
}

bool Sweep::count_tile(int index, const Rules& rules, LimitPoller& poller, Tally& tally) const {
    const Cell at(index % tiles_across, index / tiles_across);
    if (poller.expired(tile * tile + diamond_area(tiles_for(rules.length)))) return false;
    const int cheapest = cheapest_finish(*this, at, rules.length);
    return HWY_DYNAMIC_DISPATCH(count_in_tile)(*this, Cell(at.x * tile, at.y * tile), cheapest, rules, poller, tally);
}

} // namespace searchlight::racetrack
#endif
