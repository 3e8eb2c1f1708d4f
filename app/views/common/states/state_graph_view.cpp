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

// One search, at one step.
struct ShownSearch {
    const Frame& frame;
    const StateGraph& graph; // it may lag behind the frame's log
    const events::StateLinks& links;
    Rect area;
    std::int64_t position = std::min<std::int64_t>(frame.position(), graph.events);
    StateGraph::Extent search = graph.search_at(position);
    StateSize size = StateSize::of(graph, search, area);

    [[nodiscard]] bool has_come(Node node) const {
        return node >= search.first_node && node < search.end_node && graph.arrivals[node].event < position;
    }
    [[nodiscard]] std::int64_t reached() const {
        const auto states = std::views::iota(search.first_state, search.end_state);
        return std::ranges::partition_point(states, [&](auto state) { return has_come(links.first_arrival(state)); }) -
               states.begin();
    }

    // While the search queues a state, it has the parent in hand.
    [[nodiscard]] Node in_hand(std::int64_t at) const {
        constexpr std::int64_t most_looked_at = 1000;
        for (std::int64_t event = at; event-- > std::max<std::int64_t>(search.first_event, at - most_looked_at);) {
            const events::StoredEvent& stored = frame.log->events[event];
            if (stored.node == no_node) continue;
            const Role role = frame.log->kinds[stored.kind].info.role;
            const Node parent = graph.arrivals[stored.node].parent;
            return parent != no_node && (role == Role::frontier || role == Role::cut) ? parent : stored.node;
        }
        return search.first_node;
    }

    // The first states, across or down, whichever holds more of them.
    [[nodiscard]] Arrangement first_states() const {
        Arrangement across = arrange_first_states(graph, links, search, size.slots(area, false));
        Arrangement down = arrange_first_states(graph, links, search, size.slots(area, true));
        down.runs_down = true;
        return down.states.size() > across.states.size() ? down : across;
    }

    // Gives the picture, and what the heading adds about it.
    [[nodiscard]] std::pair<StatePicture, std::string_view> picture(const Marks& marks) const {
        const Slots room = size.slots(area, false);
        if (const events::Contradiction* found = frame.contradiction();
            found != nullptr && found->ways.size() == 2 && graph.events == frame.log->events.size())
            return {{arrange_ways(graph, std::span(found->ways).first<2>(), room), position}, "; here are two ways"};

        StatePicture shown{.position = position, .step = frame.too_fast() ? no_node : marks.node};
        if (has_come(frame.selection.node)) {
            shown.focus = frame.selection.node;
        } else if (frame.algorithm_run.finished() && has_come(marks.best)) {
            shown = {.position = position, .focus = marks.best, .role = Role::found};
        }
        const bool follows_steps = shown.focus == no_node;
        if (follows_steps) shown.focus = in_hand(position);
        if (!graph.has_parents) {
            shown.arranged = arrange_page(graph, links, search, shown.focus, room);
            return {shown, "; with parent= they would be joined by their moves"};
        }

        shown.arranged = first_states();
        if (std::ssize(shown.arranged.states) >= reached()) {
            if (!has_come(shown.focus) || (follows_steps && frame.too_fast())) shown.focus = no_node;
            std::vector<std::size_t> way;
            for (const Node node : graph.way_to(shown.focus, 4 * shown.arranged.states.size()))
                way.push_back(graph.arrivals[node].state - search.first_state);
            if (!way.empty()) shown.arranged.ways.push_back({way, shown.role});
            return {shown, ""};
        }
        if (const std::int64_t earlier = steady_position(frame, position);
            follows_steps && earlier != position && earlier > search.first_event)
            shown = {.position = earlier, .focus = in_hand(earlier)};
        shown.arranged = arrange_around(graph, links, shown.focus, shown.position, room);
        shown.arranged.ways[0].role = shown.role;
        return {shown, "; here is one, with its neighbours"};
    }

    void paint_heading(Rect strip, std::string_view remark) const {
        const Painter painter;
        painter.take_label(strip, "States", small(theme().text, align::left, Face::strong), px(8));
        if (graph.searches() > 1) {
            painter.take_label(strip,
                               fmt::format("search {} of {}", grouped(static_cast<std::int64_t>(search.number) + 1),
                                           grouped(static_cast<std::int64_t>(graph.searches()))),
                               small(theme().muted, align::right), px(8));
        }
        painter.label(strip, fmt::format("{} so far{}", grouped(reached()), remark), small(theme().muted));
    }
};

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
    const ShownSearch shown{frame, linked(frame)->graph, linked(frame)->links, area};
    return shown.first_states().states.size() == shown.search.end_state - shown.search.first_state;
}

void StateGraphView::draw(const Frame& frame, const Marks& marks, Rect area) const {
    if (frame.states() == nullptr) return say(area, "The states of your program's search will be drawn here.");
    if (linked(frame) == nullptr) return;
    const Rect heading = area.cut_top(frame.poster ? 0 : px(22)).inset(px(14), 0);
    const ShownSearch shown{frame, linked(frame)->graph, linked(frame)->links, area};
    if (shown.search.first_state == shown.search.end_state) return;
    const auto [picture, remark] = shown.picture(marks);
    if (!frame.poster) shown.paint_heading(heading, remark);

    const Canvas canvas("states", area);
    const Node pointed = paint_states(frame, canvas, shown.graph, shown.links, shown.size, picture);
    if (canvas.clicked) frame.select({.node = pointed});
    if (pointed != no_node && !canvas.held) show_tooltip(events::describe_arrival(shown.graph, pointed));
}

Legend StateGraphView::legend(const Frame& frame) {
    Legend legend;
    if (frame.states() == nullptr) return legend;
    const events::Contradiction* shown = frame.contradiction();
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
