// Dijkstra's search without a heap. A move costs at most 9, so the states wait in a ring of buckets, one for each cost.
// Every turn costs the same, so the turns fall due in the order in which they were made, and wait in a plain queue.
// A move's cost depends only on the cell that it enters, so the first move into a state is the cheapest.
#include "solvers/grid/fast.hpp"

#include <algorithm>
#include <deque>

#include "solvers/kit/limit_poller.hpp"

namespace searchlight::grid {
namespace {

using space::Cost;
using space::Vertex;

// A state is a cell and one of so many headings.
template <unsigned headings>
class BucketSearch {
public:
    // The map gets a border of wall, so that no move needs to look for the edge.
    BucketSearch(const CharacterMap& map, const Trip& trip)
        : map_(map), trip_(trip), cells_(padded_.count(), wall), costs_(cells_.size() * headings, unreached) {
        for (int y = 0; y < map.height; ++y) {
            std::uint8_t* row = &cells_[padded_.place({1, y + 1})];
            for (const char32_t cell : std::u32string_view(map.cells).substr(map.place({0, y}), map.width))
                *row++ = cell == U'#' ? wall : cost_of(cell);
        }
    }

    [[gnu::flatten]] space::Space::Best run(const Limits& limits) {
        LimitPoller poller(limits);
        cells_[start_ / headings] |= closed(facing_right);
        wait(start_, 0);
        Cost least = never;
        for (Cost now = 0; now <= least && (waiting_ > 0 || !turns_.empty());
             now = waiting_ > 0 || turns_.empty() ? now + 1 : turns_.front().due) {
            std::vector<Vertex>& bucket = ring_[static_cast<std::size_t>(now) % ring_.size()];
            if (poller.expired(1 + std::ssize(bucket))) return {.stop = Stop::time};
            for (; !turns_.empty() && turns_.front().due == now; turns_.pop_front()) finish_turn(turns_.front(), now);
            while (!bucket.empty()) {
                if (std::ranges::any_of(bucket, [&](Vertex state) { return state / headings == goal_; })) least = now;
                leave(bucket, now);
            }
        }
        if (least == never) return {};
        for (unsigned heading = 0; heading < headings; ++heading) {
            if (!walk_back(goal_ * headings + heading, least, poller)) return {.stop = Stop::time};
        }
        way_.cost = least;
        std::ranges::sort(way_.equals);
        return {std::move(way_)};
    }

private:
    static constexpr std::uint8_t wall = 0xFF;
    static constexpr Cost unreached = -1;
    static constexpr Cost never = std::numeric_limits<Cost>::max();

    struct Turn {
        Cost due;
        Place cell;
        unsigned way;
    };
    struct Passed {
        Vertex state;
        unsigned tried; // of the four states that may come before it
        Cost cost;
    };

    [[nodiscard]] Cost cost_to_enter(Place cell) const { return cells_[cell] & 0xF; }
    [[nodiscard]] Place padded(Place place) const { return padded_.place(map_.cell(place) + Cell(1, 1)); }
    [[nodiscard]] Place unpadded(Place cell) const { return map_.place(padded_.cell(cell) - Cell(1, 1)); }

    void wait(Vertex state, Cost cost) {
        // It is no use to go against an earlier way, except to turn round at the start.
        if (const Cost against = costs_[state ^ 1]; headings > 1 && against > 0 && against < cost) return;
        costs_[state] = cost;
        ring_[static_cast<std::size_t>(cost) % ring_.size()].push_back(state);
        ++waiting_;
    }

    // A cell's upper four bits say for which headings it is closed: because it is a wall, or was entered so.
    static constexpr unsigned closed(unsigned way) { return 0x10U << way % headings; }
    [[nodiscard]] bool can_move(Place cell, unsigned way) const {
        return (cells_[cell + offsets_[way]] & closed(way)) == 0;
    }

