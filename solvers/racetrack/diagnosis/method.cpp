#include "solvers/racetrack/diagnosis/method.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <mutex>
#include <numeric>
#include <utility>

#include "solvers/kit/flood.hpp"
#include "solvers/kit/limit_poller.hpp"
#include "solvers/kit/threads.hpp"

namespace searchlight::racetrack {
namespace {

// All that any method asks about two different cells in play.
struct Pair {
    int shorter_side = 0;
    std::array<int, 3> lengths{}; // by Method::Way
    std::array<int, 4> skipped{}; // by Method::Skip
    bool from_start = false;
    bool to_end = false;

    bool operator==(const Pair&) const = default;
    [[nodiscard]] int length(const Method& method) const { return lengths[std::to_underlying(method.way)]; }
    [[nodiscard]] int reach(const Method& method) const { return length(method) - (method.square ? shorter_side : 0); }
    [[nodiscard]] int saving(const Method& method) const {
        const std::array charges{length(method), lengths[0], 0, 2};
        const int revisits = (method.start_revisited && from_start ? 2 : 0) + (method.end_revisited && to_end ? 2 : 0);
        return skipped[std::to_underlying(method.skip)] - charges[std::to_underlying(method.charge)] - revisits;
    }
    [[nodiscard]] bool is_tried(const Method& method) const {
        return !(method.straight_only && shorter_side > 0) && !(method.never_from_start && from_start) &&
               !(method.never_to_end && to_end);
    }
    [[nodiscard]] bool is_near(const Method& method) const {
        return method.exact_length ? reach(method) == method.rules.length : reach(method) <= method.rules.length;
    }
    [[nodiscard]] bool saves_enough(const Method& method) const {
        return method.exact_saving ? saving(method) == method.rules.minimum : saving(method) >= method.rules.minimum;
    }
    [[nodiscard]] bool counts(const Method& method) const {
        return is_tried(method) && is_near(method) && saves_enough(method);
    }
};

// Goes through the pairs that any of some methods may count.
class PairScan {
public:
    PairScan(const MeasuredMap& measured, std::span<const Method> methods, int least_saving)
        : measured_(measured),
          reach_(std::ranges::max(methods, {}, [](const Method& method) { return method.rules.length; }).rules.length),
          least_saving_(least_saving),
          square_(std::ranges::any_of(methods, &Method::square)),
          walls_only_(std::ranges::count(methods, Method::Way::walls_only, &Method::way) > 0),
          backwards_(std::ranges::count(methods, Method::Skip::either_direction, &Method::skip) > 0),
          walks_(walls_only_ ? measured.map->count() : 0, unreached),
          columns_(measured.map->width) {}

    [[nodiscard]] std::int64_t pairs_from_a_cell() const {
        return std::min<std::int64_t>(diamond_area(reach_), measured_.map->count());
    }

