#include "app/views/common/states/state_graph_view.hpp"

#include <bit>

#include "app/ui/widgets.hpp"
#include "app/views/common/states/state_painter.hpp"

namespace searchlight::ui {
namespace {

using events::StateGraph;

// While steps pass too fast to follow, the neighbourhood moves on only a few times a second.
std::int64_t steady_position(const Frame& frame, std::int64_t position) {
    const auto stride = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(frame.rate / 3) + 1));
    return frame.readable() || position < stride ? position : position / stride * stride;
}

// The state that the search has in hand. While it queues one, that is the parent.
Node node_in_hand(const Frame& frame, const StateGraph& graph, const StateGraph::Extent& search,
                  std::int64_t position) {
    constexpr std::int64_t most_looked_at = 1000;
    for (std::int64_t event = position;
         event-- > std::max<std::int64_t>(search.first_event, position - most_looked_at);) {
        const events::StoredEvent& stored = frame.log->events[event];
        if (stored.node == no_node) continue;
        const Role role = frame.log->kinds[stored.kind].info.role;
        const Node parent = graph.arrivals[stored.node].parent;
        return parent != no_node && (role == Role::frontier || role == Role::cut) ? parent : stored.node;
    }
    return search.first_node;
}

// The first states, across or down, whichever holds more of them.
Arrangement arrange_start(const StateGraph& graph, const events::StateLinks& links, const StateGraph::Extent& search,
                          const StateSize& size, Rect area) {
    Arrangement across = arrange_first_states(graph, links, search, size.slots(area, false));
    Arrangement down = arrange_first_states(graph, links, search, size.slots(area, true));
    down.runs_down = true;
    return down.states.size() > across.states.size() ? down : across;
}

void paint_heading(const StateGraph& graph, const StateGraph::Extent& search, std::int64_t reached,
                   std::string_view shown, Rect strip) {
    const Painter painter;
    painter.take_label(strip, "States", small(theme().text, align::left, Face::strong), px(8));
    if (graph.searches() > 1) {
        painter.take_label(strip,
                           fmt::format("search {} of {}", grouped(static_cast<std::int64_t>(search.number) + 1),
                                       grouped(static_cast<std::int64_t>(graph.searches()))),
                           small(theme().muted, align::right), px(8));
    }
    painter.label(strip, fmt::format("{} so far{}", grouped(reached), shown), small(theme().muted));
}

} // namespace

void StateGraphView::prepare(const Frame& frame) {
    const StateGraph* graph = frame.states();
    if (graph == nullptr || !frame.is_off_map()) return;
    linked_.follow(frame.workers, {frame.search_revision, graph->events}, !frame.log->ended,
                   [search = frame.algorithm_run.search(), log = frame.log, revision = frame.search_revision](
                       const auto&) { return Linked{revision, *log->graph, events::StateLinks(*log)}; });
}

const StateGraphView::Linked* StateGraphView::linked(const Frame& frame) const {
    const Linked* latest = linked_.latest().get();
    return frame.states() != nullptr && latest != nullptr && latest->revision == frame.search_revision ? latest
                                                                                                       : nullptr;
}

bool StateGraphView::holds_all(const Frame& frame, Rect area) const {
    if (linked(frame) == nullptr) return false;
    const auto& [revision, graph, links] = *linked(frame);
    const StateGraph::Extent search = graph.search_at(frame.position());
    return !graph.has_parents ||
           arrange_start(graph, links, search, StateSize::of(graph, search, area), area).states.size() ==
               search.end_state - search.first_state;
}

