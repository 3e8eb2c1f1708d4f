// The moves into and out of each state of a log, and what became of it. A picture of a few states needs no more.
#pragma once

#include "solvers/events/checked_log.hpp"

namespace searchlight::events {

// A position is a number of steps taken. States that came after the links were made have none.
class StateLinks {
public:
    // The log has a state graph.
    explicit StateLinks(const CheckedLog& log);

    [[nodiscard]] std::uint32_t events() const { return graph_.events; }
    // Each move is given once, as the first arrival by it. Those out of a state are in order.
    [[nodiscard]] std::vector<Node> moves_from(StateNumber state) const {
        return listed(state, &State::out, next_out_);
    }
    [[nodiscard]] std::vector<Node> moves_into(StateNumber state) const { return listed(state, &State::in, next_in_); }
    [[nodiscard]] Node first_arrival(StateNumber state) const { return states_[state].first; }
    [[nodiscard]] Node cheapest_arrival(StateNumber state, std::int64_t position) const;
    // Whether it waits, is done, was found or was ruled out.
    [[nodiscard]] Role role_of(StateNumber state, std::int64_t position) const;

private:
    static constexpr std::uint32_t no_event = ~std::uint32_t{0};

    struct State {
        Node first = no_node;
        Node out = no_node;
        Node in = no_node;
        // The first event of each kind.
        std::uint32_t queued = no_event;
        std::uint32_t done = no_event;
        std::uint32_t found = no_event;
        std::uint32_t cut = no_event;
    };

    [[nodiscard]] std::vector<Node> listed(StateNumber state, Node State::* head, const std::vector<Node>& next) const;
    void link_moves();
    void link_improvements();

    StateGraph graph_;
    std::vector<State> states_;
    // Each of these chains arrivals into lists.
    std::vector<Node> next_out_;
    std::vector<Node> next_in_;
    std::vector<Node> next_cheaper_;
};

// The cheapest arrival at each of a search's states on one place, in the order in which the states were reached.
std::vector<Node> states_on(const StateGraph& graph, const StateGraph::Extent& search, Place place);

} // namespace searchlight::events