    template <class Visit>
    void from(Cell cell, const Visit& visit) {
        if (!measured_.in_play(cell)) return;
        const Map& map = *measured_.map;
        if (walls_only_) walk_through_walls(cell);
        std::array<bool, 4> walls{};
        std::ranges::transform(directions, walls.begin(), [&](Cell move) { return map.is_wall(cell + move); });
        const int before = measured_.before(cell);
        const int after = measured_.after(cell);
        const int detour = walls == std::array<bool, 4>{} ? unreached : 2;
        const auto [top, bottom] = within(cell.y, reach_, map.height);
        for (int y = top; y <= bottom; ++y) {
            const int down = std::abs(y - cell.y);
            const auto [first, last] = within(cell.x, square_ ? reach_ : reach_ - down, map.width);
            const bool wall_that_way = y != cell.y && walls[y < cell.y ? 0 : 1];
            const std::int32_t* from_start = &measured_.from_start[map.place({0, y})];
            const std::int32_t* to_end = &measured_.to_end[map.place({0, y})];
            // This loop has no branch, since the processor could not predict where the walls are.
            std::size_t count = 0;
            for (int x = first; x <= last; ++x) {
                columns_[count] = x;
                count += to_end[x] != unreached ? 1 : 0;
            }
            for (const int x : std::span(columns_).first(count)) {
                const int forward = measured_.honest - before - to_end[x];
                const int either = backwards_ ? std::max(forward, measured_.honest - from_start[x] - after) : forward;
                const int across = std::abs(x - cell.x);
                const int length = across + down;
                if (std::max({either, from_start[x] - before, after - to_end[x]}) < least_saving_ || length == 0)
                    continue;
                const bool wall_ahead = wall_that_way || (across > 0 && walls[x < cell.x ? 2 : 3]);
                visit(Cell(x, y), Pair{.shorter_side = std::min(across, down),
                                       .lengths = {length, length + (wall_ahead ? 0 : detour),
                                                   walls_only_ ? walks_[map.place({x, y})] : unreached},
                                       .skipped = {forward, from_start[x] - before, after - to_end[x], either},
                                       .from_start = before == 0,
                                       .to_end = to_end[x] == 0});
            }
        }
    }

private:
    void walk_through_walls(Cell from) {
        const Map& map = *measured_.map;
        for (const Cell cell : walked_) walks_[map.place(cell)] = unreached;
        walked_.assign(1, from);
        walks_[map.place(from)] = 0;
        flood_levels(from, [&](Cell cell, int length, std::vector<Cell>& next) {
            if (length > reach_ || (cell != from && map.is_track(cell))) return;
            for (const Cell move : directions) {
                if (!map.contains(cell + move) || walks_[map.place(cell + move)] != unreached) continue;
                walks_[map.place(cell + move)] = length;
                next.push_back(walked_.emplace_back(cell + move));
            }
        });
    }

    const MeasuredMap& measured_;
    int reach_;
    int least_saving_;
    bool square_;
    bool walls_only_;
    bool backwards_;
    Distances walks_;          // the shortest walks from the start in hand that cross only walls
    std::vector<Cell> walked_; // the cells that those reach
    std::vector<int> columns_; // of the row's cells in play
};

// Puts pairs into each method's bins, by their reach or their saving. Most pairs save far more than any minimum, and
// then differ in little else. So equal pairs are first counted in a hash table, and each kind is judged once.
class Bins {
public:
    Bins(std::span<const Method> methods, Varied varied, std::int64_t pairs)
        : methods_(methods),
          varied_(varied),
          gathered_(std::bit_ceil<std::size_t>(std::clamp<std::int64_t>(pairs / 512, 1, 1 << 16))) {
        for (const Method& method : methods) {
            counts_.emplace_back((varied == Varied::length ? method.rules.length : method.rules.minimum) + 1);
            ample_ = std::max(ample_, method.rules.minimum + 5);
        }
    }

    void add(Pair pair) {
        if (varied_ == Varied::minimum) return sort_in({pair, 1}); // every saving differs
        const int dearest = std::max(pair.lengths[0] + 2, pair.lengths[2] == unreached ? 0 : pair.lengths[2]);
        for (int& skipped : pair.skipped) skipped = std::clamp(skipped, 0, ample_ + dearest);
        std::uint64_t hash = pair.shorter_side;
        for (const int number : {pair.lengths[0], pair.lengths[1], pair.lengths[2], pair.skipped[0], pair.skipped[3]})
            hash = hash * 521 + number;
        Gathered& slot = gathered_[(hash * 0x9E3779B97F4A7C15 >> 40) & (gathered_.size() - 1)];
        if (slot.pair != pair) sort_in(std::exchange(slot, {pair}));
        ++slot.times;
    }

    Counts take() {
        for (const Gathered& slot : gathered_) sort_in(slot);
        return std::move(counts_);
    }

private:
    struct Gathered {
        Pair pair;
        std::int64_t times = 0;
    };