void StateGraphView::draw(const Frame& frame, const Marks& marks, Rect area) const {
    if (frame.states() == nullptr) return say(area, "The states of your program's search will be drawn here.");
    if (linked(frame) == nullptr) return;
    const auto& [revision, graph, links] = *linked(frame);
    std::int64_t position = std::min<std::int64_t>(frame.position(), graph.events);
    const StateGraph::Extent search = graph.search_at(position);
    if (search.first_state == search.end_state) return;
    const auto states = std::views::iota(search.first_state, search.end_state);
    const auto has_come = [&](events::StateNumber state) {
        return graph.arrivals[links.first_arrival(state)].event < position;
    };
    const std::int64_t reached = std::ranges::partition_point(states, has_come) - states.begin();
    const auto is_of_search = [&](Node node) { return node >= search.first_node && node < search.end_node; };

    const Rect heading = area.cut_top(frame.poster ? 0 : px(22)).inset(px(14), 0);
    const StateSize size = StateSize::of(graph, search, area);
    const events::Contradiction* contradiction =
        frame.discrepancy != nullptr ? frame.log->contradiction_at(frame.position() - 1) : nullptr;
    const bool is_selected =
        is_of_search(frame.selection.node) && graph.arrivals[frame.selection.node].event < position;
    const bool shows_best = frame.algorithm_run.finished() && is_of_search(marks.best);
    StatePicture picture{.position = position, .step = frame.too_fast() || shows_best ? no_node : marks.node};
    const auto focus_at = [&](std::int64_t at) {
        return is_selected ? frame.selection.node : shows_best ? marks.best : node_in_hand(frame, graph, search, at);
    };
    picture.focus = focus_at(position);
    picture.role = shows_best && !is_selected ? Role::found : Role::current;

    std::string_view shown;
    if (contradiction != nullptr && contradiction->ways.size() == 2 && position == frame.position()) {
        picture = {arrange_ways(graph, std::span(contradiction->ways).first<2>(), size.slots(area, false)), position};
        shown = "; here are two ways through them";
    } else if (!graph.has_parents) {
        picture.arranged = arrange_page(graph, links, search, picture.focus, size.slots(area, false));
        shown = "; with parent= they would be joined by their moves";
    } else if (picture.arranged = arrange_start(graph, links, search, size, area);
               std::ssize(picture.arranged.states) < reached) {
        if (!is_selected && !shows_best)
            picture.position = std::max<std::int64_t>(steady_position(frame, position), search.first_event + 1);
        if (picture.position != position) picture.step = no_node;
        picture.focus = focus_at(picture.position);
        picture.arranged = arrange_around(graph, links, picture.focus, picture.position, size.slots(area, false));
        picture.arranged.ways[0].role = picture.role;
        shown = is_selected ? "; here are those round the selected one" : "; here are those round the one in hand";
    } else if (reached > 0 && (!frame.too_fast() || is_selected)) {
        Arrangement::Way& way = picture.arranged.ways.emplace_back(std::vector<std::size_t>(), picture.role);
        for (const Node node : graph.way_to(picture.focus, 4 * picture.arranged.states.size()))
            way.states.push_back(graph.arrivals[node].state - search.first_state);
    } else {
        picture.focus = no_node;
    }
    if (!frame.poster) paint_heading(graph, search, reached, shown, heading);

    const Canvas canvas("states", area);
    const Node pointed = paint_states(frame, canvas, graph, links, size, picture);
    if (canvas.clicked) frame.select({.node = pointed});
    if (pointed != no_node && !canvas.held) show_tooltip(events::describe_arrival(graph, pointed));
}

Legend StateGraphView::legend(const Frame& frame) {
    Legend legend;
    if (frame.states() == nullptr) return legend;
    const auto* shown = frame.discrepancy != nullptr ? frame.log->contradiction_at(frame.position() - 1) : nullptr;
    if (shown != nullptr && !shown->ways.empty()) {
        for (const auto& way : shown->ways) legend.push_back({way.label, colour_of(way.role), Swatch::line});
        return legend;
    }
    legend.push_back({"In hand", theme().current});
    for (const auto& [label, role] :
         {std::pair{"Waiting", Role::frontier}, {"Found", Role::found}, {"Ruled out", Role::cut}}) {
        if (std::ranges::count(frame.run->search().info().kinds, role, &KindInfo::role) > 0)
            legend.push_back({label, colour_of(role), Swatch::outline});
    }
    legend.push_back({"Done", theme().done, Swatch::outline});
    if (frame.states()->has_parents) legend.push_back({"Way to it", theme().current, Swatch::line});
    return legend;
}

} // namespace searchlight::ui