    // Empties the bucket. No branch asks whether a move can be made, since the processor could not predict that.
    void leave(std::vector<Vertex>& bucket, Cost now) {
        if (entered_.size() < 4 * bucket.size()) entered_.resize(4 * bucket.size());
        Vertex* last = entered_.data();
        std::uint8_t* const cells = cells_.data();
        const auto offsets = offsets_;
        for (const Vertex state : bucket) {
            const Place cell = state / headings;
            if (cell == goal_) continue;
            const auto move = [&](unsigned way) {
                const Place next = cell + offsets[way];
                *last = next * headings + way % headings;
                last += (cells[next] & closed(way)) == 0 ? 1 : 0;
                cells[next] |= closed(way);
            };
            if constexpr (headings == 1) {
#pragma GCC unroll 4
                for (unsigned way = 0; way < 4; ++way) move(way);
            } else {
                move(state % headings);
                for (const unsigned way : {(state % headings) ^ 2, (state % headings) ^ 3}) {
                    if (can_move(cell, way) || now == 0) turns_.push_back({now + trip_.turn_cost, cell, way});
                }
            }
        }
        waiting_ -= bucket.size();
        bucket.clear();
        for (const Vertex state : std::span(entered_.data(), last)) wait(state, now + cost_to_enter(state / headings));
    }

    // A cheapest way turns round only before it has spent anything. It does so by a second turn after one upwards.
    void finish_turn(Turn turn, Cost now) {
        if (can_move(turn.cell, turn.way)) {
            const Place next = turn.cell + offsets_[turn.way];
            cells_[next] |= closed(turn.way);
            wait(next * headings + turn.way % headings, now + cost_to_enter(next));
        }
        if (now == trip_.turn_cost && turn.way == 0) turns_.push_back({2 * now, turn.cell, facing_right ^ 1});
    }

    // Goes depth first from an arrival, back along every move that costs exactly the difference between its two states.
    // The stack is a cheapest way when it first holds the start. False if the time is up.
    bool walk_back(Vertex arrival, Cost least, LimitPoller& poller) {
        std::vector<Passed> stack;
        if (costs_[arrival] == least) pass(arrival, stack);
        while (!stack.empty() && (trip_.wants_equals || way_.places.empty())) {
            if (poller.expired(1)) return false;
            Passed& last = stack.back();
            if (last.tried == 4) {
                stack.pop_back();
                continue;
            }
            // With headings, the four are those of one cell. Without, they are the four neighbours.
            const unsigned heading = last.tried++;
            const unsigned way = headings == 1 ? heading : last.state % headings;
            const Place cell = last.state / headings;
            const Place before = cell - offsets_[way];
            const Vertex from = before * headings + heading % headings;
            const Cost turning = quarter_turns(heading, way) * trip_.turn_cost;
            if (before != goal_ && costs_[from] != unreached &&
                costs_[from] + turning + cost_to_enter(cell) == last.cost)
                pass(from, stack);
        }
        return true;
    }

    void pass(Vertex state, std::vector<Passed>& stack) {
        stack.push_back({state, 0, std::exchange(costs_[state], unreached)});
        const Place cell = state / headings;
        if (trip_.wants_equals && cells_[cell] > 0xF) way_.equals.push_back(unpadded(cell));
        cells_[cell] &= 0xF; // so that no other heading lists it again
        if (state != start_ || !way_.places.empty()) return;
        for (std::size_t i = stack.size(); i-- > 0;) {
            const Place here = stack[i].state / headings;
            way_.places.push_back(unpadded(here));
            if (i > 0)
                way_.moves +=
                    "UDLR"[std::ranges::find(offsets_, stack[i - 1].state / headings - here) - offsets_.begin()];
        }
    }

    const CharacterMap& map_;
    Trip trip_;
    Grid padded_{map_.width + 2, map_.height + 2};
    std::array<Place, 4> offsets_{Place(-padded_.width), Place(padded_.width), Place(-1), 1}; // they wrap round
    Vertex start_ = padded(trip_.start) * headings + facing_right % headings;
    Place goal_ = padded(trip_.goal);
    std::vector<std::uint8_t> cells_; // the cost of each, and how it is closed
    std::vector<Cost> costs_;         // by state
    std::array<std::vector<Vertex>, 16> ring_;
    std::size_t waiting_ = 0; // in the ring
    std::vector<Vertex> entered_;
    std::deque<Turn> turns_;
    space::Way way_;
};

} // namespace

space::Space::Best cheapest_way(const CharacterMap& map, const Trip& trip, const Limits& limits) {
    // Each state has its cost, and each cell may be on the stack of the walk back.
    const std::size_t states = std::size_t{map.count()} * (trip.turn_cost > 0 ? 4 : 1);
    if (map.bytes() + states * sizeof(Cost) + map.count() * 16UZ > limits.memory) return {.stop = Stop::memory};
    return trip.turn_cost > 0 ? BucketSearch<4>(map, trip).run(limits) : BucketSearch<1>(map, trip).run(limits);
}

} // namespace searchlight::grid
