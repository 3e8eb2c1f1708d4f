// On a corridor, the cheat from the i-th cell to the j-th saves j - i - d. So a pair within reach fails to count
// only if its cells are fewer than minimum + length apart along the track, and
//
//     cheats = pairs of track cells within reach - those of them that are too close along the track.
//
// The first term comes from running sums down the columns. The second compares the path with itself, shifted by
// each small gap. Both work on bytes, and together take about a hundred operations a cell where the diamond has 840.
#include <cstring>

#include "solvers/kit/limit_poller.hpp"
#include "solvers/racetrack/fast/corridor_path.hpp"
#include "solvers/racetrack/fast/solve.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/racetrack/fast/corridor.cpp"
#include <hwy/foreach_target.h> // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace searchlight::racetrack::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::CappedTag<std::uint8_t, CorridorPath::slack>;
using Totals = hn::DFromV<decltype(hn::SumsOf8(hn::Zero(Bytes())))>;

struct Corridor : Grid {
    int reach = 0;  // the longest cheat that will be asked for
    int stride = 0; // a whole number of vectors, so that none reaches from one row into the next
    // The map, with a row of wall above and below, and a margin of wall to the right of each row.
    std::vector<std::uint8_t> track;
    // For each cell, the track above it in its column, modulo 256. It has `reach` more rows at each end.
    std::vector<std::uint8_t> above;
    CorridorPath path;
    std::vector<std::uint8_t> low_u; // the path's coordinates, modulo 256
    std::vector<std::uint8_t> low_v;

    [[nodiscard]] int index(Cell cell) const { return (cell.y + 1) * stride + cell.x; }
};

Corridor copy_with_margins(const Map& map, int reach) {
    const int lanes = static_cast<int>(hn::Lanes(Bytes()));
    Corridor corridor{map, reach, (map.width + reach + lanes - 1) / lanes * lanes};
    corridor.track.resize(corridor.index({0, map.height + 1}) + reach + CorridorPath::slack);
    for (int y = 0; y < map.height; ++y) {
        std::memcpy(&corridor.track[corridor.index({0, y})], &map.track[map.place({0, y})], map.width);
    }
    return corridor;
}

// Stores, for each cell, the sum of the offsets to its track neighbours. Adding that to the move that entered the
// cell gives the move that leaves it. Returns the number of track cells, or 0 if the track is not only corridors.
int find_turns(const Corridor& corridor, std::int16_t* turns) {
    const hn::CappedTag<std::int16_t, CorridorPath::slack / 2> d;
    const hn::Rebind<std::uint8_t, decltype(d)> bytes;
    const int stride = corridor.stride;
    std::size_t cells = 0;
    std::size_t irregular = 0;
    for (int y = 0; y < corridor.height; ++y) {
        const int end = corridor.index({corridor.width, y});
        for (int at = corridor.index({0, y}); at < end; at += static_cast<int>(hn::Lanes(d))) {
            const std::uint8_t* here = &corridor.track[at];
            const auto left = hn::PromoteTo(d, hn::LoadU(bytes, here - 1));
            const auto right = hn::PromoteTo(d, hn::LoadU(bytes, here + 1));
            const auto up = hn::PromoteTo(d, hn::LoadU(bytes, here - stride));
            const auto down = hn::PromoteTo(d, hn::LoadU(bytes, here + stride));
            const auto is_track = hn::Gt(hn::PromoteTo(d, hn::LoadU(bytes, here)), hn::Zero(d));
            const auto neighbours = hn::Add(hn::Add(left, right), hn::Add(up, down));
            cells += hn::CountTrue(d, is_track);
            irregular += hn::CountTrue(d, hn::AndNot(hn::Eq(neighbours, hn::Set(d, 2)), is_track));
            const auto vertical = hn::Mul(hn::Sub(down, up), hn::Set(d, static_cast<std::int16_t>(stride)));
            hn::StoreU(hn::Add(hn::Sub(right, left), vertical), d, turns + at);
        }
        if (irregular > 2) return 0; // only S and E may have other than two neighbours
    }
    return static_cast<int>(cells);
}

// What a move adds to u and v. Looking that up is half the work of computing it.
struct Change {
    std::int16_t u = 0;
    std::int16_t v = 0;
};

