// What best-first and beam search share: routes wait in a heap, and the one that is taken is put on the stack.
#pragma once

#include <algorithm>

#include "solvers/valves/algorithms/search.hpp"

namespace searchlight::valves {

// A route, stored as its last move and the route that it continues.
struct RouteEnd {
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    std::uint32_t before = none; // indexes RouteQueue::taken; `none` for the empty route
    int move = 0;                // a valve, or the start for a hand-over

    bool operator==(const RouteEnd&) const = default;
};

struct WaitingRoute {
    std::int64_t score = 0; // its pressure plus an optimistic finish
    RouteEnd end;
    Node node = 0;
    bool leads_to_best = false; // only beam search knows this

    bool operator==(const WaitingRoute&) const = default;
};

// The order of waiting routes: the higher score first, and of two equals the older.
inline constexpr auto goes_after = [](const WaitingRoute& a, const WaitingRoute& b) {
    return a.score != b.score ? a.score < b.score : a.node > b.node;
};

struct RouteQueue {
    std::vector<WaitingRoute> heap;
    std::vector<RouteEnd> taken;
    WaitingRoute in_hand; // the last route to be queued, taken or dropped

    // In a beam search the heap holds the next level, and these describe the current one.
    std::vector<WaitingRoute> beam; // the routes that are still to be taken, the best last
    std::int64_t level = -1;
    std::optional<WaitingRoute> lost; // the route whose dropping lost the best plan

    [[nodiscard]] std::size_t bytes() const {
        return sizeof(*this) + (heap.size() + beam.size()) * sizeof(WaitingRoute) + taken.size() * sizeof(RouteEnd);
    }
    bool operator==(const RouteQueue&) const = default;
};

class QueuedSearch : public ValvesSearch {
protected:
    QueuedSearch(CavePtr cave, const Rules& rules, const PhaseInfo& phase, const std::vector<CodeLine>& lines);

    // Also queues the empty route.
    Step begin(SearchState& state) const override;
    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override;
    // Rebuilds the stack from the route, so that its moves can be tried.
    Step take(SearchState& state, const WaitingRoute& route) const;
    // Queues the last route taken plus one move. The move stays on the stack to be seen, until the caller pops it.
    template <class HeapOrder>
    static Step queue(SearchState& state, const StackEntry& move, WaitingRoute route, HeapOrder order) {
        auto& own = state.own.get<RouteQueue>();
        route.end = {static_cast<std::uint32_t>(own.taken.size() - 1), move.at};
        route.node = state.nodes;
        own.heap.push_back(own.in_hand = route);
        std::ranges::push_heap(own.heap, order);
        state.largest_frontier = std::max(state.largest_frontier, own.heap.size() + own.beam.size());
        return push(state, move, Kind::queue, Kind::queue_hand_over);
    }

    // The best few of the waiting routes, best first.
    [[nodiscard]] virtual std::vector<WaitingRoute> first_few(const RouteQueue& routes) const = 0;
    // The step's own route, and then the first few.
    [[nodiscard]] Ranking ranking_of(const SearchState& state, const Step& step, std::string title) const;
    [[nodiscard]] Ranking::Row row_of(const SearchState& state, const WaitingRoute& route, Role role = Role::frontier,
                                      std::string_view remark = {}) const;
    // "DD BB, with 560 so far + 1,200 optimistic = 1,760"
    [[nodiscard]] Sentence route_in_hand(const SearchState& state) const;

private:
    // The state panel lists the heap in place of the stack.
    void show_own(const SearchState& state, Inspection& inspection) const override;
    void stack_up(SearchState& state, const RouteQueue& routes, RouteEnd end) const;
};

} // namespace searchlight::valves
