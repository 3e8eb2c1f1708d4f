#include "app/views/common/states/cell_states.hpp"

#include "app/ui/widgets.hpp"
#include "solvers/events/states/state_links.hpp"

namespace searchlight::ui {
namespace {

bool has_cell(const Frame& frame) { return CellStates::has_states(frame) && frame.selection.place != nowhere; }

void paint_columns(Rect line, std::string_view state, std::string_view cost, std::string_view step, Colour colour,
                   Face face) {
    const Painter painter;
    painter.label(line.cut_right(px(72)), step, small(colour, align::right));
    painter.label(line.cut_right(px(62)), cost, small(colour, align::right));
    painter.label(line, state, small(colour, align::left, face));
}

} // namespace

bool CellStates::has_states(const Frame& frame) { return frame.states() != nullptr && !frame.is_off_map(); }

void CellStates::prepare(const Frame& frame) {
    if (!has_cell(frame)) return;
    const auto search = frame.states()->search_at(frame.position());
    const Key key{frame.search_revision, frame.selection.place, search.end_node};
    listed_.follow(frame.workers, key, !frame.log->ended || frame.too_fast(),
                   [owner = frame.algorithm_run.search(), graph = frame.states(), search, key](const auto&) {
                       return Listed{key, events::states_on(*graph, search, std::get<1>(key))};
                   });
}

void CellStates::offer_tab(const Frame& frame, std::vector<Tab>& tabs) const {
    if (has_cell(frame)) tabs.push_back({tab_name, [this, &frame](Rect area) { draw(frame, area); }});
}

void CellStates::draw(const Frame& frame, Rect area) const {
    const Listed* listed = listed_.latest().get();
    if (listed == nullptr || std::get<0>(listed->key) != frame.search_revision ||
        std::get<1>(listed->key) != frame.selection.place)
        return;
    if (listed->nodes.empty()) return say(area, "This search never comes to this cell.");
    const events::StateGraph& graph = *frame.states();
    const float height = std::round(px(20));
    const bool scrolls = static_cast<float>(listed->nodes.size()) * height > area.height() - px(24);
    Rect heading = area.cut_top(px(24)).inset(px(12), 0);
    heading.cut_right(scrolls ? ImGui::GetStyle().ScrollbarSize : 0);
    paint_columns(heading,
                  fmt::format("{} on {}", counted(std::ssize(listed->nodes), "state"),
                              frame.as_written(frame.places.label(frame.selection.place))),
                  "Cost", "Step", theme().muted, Face::body);

    const Region region("states of the cell", area, Region::Kind::scrolling, {px(12), 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listed->nodes.size()), height);
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Node node = listed->nodes[index];
            const events::Arrival& arrival = graph.arrivals[node];
            const Row line = row(fmt::format("Listed state {}", index + 1), node == frame.selection.node, height);
            tooltip(events::describe_arrival(graph, node));
            if (line.clicked) frame.select({.place = frame.selection.place, .node = node});
            paint_columns(line.rect, events::state_name(graph.state_of(node).text),
                          std::isnan(arrival.cost) ? "" : events::cost_text(arrival.cost), grouped(arrival.event + 1),
                          arrival.event < frame.position() ? theme().text : theme().muted, Face::mono);
        }
    }
}

} // namespace searchlight::ui