// Follows the corridor from one of its ends.
struct Walker {
    const std::int16_t* at; // points into the array that find_turns fills
    const Change* changes;  // by move
    std::int16_t u;
    std::int16_t v;
    std::ptrdiff_t move = 0;

    HWY_INLINE void step() {
        move += *at;
        at += move;
        u = static_cast<std::int16_t>(u + changes[move].u);
        v = static_cast<std::int16_t>(v + changes[move].v);
    }
};

// Each step waits for the load of its turn, so two walkers, one from each end, take little longer than one.
// False if they do not meet at the middle of `cells`: some of those are then in sealed rings.
bool walk(const Map& map, const std::int16_t* turns, int cells, Corridor& corridor) {
    CorridorPath& path = corridor.path;
    path.size = cells;
    path.u = std::make_unique_for_overwrite<std::int16_t[]>(cells + CorridorPath::slack);
    path.v = std::make_unique_for_overwrite<std::int16_t[]>(cells + CorridorPath::slack);
    std::vector<Change> table(2 * corridor.stride + 1);
    Change* const changes = &table[corridor.stride];
    const auto as_change = [](Cell by) {
        return Change{static_cast<std::int16_t>(by.x + by.y), static_cast<std::int16_t>(by.x - by.y)};
    };
    for (const Cell move : directions) changes[move.y * corridor.stride + move.x] = as_change(move);
    const auto from = [&](Cell end) {
        return Walker{turns + corridor.index(end), changes, as_change(end).u, as_change(end).v};
    };
    const auto record = [us = path.u.get(), vs = path.v.get()](int i, const Walker& walker) {
        us[i] = walker.u;
        vs[i] = walker.v;
    };
    Walker front = from(map.start);
    Walker back = from(map.end);
    for (int i = cells; i < cells + CorridorPath::slack; ++i) record(i, back);
    const std::int16_t* const end = back.at;
    for (int i = 0; i < (cells - 1) / 2; ++i) {
        if (front.at == end) return false; // they would turn round, and might meet by chance
        record(i, front);
        record(cells - 1 - i, back);
        front.step();
        back.step();
    }
    if (cells % 2 == 0) {
        record(cells / 2 - 1, front);
        front.step();
    }
    record(cells / 2, back);
    return front.at == back.at;
}

std::vector<std::uint8_t> low_bytes(const std::int16_t* values, int size) {
    const hn::CappedTag<std::int16_t, CorridorPath::slack / 2> d;
    const hn::Rebind<std::uint8_t, decltype(d)> bytes;
    std::vector<std::uint8_t> low(size + CorridorPath::slack);
    for (int i = 0; i < size; i += static_cast<int>(hn::Lanes(d))) {
        hn::StoreU(hn::DemoteTo(bytes, hn::And(hn::LoadU(d, values + i), hn::Set(d, 0xFF))), bytes, &low[i]);
    }
    return low;
}

void sum_columns(Corridor& corridor) {
    const Bytes d;
    const int stride = corridor.stride;
    corridor.above.resize(corridor.track.size() + std::size_t{2} * corridor.reach * stride);
    const std::uint8_t* track = corridor.track.data();
    std::uint8_t* above = corridor.above.data() + corridor.reach * stride;
    const int end = corridor.index({0, corridor.height});
    for (int at = stride; at < end; at += static_cast<int>(hn::Lanes(d))) {
        hn::StoreU(hn::Add(hn::LoadU(d, above + at), hn::LoadU(d, track + at)), d, above + at + stride);
    }
    for (int below = 1; below <= corridor.reach; ++below)
        std::memcpy(above + end + below * stride, above + end, stride);
}

std::optional<Corridor> trace_corridor(const Map& map, int reach) {
    for (const Cell end : {map.start, map.end}) {
        if (std::ranges::count_if(directions, [&](Cell move) { return map.is_track(end + move); }) != 1)
            return std::nullopt;
    }
    Corridor corridor = copy_with_margins(map, reach);
    const auto turns = std::make_unique_for_overwrite<std::int16_t[]>(corridor.track.size());
    const int cells = find_turns(corridor, turns.get());
    if (cells == 0 || !walk(map, turns.get(), cells, corridor)) return std::nullopt;
    corridor.low_u = low_bytes(corridor.path.u.get(), cells);
    corridor.low_v = low_bytes(corridor.path.v.get(), cells);
    sum_columns(corridor);
    corridor.path.make_boxes();
    return corridor;
}

