// A start can spend honest - minimum - from_start moves on the cheat and the way on to E. Neighbouring starts have
// neighbouring ends at each offset of the diamond, so one comparison of vectors tries an offset for all of them.
// Starts are skipped when no tile within their reach is near enough to E, which in a maze is most of them.
#include <array>
#include <atomic>
#include <concepts>
#include <limits>
#include <memory>
#include <mutex>

#include "solvers/kit/limit_poller.hpp"
#include "solvers/kit/threads.hpp"
#include "solvers/racetrack/fast/solve.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/racetrack/fast/sweep.cpp"
#include <hwy/foreach_target.h> // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace searchlight::racetrack::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int tile = 32;   // cells along a side; no vector is wider
constexpr int margin = 32; // of wall at each end of a row

int tiles_for(int cells) { return (cells + tile - 1) / tile; }

template <class T>
using Tag = hn::CappedTag<T, tile>;
template <class T>
using Lanes = std::array<T, tile>;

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

// A map laid out for vectors of T, and cut into tiles that can be counted in any order.
template <class T>
class Sweep {
public:
    Sweep(const MeasuredMap& measured, const Limits& limits) : measured_(measured), limits_(limits) {
        std::fill_n(row(-1) - margin, stride_, static_cast<T>(measured.honest));
        // Each thread is the first to touch its rows, since that takes as long as the copying.
        for_each_on_threads(tiles_.height, 4 * std::ssize(map_.track), limits, [this](int band) {
            for (int y = band * tile; y < std::min((band + 1) * tile, map_.height); ++y) copy_row(y);
        });
    }

    [[nodiscard]] std::vector<Solution> solve(std::span<const Rules> questions) const {
        std::vector<Solution> solutions;
        for (const Rules& rules : questions) solutions.push_back(solve(rules));
        return solutions;
    }

private:
    // Rows off the map are all wall.
    [[nodiscard]] T* row(int y) const {
        return &ends_[(y < 0 || y >= map_.height ? map_.height : y) * stride_ + margin];
    }

    void copy_row(int y) {
        const hn::CappedTag<std::int32_t, distances_slack> d;
        const int honest = measured_.honest;
        const std::int32_t* to_end = &measured_.to_end[map_.place({0, y})];
        T* ends = row(y);
        std::fill_n(ends - margin, stride_, static_cast<T>(honest));
        for (int left = 0; left < map_.width; left += tile) {
            int& nearest = nearest_[tiles_.place({left / tile, y / tile})];
            auto least = hn::Set(d, nearest);
            for (int x = left, right = std::min(left + tile, map_.width); x < right;
                 x += static_cast<int>(hn::Lanes(d))) {
                const auto away =
                    hn::IfThenElse(hn::FirstN(d, right - x), hn::LoadU(d, to_end + x), hn::Set(d, unreached));
                least = hn::Min(least, away);
                if constexpr (std::same_as<T, std::int32_t>) {
                    hn::StoreU(hn::Min(away, hn::Set(d, honest)), d, ends + x);
                } else {
                    const hn::Rebind<T, decltype(d)> narrow;
                    hn::StoreU(hn::DemoteTo(narrow, hn::Min(away, hn::Set(d, honest))), narrow, ends + x);
                }
            }
            nearest = hn::GetLane(hn::MinOfLanes(d, least));
        }
    }

    [[nodiscard]] Solution solve(const Rules& rules) const {
        std::atomic<Place> next = 0;
        std::atomic<bool> whole = true;
        std::mutex merging;
        Tally tally;
        run_on_threads(std::ssize(map_.track) * diamond_area(rules.length), limits_, [&] {
            LimitPoller poller(limits_);
            Tally own;
            for (Place place = next++; whole && place < tiles_.count(); place = next++) {
                if (!count_tile(tiles_.cell(place), rules, poller, own)) whole = false;
            }
            const std::scoped_lock lock(merging);
            tally.count += own.count;
            if (own.best) tally.consider(*own.best);
        });
        if (tally.best) tally.best = measured_.best_from(tally.best->from, {rules.length, tally.best->saving});
        return solution(measured_.honest, tally, whole);
    }

    // No cheat from the tile gets to E in fewer moves than this.
    [[nodiscard]] int cheapest_finish(Cell at, int reach) const {
        const auto [top, bottom] = within(at.y, tiles_for(reach), tiles_.height);
        const auto [left, right] = within(at.x, tiles_for(reach), tiles_.width);
        const auto gap = [](int tiles) { return std::max(0, (std::abs(tiles) - 1) * tile + 1); };
        int cheapest = unreached;
        for (int y = top; y <= bottom; ++y) {
            for (int x = left; x <= right; ++x) {
                const int length = gap(x - at.x) + gap(y - at.y);
                if (length <= reach) cheapest = std::min(cheapest, length + nearest_[tiles_.place({x, y})]);
            }
        }
        return cheapest;
    }

