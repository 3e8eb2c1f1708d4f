#include "app/views/common/states/arrangement.hpp"

#include <set>

namespace searchlight::ui {
namespace {

using events::StateGraph;
using events::StateLinks;
using events::StateNumber;

float from_middle(std::size_t index, std::size_t count) {
    return static_cast<float>(index) - static_cast<float>(count - 1) / 2;
}

// Adds one layer, with the move at `chosen` as near to the middle as the others allow.
void add_layer(Arrangement& arranged, const StateGraph& graph, std::span<const Node> moves, std::optional<int> chosen,
               std::int64_t position, int breadth) {
    const int layer = arranged.used.layers++;
    const auto has_come = [&](Node move) { return graph.arrivals[move].event < position; };
    const auto count = static_cast<int>(moves.size());
    const int shown = std::min(count, breadth);
    const int latest = static_cast<int>(std::ranges::count_if(moves, has_come)) - 1;
    const int first = std::clamp(chosen.value_or(latest) - shown / 2, 0, count - shown);
    const float spare = static_cast<float>(breadth - shown) / 2;
    const float shift = chosen ? std::clamp(-from_middle(*chosen - first, shown), -spare, spare) : 0;
    for (int index = 0; index < shown; ++index) {
        const float aside = from_middle(index, shown) + shift;
        const std::span<const Node> left_out = first + index == chosen ? moves.first(0)
                                               : index == 0            ? moves.first(first + 1)
                                               : index == shown - 1    ? moves.subspan(first + index)
                                                                       : moves.first(0);
        if (const auto more = std::ranges::count_if(left_out, has_come); more > 1) {
            arranged.gaps.push_back({layer, aside, grouped(more) + " more"});
            continue;
        }
        if (first + index == chosen) arranged.ways[0].states.push_back(arranged.states.size());
        arranged.states.push_back({moves[first + index], layer, aside});
    }
    arranged.used.breadth = std::max(arranged.used.breadth, shown + static_cast<int>(std::ceil(2 * std::abs(shift))));
}

// The cost so far at each arrival. The search may have made a move from a dearer arrival than the one before it here.
std::vector<double> costs_along(const StateGraph& graph, std::span<const Node> way) {
    const auto cost_of = [&](Node node) {
        const events::Arrival& arrival = graph.arrivals[node];
        return arrival.parent == no_node && std::isnan(arrival.cost) ? 0 : arrival.cost;
    };
    std::vector<double> costs{cost_of(way[0])};
    for (const Node move : way.subspan(1))
        costs.push_back(costs.back() + cost_of(move) - cost_of(graph.arrivals[move].parent));
    return costs;
}

} // namespace

Arrangement arrange_first_states(const StateGraph& graph, const StateLinks& links, const StateGraph::Extent& search,
                                 Slots room) {
    Arrangement arranged;
    const auto parent_of = [&](Node node) -> const Arrangement::State* {
        const Node parent = graph.arrivals[node].parent;
        return parent != no_node ? &arranged.states[graph.arrivals[parent].state - search.first_state] : nullptr;
    };
    std::vector<std::vector<std::size_t>> layers;
    for (StateNumber state = search.first_state; state < search.end_state; ++state) {
        const Node node = links.first_arrival(state);
        const int layer = parent_of(node) != nullptr ? parent_of(node)->layer + 1 : 0;
        if (layer == room.layers) break;
        if (layer == std::ssize(layers)) layers.emplace_back();
        if (std::ssize(layers[layer]) == room.breadth) break;
        layers[layer].push_back(arranged.states.size());
        arranged.states.push_back({node, layer});
    }
    for (std::vector<std::size_t>& layer : layers) {
        std::ranges::stable_sort(layer, {}, [&](std::size_t index) {
            const Arrangement::State* parent = parent_of(arranged.states[index].node);
            return parent != nullptr ? parent->aside : 0;
        });
        for (std::size_t index = 0; index < layer.size(); ++index)
            arranged.states[layer[index]].aside = from_middle(index, layer.size());
        arranged.used = {static_cast<int>(layers.size()),
                         std::max(arranged.used.breadth, static_cast<int>(layer.size()))};
    }
    return arranged;
}

Arrangement arrange_around(const StateGraph& graph, const StateLinks& links, Node node, std::int64_t position,
                           Slots room) {
    const auto state_of = [&](Node arrival) { return graph.arrivals[arrival].state; };
    const std::vector<Node> way = graph.way_to(node, std::max(room.layers - 1, 1));
    std::set<StateNumber> taken;
    for (const Node step : way) taken.insert(state_of(step));

    // The latest layers choose their states first, since a state is drawn only once.
    std::vector<std::vector<Node>> layers(way.size() + 1);
    layers[0] = {way[0]};
    for (std::size_t layer = way.size(); layer > 0; --layer) {
        for (const Node move : links.moves_from(state_of(way[layer - 1]))) {
            const bool is_on_way = layer < way.size() && state_of(move) == state_of(way[layer]);
            if (!is_on_way && taken.contains(state_of(move))) continue;
            layers[layer].push_back(is_on_way ? way[layer] : move);
        }
        // The other ways into the state stand beside the one that was taken.
        if (layer + 1 == way.size()) {
            for (const Node move : links.moves_into(state_of(node))) {
                const Node from = graph.arrivals[move].parent;
                if (graph.arrivals[move].event < position && taken.insert(state_of(from)).second)
                    layers[layer - 1].push_back(from);
            }
        }
        for (const Node move : layers[layer] | std::views::take(4 * room.breadth)) taken.insert(state_of(move));
    }

    Arrangement arranged{.ways = {{}}, .used = {0, 1}};
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        std::optional<int> chosen;
        if (layer < way.size()) chosen = std::ranges::find(layers[layer], way[layer]) - layers[layer].begin();
        add_layer(arranged, graph, layers[layer], chosen, position, room.breadth);
    }
    return arranged;
}