    void sort_in(const Gathered& gathered) {
        const auto& [pair, times] = gathered;
        for (std::size_t i = 0; i < methods_.size() && times > 0; ++i) {
            const Method& method = methods_[i];
            if (varied_ == Varied::length) {
                if (pair.reach(method) <= method.rules.length && pair.saves_enough(method) && pair.is_tried(method))
                    counts_[i][pair.reach(method)] += times;
            } else if (const int saving = pair.saving(method);
                       pair.is_near(method) && saving > 0 && pair.is_tried(method)) {
                if (saving <= method.rules.minimum || !method.exact_saving)
                    counts_[i][std::min(saving, method.rules.minimum)] += times;
            }
        }
    }

    std::span<const Method> methods_;
    Varied varied_;
    std::vector<Gathered> gathered_;
    Counts counts_;
    int ample_ = 0; // a saving above every minimum, even if both S and E are revisited
};

} // namespace

std::optional<Counts> count_with(std::span<const Method> methods, Varied varied, const MeasuredMap& measured,
                                 const Limits& limits) {
    const auto minimum_of = [](const Method& method) { return method.rules.minimum; };
    const int least_saving = varied == Varied::minimum ? 1 : minimum_of(std::ranges::min(methods, {}, minimum_of));
    const Map& map = *measured.map;
    const PairScan first_scan(measured, methods, least_saving);
    const std::int64_t pairs = map.count() * first_scan.pairs_from_a_cell();
    Counts total = Bins(methods, varied, 0).take();
    std::atomic<int> next_row = 0;
    std::atomic<bool> stopped = false;
    std::mutex merging;
    run_on_threads(pairs, limits, [&] {
        PairScan scan = first_scan;
        Bins bins(methods, varied, pairs);
        LimitPoller poller(limits);
        for (int y = next_row++; y < map.height && !stopped; y = next_row++) {
            for (int x = 0; x < map.width && !stopped; ++x) {
                scan.from({x, y}, [&](Cell /*to*/, const Pair& pair) { bins.add(pair); });
                if (poller.expired(scan.pairs_from_a_cell())) stopped = true;
            }
        }
        const Counts own = bins.take();
        const std::scoped_lock lock(merging);
        for (std::size_t i = 0; i < own.size(); ++i)
            std::ranges::transform(total[i], own[i], total[i].begin(), std::plus{});
    });
    if (stopped) return std::nullopt;
    for (std::size_t i = 0; i < methods.size(); ++i) {
        std::vector<std::int64_t>& bins = total[i];
        if (varied == Varied::length && !methods[i].exact_length)
            std::partial_sum(bins.begin(), bins.end(), bins.begin());
        if (varied == Varied::minimum && !methods[i].exact_saving)
            std::partial_sum(bins.rbegin(), bins.rend(), bins.rbegin());
    }
    return total;
}

std::optional<Difference> difference(const Method& method, const Rules& right, const MeasuredMap& measured,
                                     const Limits& limits) {
    const std::array both{method, Method{right}};
    PairScan scan(measured, both, std::min(method.rules.minimum, right.minimum));
    LimitPoller poller(limits);
    Difference found;
    for (Place place = 0; place < measured.map->count(); ++place) {
        if (poller.expired(scan.pairs_from_a_cell())) return std::nullopt;
        const Cell from = measured.map->cell(place);
        scan.from(from, [&](Cell to, const Pair& pair) {
            const bool counted = pair.counts(method);
            if (counted == pair.counts(both[1])) return;
            const Cheat cheat{from, to, pair.saving(both[1])};
            auto& best = counted ? found.extra : found.missing;
            // The method computes no saving for a pair that is out of its reach.
            if (!best || cheat.beats(best->cheat))
                best = {cheat, pair.is_near(method) ? pair.saving(method) : cheat.saving};
        });
    }
    return found;
}

} // namespace searchlight::racetrack