    // Adds the cheats that start in a tile; false if the limits expired first. Of the best cheat it finds only the
    // start and the saving.
    bool count_tile(Cell at, const Rules& rules, LimitPoller& poller, Tally& tally) const {
        if (poller.expired(tile * tile + diamond_area(tiles_for(rules.length)))) return false;
        const int cheapest = cheapest_finish(at, rules.length);
        const int lanes = static_cast<int>(hn::Lanes(Tag<T>()));
        const int right = std::min((at.x + 1) * tile, map_.width);
        const int bottom = std::min((at.y + 1) * tile, map_.height);
        for (int y = at.y * tile; y < bottom; ++y) {
            for (int x = at.x * tile; x < right; x += lanes) {
                const std::int32_t* before = &measured_.from_start[map_.place({x, y})];
                Lanes<T> budgets{};
                int greatest = 0;
                for (int lane = 0; lane < std::min(lanes, right - x); ++lane) {
                    const int budget = std::max(0, measured_.honest - rules.minimum - before[lane] + 1);
                    budgets[lane] = static_cast<T>(budget);
                    greatest = std::max(greatest, budget);
                }
                if (greatest <= cheapest) continue;
                if (poller.expired(diamond_area(rules.length))) return false;
                count_starts({x, y}, budgets, rules, tally);
            }
        }
        return true;
    }

    // A cheat counts if its length plus its end's distance to E is less than its start's budget.
    void count_starts(Cell first, const Lanes<T>& budgets, const Rules& rules, Tally& tally) const {
        const Tag<T> d;
        const int lanes = static_cast<int>(hn::Lanes(d));
        const auto budget = hn::LoadU(d, budgets.data());
        auto counts = hn::Zero(d);
        auto spare = hn::Zero(d);
        Lanes<T> stored;
        int tried = 0;
        const int rows = std::min(rules.length, std::max<int>(first.y, map_.height - 1 - first.y));
        for (int dy = 0; dy <= rows; ++dy) {
            const T* upper = row(first.y - dy) + first.x;
            const T* lower = row(dy == 0 ? -1 : first.y + dy) + first.x;
            const int left = std::min(rules.length - dy, first.x + lanes - 1);
            const int right = std::min(rules.length - dy, map_.width - 1 - first.x);
            try_ends(upper - left, lower - left, left, hn::Sub(budget, hn::Set(d, static_cast<T>(dy + left))),
                     hn::Set(d, T{1}), counts, spare);
            try_ends(upper, lower, right + 1, hn::Sub(budget, hn::Set(d, static_cast<T>(dy))), hn::Set(d, T{-1}),
                     counts, spare);
            tried += 2 * (left + right + 1);
            if (tried > std::numeric_limits<std::int16_t>::max() / 2 || dy == rows) {
                hn::StoreU(counts, d, stored.data());
                for (int lane = 0; lane < lanes; ++lane) tally.count += stored[lane];
                counts = hn::Zero(d);
                tried = 0;
            }
        }
        const int to_tie = tally.best ? tally.best->saving - rules.minimum : 0;
        if (hn::AllFalse(d, hn::Gt(spare, hn::Set(d, static_cast<T>(to_tie))))) return;
        hn::StoreU(spare, d, stored.data());
        for (int lane = 0; lane < lanes; ++lane) {
            if (stored[lane] > to_tie) tally.consider({first + Cell(lane, 0), {}, stored[lane] - 1 + rules.minimum});
        }
    }

    const MeasuredMap& measured_;
    const Limits& limits_;
    const Map& map_ = *measured_.map;
    const Grid tiles_{tiles_for(map_.width), tiles_for(map_.height)};
    const std::size_t stride_ = map_.width + 2 * margin;
    // The distances to E, capped at the honest time.
    std::unique_ptr<T[]> ends_ = std::make_unique_for_overwrite<T[]>(stride_ * (map_.height + 1));
    std::vector<int> nearest_ = std::vector<int>(tiles_.count(), unreached); // by tile: the least distance to E
};

std::vector<Solution> sweep(const MeasuredMap& measured, std::span<const Rules> questions, const Limits& limits) {
    // The lowest number in a lane is 0 minus the longest cheat and the longest way on to E, and that must fit.
    return measured.honest + max_cheat_length <= std::numeric_limits<std::int16_t>::max()
               ? Sweep<std::int16_t>(measured, limits).solve(questions)
               : Sweep<std::int32_t>(measured, limits).solve(questions);
}

} // namespace
} // namespace searchlight::racetrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace searchlight::racetrack {

HWY_EXPORT(sweep);

std::vector<Solution> solve_by_sweep(const MeasuredMap& measured, std::span<const Rules> questions,
                                     const Limits& limits) {
    return HWY_DYNAMIC_DISPATCH(sweep)(measured, questions, limits);
}

} // namespace searchlight::racetrack
#endif