std::int64_t total(hn::Vec<Totals> sums) {
    return static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(Totals(), sums)));
}

// The pairs within reach whose left cell is in this row; of two in one column, the upper is taken as the left.
std::int64_t pairs_within_reach(const Corridor& corridor, int y, int reach) {
    const Bytes d;
    const std::uint8_t* track = &corridor.track[corridor.index({0, y})];
    const std::uint8_t* above = &corridor.above[corridor.index({0, y + corridor.reach})];
    const std::ptrdiff_t stride = corridor.stride;
    const int columns_in_a_byte = 255 / (2 * reach - 1);
    auto sums = hn::Zero(Totals());
    for (int x = 0; x < corridor.width; x += static_cast<int>(hn::Lanes(d))) {
        const auto is_wall = hn::Eq(hn::LoadU(d, track + x), hn::Zero(d));
        const auto add = [&](hn::Vec<Bytes> cells)
                             HWY_ATTR { sums = hn::Add(sums, hn::SumsOf8(hn::IfThenZeroElse(is_wall, cells))); };
        // These follow the diamond's two edges to its right corner.
        const std::uint8_t* top = above + x - reach * stride;
        const std::uint8_t* bottom = above + x + (reach + 1) * stride;
        add(hn::Sub(hn::LoadU(d, bottom), hn::LoadU(d, above + x + stride)));
        for (int dx = 0; dx < reach;) {
            auto cells = hn::Zero(d);
            for (const int end = std::min(dx + columns_in_a_byte, reach); dx < end; ++dx) {
                top += 1 + stride;
                bottom += 1 - stride;
                cells = hn::Add(cells, hn::Sub(hn::LoadU(d, bottom), hn::LoadU(d, top)));
            }
            add(cells);
        }
    }
    return total(sums);
}

// One vector of the path's cells, to be compared with the cells that come some gap later on the path.
class Starts {
public:
    Starts(const Corridor& corridor, int first)
        : u_(&corridor.low_u[first]), v_(&corridor.low_v[first]), left_(corridor.path.size - first) {}

    // For each start, how many of the cells from `first_gap` to before `end_gap` later are within reach. `first_gap` is
    // at least 2.
    [[nodiscard]] HWY_INLINE hn::Vec<Bytes> count_near(int first_gap, int end_gap, int reach) const {
        const Bytes d;
        const hn::RebindToSigned<Bytes> ds;
        // A difference of -reach to reach becomes one of the least signed bytes. The gap is too small for any other
        // difference to wrap round into that range.
        const auto bias = hn::Set(d, static_cast<std::uint8_t>(128 - reach));
        const auto u = hn::Add(hn::LoadU(d, u_), bias);
        const auto v = hn::Add(hn::LoadU(d, v_), bias);
        const auto too_far = hn::Set(ds, static_cast<std::int8_t>(2 * reach + 1 - 128));
        const auto near = [&](int gap) HWY_ATTR {
            const auto du = hn::BitCast(ds, hn::Sub(hn::LoadU(d, u_ + gap), u));
            const auto dv = hn::BitCast(ds, hn::Sub(hn::LoadU(d, v_ + gap), v));
            return hn::Lt(hn::Max(du, dv), too_far);
        };
        // An odd gap gives an odd distance, and on a corridor only a gap of 1 gives a distance of 1.
        const int step = reach <= 2 ? 2 : 1;
        int gap = first_gap + first_gap % step;
        auto counts = hn::Zero(ds);
        const int end_whole = std::min(end_gap, left_ - static_cast<int>(hn::Lanes(d)) + 1);
        for (; gap < end_whole; gap += step) counts = hn::Sub(counts, hn::VecFromMask(ds, near(gap)));
        for (; gap < std::min(end_gap, left_); gap += step)
            counts = hn::Sub(counts, hn::VecFromMask(ds, hn::And(near(gap), hn::RebindMask(ds, before_end(gap)))));
        return hn::BitCast(d, counts);
    }

