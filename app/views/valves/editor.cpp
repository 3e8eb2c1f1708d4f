#include "app/views/valves/view.hpp"

#include <fmt/format.h>

#include "app/ui/icons.hpp"
#include "app/ui/widgets.hpp"
#include "app/views/common/editing.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::valves {
namespace {

using namespace ui;

template <class Change>
void edit(const ViewModel& model, Change change, bool merge = false) {
    auto copy = std::make_shared<Cave>(model.cave);
    change(*copy);
    model.frame.edit(copy, merge);
}

void remove_valve(const ViewModel& model, Place place) {
    if (place == model.rules.start)
        return model.frame.notify("The start cannot be removed; choose another start first.", true);
    edit(model, [&](Cave& cave) {
        cave.valves.erase(cave.valves.begin() + place);
        for (Valve& valve : cave.valves) {
            std::erase(valve.tunnels, place);
            for (Place& to : valve.tunnels) to -= to > place ? 1 : 0;
        }
    });
}

// A dry valve, joined to another if there is one.
void add_valve(const ViewModel& model, GraphPositions& positions, Vec at, Place joined) {
    if (model.cave.size() == max_valves) {
        return model.frame.notify(fmt::format("A cave has at most {} valves.", grouped(max_valves)), true);
    }
    int number =
        model.cave.size() < 300 ? 0 : static_cast<int>(model.cave.size()); // past the names that are likely taken
    while (model.cave.find(nth_name(number)) != nowhere) ++number;
    const Place place = model.cave.size();
    positions.expect(nth_name(number), at);
    edit(model, [&](Cave& cave) {
        cave.valves.push_back({.name = nth_name(number)});
        if (joined != nowhere) cave.connect(joined, place);
    });
    model.frame.select({.place = place});
}

void set_rate(const ViewModel& model, Place place, const NumberChange& change) {
    if (change.value < 0 || change.value > max_rate) {
        return model.frame.notify(fmt::format("A rate is from 0 to {}.", grouped(max_rate)), true);
    }
    if (change.value > 0 && model.cave[place].rate == 0 && model.cave.flowing() == max_flowing) {
        return model.frame.notify(fmt::format("At most {} valves can have flow.", max_flowing), true);
    }
    if (change.value == model.cave[place].rate) return;
    edit(model, [&](Cave& cave) { cave.valves[place].rate = change.value; }, change.continued);
}

std::optional<std::pair<Place, Place>> tunnel_near(const ViewModel& model, const GraphView& graph, Vec point) {
    constexpr std::size_t most_per_valve = 64;
    std::optional<std::pair<Place, Place>> found;
    float nearest = px(6) * px(6);
    const auto dot = [](Vec a, Vec b) { return a.x * b.x + a.y * b.y; };
    for (Place from = 0; from < model.cave.size(); ++from) {
        const auto& tunnels = model.cave[from].tunnels;
        for (const Place to : std::span(tunnels).first(std::min(tunnels.size(), most_per_valve))) {
            const Vec start = graph.spots()[from].at;
            const Vec along = graph.spots()[to].at - start;
            const float share = std::clamp(dot(point - start, along) / std::max(dot(along, along), 1.0F), 0.0F, 1.0F);
            const Vec off = start + along * share - point;
            if (dot(off, off) >= nearest) continue;
            nearest = dot(off, off);
            found = {from, to};
        }
    }
    return found;
}

void erase_under_mouse(const ViewModel& model, const Canvas& canvas, const GraphView& graph) {
    if (const Place place = graph.hovered(); place != nowhere) {
        canvas.ring(graph.spots()[place].at, graph.spots()[place].radius + px(3), theme().cut, px(2.5F));
        if (canvas.clicked) remove_valve(model, place);
    } else if (const auto tunnel = tunnel_near(model, graph, canvas.mouse)) {
        canvas.line(graph.spots()[tunnel->first].at, graph.spots()[tunnel->second].at, theme().cut, px(4));
        if (!canvas.clicked) return;
        edit(model, [&](Cave& cave) {
            std::erase(cave.valves[tunnel->first].tunnels, tunnel->second);
            std::erase(cave.valves[tunnel->second].tunnels, tunnel->first);
        });
    }
}

void valve_controls(const ViewModel& model, Place place) {
    const Valve& valve = model.cave[place];
    text(elided("Valve " + valve.name, room_across() * 0.9F), theme().text, Face::strong);
    if (const auto change = number_control("Rate", valve.rate, 0, 50)) set_rate(model, place, *change);
    const Disabled is_start(place == model.rules.start);
    if (button("Start here", Look::plain, 0, icon::flag)) model.frame.set_parameter("start", valve.name);
    same_line_if_fits(button_width("Remove", icon::trash));
    if (button("Remove", Look::plain, 0, icon::trash)) remove_valve(model, place);
}

} // namespace

void Editor::overlay(const ViewModel& model, const Canvas& canvas, GraphView& graph) const {
    if (!canvas.hovered) return;
    if (tool_ == Tool::erase) return erase_under_mouse(model, canvas, graph);
    const Place selected = model.frame.selection.place;
    const Place hovered = graph.hovered();
    const bool adds = tool_ == Tool::add && hovered == nowhere;
    if (selected != nowhere && (adds || tool_ == Tool::tunnel)) {
        canvas.dashed(graph.spots()[selected].at, hovered == nowhere ? canvas.mouse : graph.spots()[hovered].at,
                      theme().accent, px(2));
    }
    if (adds) canvas.ring(canvas.mouse, px(7), theme().accent, px(2));
    if (!canvas.clicked) return;

    if (adds) return add_valve(model, graph.positions, graph.to_position(canvas.mouse), selected);
    if (tool_ != Tool::tunnel || selected == nowhere || hovered == nowhere || hovered == selected) {
        return model.frame.select({.place = hovered});
    }
    if (model.cave.leads(selected, hovered) && (one_way_ || model.cave.leads(hovered, selected))) {
        return model.frame.notify("A tunnel joins these two already.");
    }
    edit(model, [&](Cave& cave) {
        cave.dig(selected, hovered);
        if (!one_way_) cave.dig(hovered, selected);
    });
    model.frame.select({});
}

void Editor::panel(const ViewModel& model, GraphPositions& positions) {
    if (const auto tool = segmented("tool", {"Select", "Add", "Tunnel", "Erase"}, static_cast<int>(tool_))) {
        tool_ = static_cast<Tool>(*tool);
    }
    constexpr std::array instructions{"Click a valve to change its rate, or drag it to move it.",
                                      "Click an empty spot to add a valve, joined to the selected one.",
                                      "Click one valve and then another to dig a tunnel between them.",
                                      "Click a valve or a tunnel to remove it."};
    hint(instructions[static_cast<std::size_t>(tool_)]);
    if (tool_ == Tool::tunnel) checkbox("One-way", one_way_);
    gap();
    if (const Place place = model.frame.selection.place; place != nowhere) {
        valve_controls(model, place);
        gap();
    }
    if (button("Tidy the layout", Look::plain, -1, icon::fit)) positions.forget();
}

} // namespace searchlight::valves
