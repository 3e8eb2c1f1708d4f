#include "solvers/events/states/branch.hpp"

namespace searchlight::events {

void write_branch(const CheckedLog& whole, Node node, LiveLog& branch) {
    const StateGraph& graph = *whole.graph;
    const std::vector<Node> way = graph.way_to(node);
    // A partial search is not judged, since it lacks moves that were made.
    branch.append(fmt::format("{}{}{} partial=yes -- One way, by itself\n", event_mark, search_kind,
                              whole.is_recorded() ? " by=recorder" : ""));
    const std::uint32_t end = graph.search_at(graph.arrivals[node].event + 1).end_event;
    for (std::uint32_t event = graph.arrivals[way[0]].event; event < end; ++event) {
        // An arrival comes after its parent, so the way is sorted.
        if (!std::ranges::binary_search(way, whole.events[event].node)) continue;
        branch.append(whole.text.line_at(whole.events[event].offset));
        branch.append("\n");
    }
    branch.end({});
}

} // namespace searchlight::events
