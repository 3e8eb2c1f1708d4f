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

// A scan of these needs no branch for the walls, which the processor could not predict.
class CellsInPlay {
public:
    struct Entry {
        int x;
        int from_start;
        int to_end;
    };

    explicit CellsInPlay(const MeasuredMap& measured) {
        for (Place place = 0; place < measured.map->count(); ++place) {
            if (measured.to_end[place] != unreached)
                cells_.push_back({measured.map->cell(place).x, measured.from_start[place], measured.to_end[place]});
            cells_before_.push_back(cells_.size());
        }
    }

    [[nodiscard]] std::span<const Entry> between(Place first, Place last) const {
        return {cells_.data() + cells_before_[first], cells_.data() + cells_before_[last + 1]};
    }

private:
    std::vector<Entry> cells_;           // in reading order
    std::vector<Place> cells_before_{0}; // by place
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
          walks_(walls_only_ ? measured.map->count() : 0, unreached) {}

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
        const int honest = measured_.honest;
        const int before = measured_.before(cell);
        const int after = measured_.after(cell);
        const int detour = walls == std::array<bool, 4>{} ? unreached : 2;
        const auto [top, bottom] = within(cell.y, reach_, map.height);
        for (int y = top; y <= bottom; ++y) {
            const int down = std::abs(y - cell.y);
            const auto [first, last] = within(cell.x, square_ ? reach_ : reach_ - down, map.width);
            const bool wall_that_way = y != cell.y && walls[y < cell.y ? 0 : 1];
            for (const auto [x, from_start, to_end] : ends_->between(map.place({first, y}), map.place({last, y}))) {
                const int forward = honest - before - to_end;
                const int either = backwards_ ? std::max(forward, honest - from_start - after) : forward;
                if (std::max({either, from_start - before, after - to_end}) < least_saving_) continue;
                const int across = std::abs(x - cell.x);
                const int length = across + down;
                const bool wall_ahead = wall_that_way || (across > 0 && walls[x < cell.x ? 2 : 3]);
                visit(Cell(x, y), Pair{.shorter_side = std::min(across, down),
                                       .lengths = {length, length + (wall_ahead ? 0 : detour),
                                                   walls_only_ ? walks_[map.place({x, y})] : unreached},
                                       .skipped = {forward, from_start - before, after - to_end, either},
                                       .from_start = before == 0,
                                       .to_end = to_end == 0});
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
    std::shared_ptr<const CellsInPlay> ends_ = std::make_shared<const CellsInPlay>(measured_);
};

// Puts pairs into each method's bins, by their reach or their saving. Most pairs save far more than any minimum, and
// then differ in little else. So equal pairs are first counted in a hash table, and each kind is judged once.
class Bins {
public:
    Bins(std::span<const Method> methods, Varied varied, std::int64_t pairs)
        : methods_(methods),
          varied_(varied),
          gathered_(std::bit_ceil<std::size_t>(std::clamp<std::int64_t>(pairs / 512, 1, 1 << 16))),
          examples_(gathered_.size()) {
        for (const Method& method : methods) {
            all_.push_back(counts_.size());
            if (method.square || method.skip != Method::Skip::both_fields) unusual_.push_back(counts_.size());
            longest_ = std::max(longest_, method.rules.length);
            counts_.emplace_back((varied == Varied::length ? method.rules.length : method.rules.minimum) + 1);
            ample_ = std::max(ample_, method.rules.minimum + 5);
            scant_ = std::min(scant_, method.rules.minimum - 1);
        }
    }

    [[gnu::always_inline]] void add(const Pair& pair) {
        const int walk = pair.lengths[2] == unreached ? 0 : pair.lengths[2];
        const int dearest = std::max(pair.lengths[0] + 2, walk);
        const bool gathering_pays = varied_ == Varied::length && methods_.size() > 1;
        const bool fits_key = !pair.from_start && !pair.to_end && dearest < 256 && ample_ + dearest - scant_ < 512;
        if (!gathering_pays || !fits_key) return sort_in(pair, 1);

        const int detour = std::min(pair.lengths[1] - pair.lengths[0], 3);
        std::uint64_t key = ((pair.shorter_side * 256 + pair.lengths[0]) * 256 + walk) * 4 + detour;
#pragma GCC unroll 4
        for (const int skipped : pair.skipped)
            key = key * 512 + (std::clamp(skipped, scant_, ample_ + dearest) - scant_);
        const std::size_t slot = (key * 0x9E3779B97F4A7C15 >> 48) & (gathered_.size() - 1);
        if (gathered_[slot].key != key)
            sort_in(std::exchange(examples_[slot], pair), std::exchange(gathered_[slot], {key}).times);
        ++gathered_[slot].times;
    }

    Counts take() {
        for (std::size_t slot = 0; slot < gathered_.size(); ++slot) sort_in(examples_[slot], gathered_[slot].times);
        return std::move(counts_);
    }

private:
    struct Gathered {
        std::uint64_t key = 0;
        std::int64_t times = 0;
    };

    [[gnu::always_inline]] void sort_in(const Pair& pair, std::int64_t times) {
        if (times == 0) return;
        const bool is_usual = pair.lengths[0] <= longest_ && pair.skipped[0] > 0;
        for (const std::size_t i : is_usual ? all_ : unusual_) {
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
    std::vector<Pair> examples_;       // one of each gathered kind
    std::vector<std::size_t> all_;     // the methods
    std::vector<std::size_t> unusual_; // those that may count a pair outside the diamond, or one that leads backwards
    Counts counts_;
    int longest_ = 0;
    int scant_ = max_saving; // a saving below every minimum
    int ample_ = 0;          // a saving above every minimum, even if both S and E are revisited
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