    // For each start, how many of the cells just over `minimum` later are so near that the cheat counts.
    [[nodiscard]] HWY_INLINE hn::Vec<Bytes> count_short_enough(const Rules& rules) const {
        const Bytes d;
        const hn::RebindToSigned<Bytes> ds;
        const auto u = hn::LoadU(d, u_);
        const auto v = hn::LoadU(d, v_);
        const auto apart = [&](const std::uint8_t* further, hn::Vec<Bytes> from) HWY_ATTR {
            return hn::BitCast(d, hn::Abs(hn::BitCast(ds, hn::Sub(hn::LoadU(d, further), from))));
        };
        const auto one = hn::Set(d, 1);
        auto counts = hn::Zero(d);
        auto too_long = one;
        for (int gap = rules.minimum + 1; gap < std::min(rules.minimum + rules.length, left_); ++gap) {
            too_long = hn::Add(too_long, one);
            const auto length = hn::Max(apart(u_ + gap, u), apart(v_ + gap, v));
            auto counted = hn::Min(hn::SaturatedSub(too_long, length), one);
            if (left_ - gap < static_cast<int>(hn::Lanes(d))) counted = hn::IfThenElseZero(before_end(gap), counted);
            counts = hn::Add(counts, counted);
        }
        return counts;
    }

private:
    // The lanes whose start has a cell `gap` later on the path. On some targets, FirstN's count must fit a signed byte.
    [[nodiscard]] HWY_INLINE hn::Mask<Bytes> before_end(int gap) const {
        return hn::FirstN(Bytes(), std::min<std::size_t>(left_ - gap, hn::Lanes(Bytes())));
    }

    const std::uint8_t* u_;
    const std::uint8_t* v_;
    int left_;
};

std::optional<std::int64_t> count_cheats(const Corridor& corridor, const Rules& rules, const Limits& limits) {
    LimitPoller poller(limits);
    std::int64_t count = 0;
    for (int y = 0; y < corridor.height; ++y) {
        if (poller.expired(corridor.width)) return std::nullopt;
        count += pairs_within_reach(corridor, y, rules.length);
    }
    // Cells no further apart along the track than the cheat's length are all within reach.
    for (int gap = 1; gap <= rules.length; ++gap) count -= std::max(0, corridor.path.size - gap);
    const int end_gap = rules.minimum + rules.length;
    const int lanes = static_cast<int>(hn::Lanes(Bytes()));
    auto close = hn::Zero(Totals());
    auto cheats = hn::Zero(Totals());
    for (int first = 0; first < corridor.path.size; first += lanes) {
        if (poller.expired(lanes)) return std::nullopt;
        const Starts starts(corridor, first);
        close = hn::Add(close, hn::SumsOf8(starts.count_near(rules.length + 1, end_gap, rules.length)));
        // Some of the close pairs do save enough, with a cheat that is shorter than the longest.
        cheats = hn::Add(cheats, hn::SumsOf8(starts.count_short_enough(rules)));
    }
    return count - total(close) + total(cheats);
}

std::optional<std::vector<Solution>> trace_and_count(const Map& map, std::span<const Rules> questions,
                                                     const Limits& limits) {
    int reach = 0;
    for (const Rules& rules : questions) {
        if (rules.minimum + 2 * rules.length > 256) return std::nullopt;
        reach = std::max(reach, rules.length);
    }
    const auto corridor = trace_corridor(map, reach);
    if (!corridor) return std::nullopt;
    std::vector<Solution> solutions;
    for (const Rules& rules : questions) {
        const auto count = count_cheats(*corridor, rules, limits);
        Tally tally{.count = count.value_or(0)};
        const bool whole = count && corridor->path.find_best(rules, limits, tally);
        solutions.push_back(solution(corridor->path.size - 1, tally, whole));
    }
    return solutions;
}

} // namespace
} // namespace searchlight::racetrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace searchlight::racetrack {

HWY_EXPORT(trace_and_count);

std::optional<std::vector<Solution>> solve_corridor(const Map& map, std::span<const Rules> questions,
                                                    const Limits& limits) {
    return HWY_DYNAMIC_DISPATCH(trace_and_count)(map, questions, limits);
}

} // namespace searchlight::racetrack
#endif
