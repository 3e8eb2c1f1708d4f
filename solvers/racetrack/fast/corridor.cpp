// Traces a corridor from both ends, and makes the running sums that counting needs.
#include "solvers/racetrack/fast/corridor.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/racetrack/fast/corridor.cpp"
#include <hwy/foreach_target.h> // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace searchlight::racetrack::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::CappedTag<std::uint8_t, CorridorPath::slack>;
using Shorts = hn::CappedTag<std::int16_t, CorridorPath::slack / 2>;

Corridor copy_with_margins(const Map& map, int reach) {
    const int lanes = static_cast<int>(hn::Lanes(Bytes()));
    Corridor corridor{map, reach, (map.width + reach + lanes) / lanes * lanes};
    corridor.track.resize(corridor.index({0, map.height + 1}) + reach + CorridorPath::slack);
    for (int y = 0; y < map.height; ++y) {
        std::memcpy(&corridor.track[corridor.index({0, y})], &map.track[map.place({0, y})], map.width);
    }
    return corridor;
}

// Stores, for each cell, the sum of the offsets to its track neighbours. Adding that to the move that entered the
// cell gives the move that leaves it. Returns the number of track cells, or 0 if the track is not only corridors.
int find_turns(const Corridor& corridor, std::int16_t* turns) {
    const Shorts d;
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
    const std::int16_t* turns; // as find_turns fills them
    const Change* changes;     // by move
    std::ptrdiff_t at;
    std::int16_t u;
    std::int16_t v;
    std::ptrdiff_t move = 0;
    std::ptrdiff_t ahead = at; // where the last move would lead again; it is ready before the turn has been loaded

    HWY_INLINE void step() {
        const int turn = turns[at];
        at = ahead + turn;
        move += turn;
        ahead = at + move;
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
        return Walker{turns, changes, corridor.index(end), as_change(end).u, as_change(end).v};
    };
    const auto record = [us = path.u.get(), vs = path.v.get()](int i, const Walker& walker) {
        us[i] = walker.u;
        vs[i] = walker.v;
    };
    Walker front = from(map.start);
    Walker back = from(map.end);
    for (int i = cells; i < cells + CorridorPath::slack; ++i) record(i, back);
    const std::ptrdiff_t end = back.at;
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
    const Shorts d;
    const hn::Rebind<std::uint8_t, decltype(d)> bytes;
    std::vector<std::uint8_t> low(size + CorridorPath::slack);
    for (int i = 0; i < size; i += static_cast<int>(hn::Lanes(d))) {
        hn::StoreU(hn::DemoteTo(bytes, hn::And(hn::LoadU(d, values + i), hn::Set(d, 0xFF))), bytes, &low[i]);
    }
    return low;
}

void sum_track(Corridor& corridor) {
    const Bytes d;
    const std::ptrdiff_t stride = corridor.stride;
    const std::ptrdiff_t first = (corridor.reach + 2) * stride; // of the map's top row
    const std::ptrdiff_t last = first + corridor.height * stride;
    const std::ptrdiff_t end = last + (corridor.reach + 1) * stride;
    for (auto* sums : {&corridor.above, &corridor.rising, &corridor.falling}) sums->resize(end + CorridorPath::slack);
    const std::uint8_t* track = &corridor.track[corridor.index({0, 0})];
    std::uint8_t* above = corridor.above.data();
    std::uint8_t* rising = corridor.rising.data();
    std::uint8_t* falling = corridor.falling.data();
    for (std::ptrdiff_t at = first; at + stride < end; at += static_cast<int>(hn::Lanes(d))) {
        const auto sum = hn::Add(hn::LoadU(d, above + at), at < last ? hn::LoadU(d, track + at - first) : hn::Zero(d));
        hn::StoreU(sum, d, above + at + stride);
        hn::StoreU(hn::Add(sum, hn::LoadU(d, rising + at + 1)), d, rising + at + stride);
        hn::StoreU(hn::Add(sum, hn::LoadU(d, falling + at - 1)), d, falling + at + stride);
    }
}

std::optional<Corridor> trace(const Map& map, int reach) {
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
    sum_track(corridor);
    corridor.path.make_boxes();
    return corridor;
}

} // namespace
} // namespace searchlight::racetrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace searchlight::racetrack {

HWY_EXPORT(trace);

std::optional<Corridor> trace_corridor(const Map& map, int reach) { return HWY_DYNAMIC_DISPATCH(trace)(map, reach); }

} // namespace searchlight::racetrack
#endif
