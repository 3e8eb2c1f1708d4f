#include "solvers/events/states/state_links.hpp"

#include <map>

namespace searchlight::events {

StateLinks::StateLinks(const CheckedLog& log)
    : graph_(*log.graph),
      states_(graph_.states.size()),
      next_out_(graph_.arrivals.size(), no_node),
      next_in_(next_out_),
      next_cheaper_(next_out_) {
    link_moves();
    link_improvements();
    for (std::uint32_t event = 0; event < graph_.events; ++event) {
        const StoredEvent& stored = log.events[event];
        if (stored.node == no_node) continue;
        State& state = states_[graph_.arrivals[stored.node].state];
        const Role role = log.kinds[stored.kind].info.role;
        std::uint32_t& first = role == Role::frontier ? state.queued
                               : role == Role::found  ? state.found
                               : role == Role::cut    ? state.cut
                                                      : state.done;
        first = std::min(first, event);
    }
}

void StateLinks::link_moves() {
    for (auto node = static_cast<Node>(graph_.arrivals.size()); node-- > 0;) {
        const Arrival& arrival = graph_.arrivals[node];
        states_[arrival.state].first = node;
        if (arrival.parent == no_node) continue;
        State& from = states_[graph_.arrivals[arrival.parent].state];
        next_out_[node] = std::exchange(from.out, node);
        // A log need not print its visits.
        from.done = arrival.event;
    }
    std::vector<StateNumber> last_from(states_.size(), no_state);
    for (StateNumber from = 0; from < states_.size(); ++from) {
        for (Node* link = &states_[from].out; *link != no_node;) {
            const StateNumber to = graph_.arrivals[*link].state;
            if (std::exchange(last_from[to], from) == from) {
                *link = next_out_[*link];
            } else {
                next_in_[*link] = std::exchange(states_[to].in, *link);
                link = &next_out_[*link];
            }
        }
    }
}

void StateLinks::link_improvements() {
    std::vector<Node> cheapest(states_.size(), no_node);
    for (Node node = 0; node < graph_.arrivals.size(); ++node) {
        const Arrival& arrival = graph_.arrivals[node];
        Node& so_far = cheapest[arrival.state];
        if (so_far == no_node) so_far = node;
        if (arrival.is_move && arrival.cost < graph_.arrivals[so_far].cost) so_far = next_cheaper_[so_far] = node;
    }
}

std::vector<Node> StateLinks::listed(StateNumber state, Node State::* head, const std::vector<Node>& next) const {
    std::vector<Node> moves;
    for (Node node = states_[state].*head; node != no_node; node = next[node]) moves.push_back(node);
    return moves;
}

Node StateLinks::cheapest_arrival(StateNumber state, std::int64_t position) const {
    Node node = states_[state].first;
    while (next_cheaper_[node] != no_node && graph_.arrivals[next_cheaper_[node]].event < position)
        node = next_cheaper_[node];
    return node;
}

Role StateLinks::role_of(StateNumber number, std::int64_t position) const {
    const State& state = states_[number];
    if (state.found < position) return Role::found;
    if (state.done < position) return Role::done;
    return state.cut < position && !(state.queued < position && state.cut < state.queued) ? Role::cut : Role::frontier;
}

std::vector<Node> states_on(const StateGraph& graph, const StateGraph::Extent& search, Place place) {
    std::map<StateNumber, Node> cheapest;
    for (Node node = search.first_node; node < search.end_node; ++node) {
        const Arrival& arrival = graph.arrivals[node];
        if (graph.states[arrival.state].place != place) continue;
        Node& so_far = cheapest.try_emplace(arrival.state, node).first->second;
        if (arrival.is_move && arrival.cost < graph.arrivals[so_far].cost) so_far = node;
    }
    const auto nodes = cheapest | std::views::values;
    return {nodes.begin(), nodes.end()};
}

} // namespace searchlight::events
