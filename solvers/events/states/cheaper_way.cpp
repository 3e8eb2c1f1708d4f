// Whether a search's own moves give a cheaper way to what it found.
#include <numeric>
#include <queue>

#include "solvers/events/states/contradictions.hpp"

namespace searchlight::events {
namespace {

struct Find {
    std::uint32_t event = 0;
    Node node = no_node;
    double cost = NAN;
};

// The search's last find, if none was cheaper. A search whose finds grow dearer may be after the dearest.
std::optional<Find> cheapest_find(const CheckedLog& log, const StateGraph::Extent& search) {
    std::optional<Find> last;
    for (std::uint32_t event = search.first_event; event < search.end_event; ++event) {
        const StoredEvent& stored = log.events[event];
        if (log.kinds[stored.kind].act != Act::found || stored.node == no_node) continue;
        const ReadEvent read = log.read_event(event);
        const EventField* stated = read.line.field("cost");
        // The recorder states a cost only where the program takes it for its answer.
        if (stated == nullptr && log.states->is_recorded) return std::nullopt;
        const double own = log.graph->arrivals[stored.node].cost;
        if (std::isnan(own) || (stated != nullptr && stated->number != own) || (last && own > last->cost))
            return std::nullopt;
        last = {event, stored.node, own};
    }
    return last;
}

} // namespace

std::optional<Contradiction> SearchReview::cheaper_way(const Limits& limits) const {
    if (!has_moves_ || is_recursion_ || !costs_rise_ || expands_dearer_again_) return std::nullopt;
    const std::optional<Find> find = cheapest_find(log_, search_);
    if (!find) return std::nullopt;

    // Each arrival is a move, and these two list the moves out of each state.
    std::vector<Node> first_move(tallies_.size(), no_node);
    std::vector<Node> next_move(has_child_.size(), no_node);
    std::vector<double> least(tallies_.size(), INFINITY);
    std::vector<Node> came_by(tallies_.size(), no_node);
    std::priority_queue<std::pair<double, Node>, std::vector<std::pair<double, Node>>, std::greater<>> waiting;
    const auto reach = [&](Node move, double cost) {
        if (!(cost < least[state_of(move)])) return;
        least[state_of(move)] = cost;
        came_by[state_of(move)] = move;
        waiting.emplace(cost, move);
    };
    for (Node node = search_.first_node; node < search_.end_node; ++node) {
        const Arrival& arrival = graph_.arrivals[node];
        if (!arrival.is_move) continue;
        if (arrival.parent == no_node) reach(node, cost_of(node));
        if (arrival.parent != no_node)
            next_move[node - search_.first_node] = std::exchange(first_move[state_of(arrival.parent)], node);
    }
    const std::uint32_t goal = state_of(find->node);
    for (int rounds = 0; !waiting.empty() && waiting.top().first < std::min(find->cost, least[goal]);) {
        if (++rounds % 4096 == 0 && limits.expired()) return std::nullopt;
        const auto [cost, node] = waiting.top();
        waiting.pop();
        if (came_by[state_of(node)] != node) continue;
        for (Node move = first_move[state_of(node)]; move != no_node; move = next_move[move - search_.first_node])
            reach(move, cost + (cost_of(move) - cost_of(graph_.arrivals[move].parent)));
    }
    // Costs with fractions are rounded when they are printed.
    const bool is_whole = find->cost == std::trunc(find->cost) && least[goal] == std::trunc(least[goal]);
    if (!(least[goal] < find->cost - (is_whole ? 0 : std::abs(find->cost) / 100))) return std::nullopt;

    std::vector<Node> cheaper{came_by[goal]};
    while (graph_.arrivals[cheaper.back()].parent != no_node)
        cheaper.push_back(came_by[state_of(graph_.arrivals[cheaper.back()].parent)]);
    std::ranges::reverse(cheaper);
    const std::vector<Node> own = graph_.way_to(find->node);
    const auto is_same_state = [&](Node one, Node other) { return state_of(one) == state_of(other); };
    const auto [before, other] =
        std::mismatch(cheaper.rbegin(), cheaper.rend(), own.rbegin(), own.rend(), is_same_state);

    Contradiction found{"cheaper-way", "A cheaper way", find->event, true};
    found.witness.caption = fmt::format("The search finds {} at cost {}, but its own moves lead there for {}.",
                                        name_of(find->node), cost_text(find->cost), cost_text(least[goal]));
    if (before != cheaper.rend()) {
        found.witness.caption.full +=
            fmt::format(" The cheaper way comes to {} from {}.", name_of(before[-1]), name_of(*before));
    }
    draw(found, own, Role::cut, "Its way, for " + cost_text(find->cost));
    draw(found, cheaper, Role::found, "The cheaper way, for " + cost_text(least[goal]));
    point_at(found, graph_.state_of(before[-1]).place, Role::cut, "The two ways meet");
    return found;
}

} // namespace searchlight::events
