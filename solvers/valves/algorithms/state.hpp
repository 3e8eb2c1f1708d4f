// The State and the Steps that all the algorithms share.
#pragma once

#include "solvers/kit/flood.hpp"
#include "solvers/valves/algorithms/basket.hpp"

namespace searchlight::valves {

enum class Phase : std::uint8_t { distances, collapse, search, combine };

enum class Kind : std::uint8_t {
    pivot,     // Floyd-Warshall turns to ways through `place`
    shorten,   // `value` ways from `place` got shorter through `other`
    flood,     // a breadth-first search begins at `place`
    reach,     // it takes `place` from its queue, `value` minutes from `other`
    keep,      // `place` is worth opening
    drop,      // it is dry or too far
    begin,     // the root of the tree
    open,      // an agent walks from `other` and opens `place`, for a total of `value` with `extra` minutes left
    hand_over, // agent number `extra` sets out from the start
    cut,       // going on to `place` (or handing over, if that is nowhere) gives at most `value`
    mirror,    // a cut of plans that also come up with the agents swapped
    back,      // a node has no moves left
    record,    // a new best
    store,     // the basket gains a set, or a better score for one
    sort,      // the basket is put in order
    pick,      // set number `extra` is given to an agent
    overlap,   // it shares `place` with a set that was picked
    enough,    // neither it nor any later set can win
    done,
    weigh,  // greedy: `place` would release `value`
    choose, // greedy: like open, for the agent that is free first
    rest,   // greedy: agent number `extra` has nothing left to open
    hit,    // memo: the state after `place` (or the hand-over) is known, and leads to a total of `value`
    queue,  // like open, but the state waits its turn
    queue_hand_over,
    take,    // a waiting state is expanded
    level,   // beam: the `value` routes that were kept are the next level
    discard, // beam: the worst route is dropped
    lose,    // beam: the last route that led to the best plan is dropped
};

constexpr Kind kind_of(const Step& step) { return static_cast<Kind>(step.kind); }
constexpr bool opens_valve(Kind kind) { return kind == Kind::open || kind == Kind::choose || kind == Kind::queue; }
constexpr bool queues(Kind kind) { return kind == Kind::queue || kind == Kind::queue_hand_over; }
constexpr bool hands_over(Kind kind) { return kind == Kind::hand_over || kind == Kind::queue_hand_over; }

// Above this many valves, floods from the start and the flowing valves replace Floyd-Warshall.
inline constexpr Place most_for_floyd_warshall = 128;

// The shortest known ways between some valves: all of them, or in a big cave the start and those with flow.
struct DistanceMatrix {
    std::vector<Place> places;
    std::vector<std::uint16_t> cells;

    [[nodiscard]] std::size_t size() const { return places.size(); }
    [[nodiscard]] std::uint16_t at(std::size_t from, std::size_t to) const { return cells[from * size() + to]; }
    bool operator==(const DistanceMatrix&) const = default;
};

// The state of the first phase.
struct DistanceSearch {
    DistanceMatrix matrix;
    Place round = 0;    // the row of the pivot, or of the flood's source
    bool begun = false; // whether that round has had its first step
    Place from = 0;     // the row that is tried through the pivot
    struct Change {
        Place to = nowhere;
        int before = 0;

        bool operator==(const Change&) const = default;
    };
    std::vector<Change> changes; // the ways of that row that got shorter
    Flood flood;
    std::vector<std::int32_t> flooded; // by place: the distance from the flood's source

    bool operator==(const DistanceSearch&) const = default;
};

// A node on the path of the depth-first search. Valves are numbered as in the Network.
struct StackEntry {
    ValveSet open = 0;
    std::int64_t pressure = 0;
    std::int64_t share = 0;   // the part of the pressure that this agent releases
    std::int64_t ceiling = 0; // the share of the agent before, if there is one
    Node node = 0;
    int agent = 0;
    int at = 0;
    int left = 0; // minutes
    int next = 0; // how many moves have been tried

    bool operator==(const StackEntry&) const = default;
};

struct SearchState {
    Phase phase = Phase::distances;
    bool done = false;

    DistanceSearch measuring;
    Frozen<DistanceMatrix> distances; // its result
    Place judged = 0;                 // how many valves the collapse has kept or dropped
    Frozen<Network> network;          // its result

    std::vector<StackEntry> stack;
    Node nodes = 0;
    std::int64_t cuts = 0;
    Plan best;
    Plan settled; // leftovers: the routes of the agents that have had their turn

    Basket basket;
    Frozen<Basket> sorted;            // the basket, once it is full
    std::vector<std::uint32_t> picks; // the sets that are being combined
    std::uint32_t candidate = 0;      // the next to try with them

    std::size_t largest_frontier = 0;
    OwnState own;

    [[nodiscard]] const DistanceMatrix& matrix() const { return distances ? *distances : measuring.matrix; }
    [[nodiscard]] const Basket& sets() const { return sorted ? *sorted : basket; }
    [[nodiscard]] std::size_t bytes() const;
    bool operator==(const SearchState&) const = default;
};

// The routes that the search is trying now.
Plan trying(const SearchState& state, const Rules& rules);

// A step of the current phase, with the best so far filled in.
inline Step stamped(const SearchState& state, Kind kind, Step step = {}) {
    step.kind = static_cast<std::uint8_t>(kind);
    step.phase = static_cast<std::uint8_t>(state.phase);
    step.best = state.best.pressure;
    return step;
}

} // namespace searchlight::valves
