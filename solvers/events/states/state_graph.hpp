// The states that a log has named, and each way by which its searches came to them.
#pragma once

#include <cmath>
#include <string_view>

#include "solvers/engine/diagnosis.hpp"
#include "solvers/events/append_list.hpp"
#include "solvers/events/states/state_text.hpp"

namespace searchlight::events {

// Each search numbers its own states, on from those of the one before.
using StateNumber = std::uint32_t;
inline constexpr StateNumber no_state = ~StateNumber{0};

struct LoggedState {
    std::string_view text; // points into the log
    Place place = nowhere;
};

// One way to a state. Arrivals are numbered as the nodes of the search tree are, but outlast its limit.
struct Arrival {
    double cost = NAN; // if the log gives one
    StateNumber state = no_state;
    Node parent = no_node;
    std::uint32_t event = 0; // the first that tells of it
    bool is_move = true;     // false if the search only looked at it
};

struct LoggedSearch {
    std::uint32_t first_event = 0;
    StateNumber first_state = 0;
    Node first_node = 0;
    std::int32_t highest = 1; // of the numbers that colour its places
    bool is_on_map = false;
    bool is_judged = true; // false if its states or its costs are known not to be the program's whole truth
};

// A snapshot, which is cheap to copy.
struct StateGraph {
    // A search, and where it ends.
    struct Extent : LoggedSearch {
        std::size_t number = 0;
        std::uint32_t end_event = 0;
        StateNumber end_state = 0;
        Node end_node = 0;
    };

    AppendList<LoggedState> states;
    AppendList<Arrival> arrivals;
    AppendList<LoggedSearch> earlier_searches;
    LoggedSearch last_search;
    std::uint32_t events = 0;
    bool has_parents = false;

    [[nodiscard]] std::size_t searches() const { return earlier_searches.size() + 1; }
    [[nodiscard]] Extent search(std::size_t number) const {
        const auto at = [&](std::size_t index) {
            return index + 1 < searches() ? earlier_searches[index] : last_search;
        };
        const LoggedSearch next =
            number + 1 < searches()
                ? at(number + 1)
                : LoggedSearch{events, static_cast<StateNumber>(states.size()), static_cast<Node>(arrivals.size())};
        return {at(number), number, next.first_event, next.first_state, next.first_node};
    }
    // The search that is on show once so many steps are taken.
    [[nodiscard]] Extent search_at(std::int64_t position) const {
        if (position > last_search.first_event) return search(searches() - 1);
        const auto begun =
            earlier_searches.count_while([&](std::size_t i) { return earlier_searches[i].first_event < position; });
        return search(std::max<std::size_t>(begun, 1) - 1);
    }
    [[nodiscard]] const LoggedState& state_of(Node node) const { return states[arrivals[node].state]; }
    // The arrivals from a start to this one, or only the last so many.
    [[nodiscard]] std::vector<Node> way_to(Node node, std::size_t most = SIZE_MAX) const {
        std::vector<Node> way;
        for (; node != no_node && way.size() < most; node = arrivals[node].parent) way.push_back(node);
        std::ranges::reverse(way);
        return way;
    }
    // It leaves out the states that have no cell.
    [[nodiscard]] PathMark path_along(std::span<const Node> way, Role role) const {
        PathMark path{.role = role};
        for (const Node node : way) {
            if (const Place place = state_of(node).place; place != nowhere)
                path.waypoints.push_back({place, static_cast<int>(path.waypoints.size())});
        }
        return path;
    }
};

// One of the ways in which a search can contradict itself.
struct Contradiction {
    struct Way {
        std::vector<Node> nodes;
        Role role = Role::current;
        std::string label;
    };

    std::string_view id;
    std::string_view title;
    std::uint32_t event = 0;
    bool is_fault = false; // it proves that the search is wrong
    Witness witness;
    std::vector<Way> ways; // for a graph to draw; a map has them among the witness's marks
};

// "12", or "1.5".
inline std::string cost_text(double cost) {
    return cost == std::trunc(cost) && std::abs(cost) < 9e15 ? grouped(static_cast<std::int64_t>(cost))
                                                             : fmt::format("{:g}", cost);
}

// "Step 12: (3, 7, 'N'), at cost 5"
inline std::string describe_arrival(const StateGraph& graph, Node node) {
    constexpr std::size_t longest = 400;
    const Arrival& arrival = graph.arrivals[node];
    return fmt::format("Step {}: {}{}", grouped(arrival.event + 1), state_name(graph.state_of(node).text, longest),
                       std::isnan(arrival.cost) ? "" : ", at cost " + cost_text(arrival.cost));
}

} // namespace searchlight::events
