// What best-first and beam share: routes wait their turn, and the one that is taken is put on the stack.
#pragma once

#include "solvers/valves/algorithms/search.hpp"

namespace searchlight::valves {

// A route, as its last move and the route that it continues.
struct RouteEnd {
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    std::uint32_t before = none; // indexes the routes that were taken; none for the empty route
    int move = 0;                // where it leads: a valve, or the start for the hand-over

    bool operator==(const RouteEnd&) const = default;
};
using TakenRoutes = std::vector<RouteEnd>;

struct WaitingRoute {
    std::int64_t score = 0;
    RouteEnd end;
    Node node = 0;
    bool leads_to_best = false; // beam

    // Of two equals, the older goes first.
    static bool goes_after(const WaitingRoute& a, const WaitingRoute& b) {
        return a.score != b.score ? a.score < b.score : a.node > b.node;
    }
    bool operator==(const WaitingRoute&) const = default;
};

class QueuedSearch : public ValvesSearch {
protected:
    QueuedSearch(CavePtr cave, const Rules& rules, const PhaseInfo& phase, const std::vector<CodeLine>& lines);

    Step take(SearchState& state, TakenRoutes& taken, const WaitingRoute& route) const;
    // The route of the last one taken and a move, which is about to be entered.
    static WaitingRoute continued(const SearchState& state, const TakenRoutes& taken, const StackEntry& move,
                                  std::int64_t score);
    // What the score has beyond the route's pressure counts as estimated.
    [[nodiscard]] Ranking::Row row_of(const SearchState& state, const TakenRoutes& taken, const WaitingRoute& route,
                                      Role role = Role::frontier, std::string_view remark = {}) const;
    static Sentence sum_of(const Ranking::Row& row) {
        return compose("{} so far + {} optimistic = {}", secret(row.known), secret(row.estimated),
                       secret(row.known + row.estimated));
    }
    // Of the route on the stack: "DD BB", "DD BB |" after a hand-over, or "the start".
    [[nodiscard]] std::string name_in_hand(const SearchState& state) const;
    // Puts routes in the state panel, in place of the stack.
    void list(const SearchState& state, const TakenRoutes& taken, std::span<const WaitingRoute> first,
              Inspection& inspection) const;

private:
    void stack_up(SearchState& state, const TakenRoutes& taken, RouteEnd end) const;
};

} // namespace searchlight::valves
