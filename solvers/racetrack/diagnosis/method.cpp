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

// The shortest walks from one cell that cross only walls.
class WallWalks {
public:
    WallWalks(const Map& map, int longest) : map_(map), longest_(longest) {}

    [[nodiscard]] int length(Cell to) const { return lengths_.empty() ? unreached : lengths_[map_.place(to)]; }

    void start_at(Cell from) {
        lengths_.resize(map_.track.size(), unreached);
        for (const Cell cell : visited_) lengths_[map_.place(cell)] = unreached;
        visited_.assign(1, from);
        lengths_[map_.place(from)] = 0;
        flood_levels(from, [&](Cell cell, int length, std::vector<Cell>& next) {
            if (length > longest_ || (cell != from && map_.is_track(cell))) return;
            for (const Cell move : directions) {
                if (!map_.contains(cell + move) || lengths_[map_.place(cell + move)] != unreached) continue;
                lengths_[map_.place(cell + move)] = length;
                next.push_back(visited_.emplace_back(cell + move));
            }
        });
    }

private:
    const Map& map_;
    int longest_;
    Distances lengths_;
    std::vector<Cell> visited_;
};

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
          wall_walks_(*measured.map, reach_),
          columns_(measured.map->width) {}

    [[nodiscard]] std::int64_t pairs_from_a_cell() const {
        return std::min<std::int64_t>(diamond_area(reach_), measured_.map->count());
    }

    template <class Visit>
    void from(Cell cell, const Visit& visit) {
        if (!measured_.in_play(cell)) return;
        const Map& map = *measured_.map;
        if (walls_only_) wall_walks_.start_at(cell);
        std::array<bool, 4> walls{};
        std::ranges::transform(directions, walls.begin(), [&](Cell move) { return map.is_wall(cell + move); });
        const int before = measured_.before(cell);
        const int after = measured_.after(cell);
        const int detour = walls == std::array<bool, 4>{} ? unreached : 2;
        measured_.for_each_span(cell, reach_, [&](int y, int first, int last) {
            if (square_) {
                first = std::max(0, cell.x - reach_);
                last = std::min(map.width - 1, cell.x + reach_);
            }
            const int down = std::abs(y - cell.y);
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
                visit(Cell(x, y),
                      Pair{.shorter_side = std::min(across, down),
                           .lengths = {length, length + (wall_ahead ? 0 : detour), wall_walks_.length({x, y})},
                           .skipped = {forward, from_start[x] - before, after - to_end[x], either},
                           .from_start = before == 0,
                           .to_end = to_end[x] == 0});
            }
        });
    }

private:
    const MeasuredMap& measured_;
    int reach_;
    int least_saving_;
    bool square_;
    bool walls_only_;
    bool backwards_;
    WallWalks wall_walks_;
    std::vector<int> columns_; // of the row's cells in play
};

using Counts = std::vector<std::vector<std::int64_t>>;

// Puts pairs into each method's bins, by their reach or their saving. Most pairs save far more than any minimum, and
// then differ in little else. So equal pairs are first counted in a hash table, and each kind is judged once.
template <Varied varied>
class Bins {
public:
    Bins(std::span<const Method> methods, std::int64_t pairs)
        : methods_(methods), gathered_(std::bit_ceil<std::size_t>(std::clamp<std::int64_t>(pairs / 512, 1, 1 << 16))) {
        for (const Method& method : methods) {
            const Rules& rules = method.rules;
            counts_.emplace_back(varied == Varied::length    ? rules.length + 1
                                 : varied == Varied::minimum ? rules.minimum + 2
                                                             : 1);
            ample_ = std::max(ample_, rules.minimum + 5);
        }
    }

    void add(Pair pair) {
        if constexpr (varied == Varied::minimum) return sort_in({pair, 1}); // every saving differs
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
            if constexpr (varied == Varied::nothing) {
                if (pair.counts(method)) counts_[i][0] += times;
            } else if constexpr (varied == Varied::length) {
                if (pair.reach(method) <= method.rules.length && pair.saves_enough(method) && pair.is_tried(method))
                    counts_[i][pair.reach(method)] += times;
            } else if (pair.is_near(method) && pair.saving(method) > 0 && pair.is_tried(method)) {
                counts_[i][std::min(pair.saving(method), method.rules.minimum + 1)] += times;
            }
        }
    }

    std::span<const Method> methods_;
    std::vector<Gathered> gathered_;
    Counts counts_;
    int ample_ = 0; // a saving above every minimum, even if both S and E are revisited
};

template <Varied varied>
std::optional<Counts> fill_bins(std::span<const Method> methods, const MeasuredMap& measured, const Limits& limits) {
    const auto minimum_of = [](const Method& method) { return method.rules.minimum; };
    const int least_saving = varied == Varied::minimum ? 1 : minimum_of(std::ranges::min(methods, {}, minimum_of));
    const Map& map = *measured.map;
    const PairScan first_scan(measured, methods, least_saving);
    const std::int64_t pairs = map.count() * first_scan.pairs_from_a_cell();
    Counts total = Bins<varied>(methods, 0).take();
    std::atomic<int> next_row = 0;
    std::atomic<bool> stopped = false;
    std::mutex merging;
    run_on_threads(pairs, limits, [&] {
        PairScan scan = first_scan;
        Bins<varied> bins(methods, pairs);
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
    return stopped ? std::nullopt : std::optional(std::move(total));
}

} // namespace

std::optional<Counts> count_with(std::span<const Method> methods, Varied varied, const MeasuredMap& measured,
                                 const Limits& limits) {
    if (methods.empty()) return Counts();
    if (varied == Varied::nothing) return fill_bins<Varied::nothing>(methods, measured, limits);
    auto counts =
        (varied == Varied::length ? fill_bins<Varied::length> : fill_bins<Varied::minimum>)(methods, measured, limits);
    for (std::size_t i = 0; counts && i < methods.size(); ++i) {
        std::vector<std::int64_t>& bins = (*counts)[i];
        if (varied == Varied::length) {
            if (!methods[i].exact_length) std::partial_sum(bins.begin(), bins.end(), bins.begin());
            continue;
        }
        if (!methods[i].exact_saving) std::partial_sum(bins.rbegin(), bins.rend(), bins.rbegin());
        bins.pop_back();
    }
    return counts;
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
            Tally& tally = counted ? found.extra : found.missing;
            tally.add(cheat);
            if (tally.best != cheat) return;
            // The method computes no saving for a pair that is out of its reach.
            (counted ? found.extra_saving : found.missing_saving) =
                pair.is_near(method) ? pair.saving(method) : cheat.saving;
        });
    }
    return found;
}

} // namespace searchlight::racetrack