Arrangement arrange_page(const StateGraph& graph, const StateLinks& links, const StateGraph::Extent& search, Node node,
                         Slots room) {
    const auto page = static_cast<StateNumber>(room.layers * room.breadth);
    const StateNumber first = search.first_state + (graph.arrivals[node].state - search.first_state) / page * page;
    const auto count = static_cast<int>(std::min(page, search.end_state - first));
    const int breadth = std::min(room.breadth, count);
    Arrangement arranged{.used = {(count + breadth - 1) / breadth, breadth}};
    for (int index = 0; index < count; ++index)
        arranged.states.push_back(
            {links.first_arrival(first + index), index / breadth, from_middle(index % breadth, breadth)});
    return arranged;
}

Arrangement arrange_ways(const StateGraph& graph, std::span<const events::Contradiction::Way, 2> ways, Slots room) {
    const auto state_of = [&](Node arrival) { return graph.arrivals[arrival].state; };
    const std::vector<Node>& one = ways[0].nodes;
    const auto alike = std::ranges::mismatch(one, ways[1].nodes, {}, state_of, state_of).in1 - one.begin();
    const auto shared = std::min({alike, std::ssize(one) - 1, std::ssize(ways[1].nodes) - 1});
    const int forks = shared > 0 ? 1 : 0;
    const auto longest = static_cast<int>(std::max(one.size(), ways[1].nodes.size()) - shared);
    Arrangement arranged{.used = {std::min(std::max(room.layers, 3), forks + longest), 3}};
    if (forks > 0) arranged.states.push_back({one[shared - 1]});
    for (float aside = -1; const events::Contradiction::Way& way : ways) {
        Arrangement::Way& drawn = arranged.ways.emplace_back(std::vector<std::size_t>(forks), way.role);
        std::span<const Node> rest = std::span(way.nodes).subspan(shared);
        if (const int fit = arranged.used.layers - forks; std::ssize(rest) > fit) {
            arranged.gaps.push_back({forks, aside, grouped(std::ssize(rest) - fit + 1) + " more"});
            rest = rest.last(fit - 1);
        }
        const std::vector<double> costs = costs_along(graph, way.nodes);
        std::size_t index = costs.size() - rest.size();
        for (int layer = arranged.used.layers - static_cast<int>(rest.size()); const Node node : rest) {
            drawn.states.push_back(arranged.states.size());
            arranged.states.push_back({node, layer++, aside, costs[index++]});
        }
        aside = 1;
    }
    return arranged;
}

} // namespace searchlight::ui
