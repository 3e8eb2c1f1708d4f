#include "app/views/valves/editor.hpp"

#include <fmt/core.h>

#include "app/ui/icons.hpp"
#include "app/ui/widgets.hpp"
#include "solvers/text/words.hpp"
#include "solvers/valves/generator.hpp"

namespace searchlight::valves {
namespace {

using namespace ui;

template <class Change>
void edit(const Sight& sight, Change change, bool merge = false) {
    auto cave = std::make_shared<Cave>(sight.cave);
    change(*cave);
    sight.stage.edit(std::move(cave), merge);
}

void dig(Cave& cave, Place from, Place to) {
    if (!cave.leads(from, to)) cave.valves[from].tunnels.push_back(to);
}

void remove_tunnel(const Sight& sight, Place a, Place b) {
    edit(sight, [&](Cave& cave) {
        std::erase(cave.valves[a].tunnels, b);
        std::erase(cave.valves[b].tunnels, a);
    });
}

void remove_valve(const Sight& sight, Place place) {
    if (place == sight.rules.start)
        return sight.stage.notify("The start cannot be removed; choose another start first.", true);
    edit(sight, [&](Cave& cave) {
        cave.valves.erase(cave.valves.begin() + place);
        for (Valve& valve : cave.valves) {
            std::erase(valve.tunnels, place);
            for (Place& to : valve.tunnels) to -= to > place ? 1 : 0;
        }
    });
}

// A dry valve, joined to another if there is one.
void add_valve(const Sight& sight, Atlas& atlas, Vec at, Place joined) {
    if (sight.cave.size() == max_valves) {
        return sight.stage.notify(fmt::format("A cave has at most {} valves.", grouped(max_valves)), true);
    }
    int number =
        sight.cave.size() < 300 ? 0 : static_cast<int>(sight.cave.size()); // past the names that are likely taken
    while (sight.cave.find(nth_name(number)) != nowhere) ++number;
    const Place place = sight.cave.size();
    atlas.expect(nth_name(number), at);
    edit(sight, [&](Cave& cave) {
        cave.valves.push_back({.name = nth_name(number)});
        if (joined == nowhere) return;
        dig(cave, joined, place);
        dig(cave, place, joined);
    });
    sight.stage.select({.place = place});
}

void set_rate(const Sight& sight, Place place, const NumberChange& change) {
    if (change.value < 0 || change.value > max_rate) {
        return sight.stage.notify(fmt::format("A rate is from 0 to {}.", grouped(max_rate)), true);
    }
    if (change.value > 0 && sight.cave[place].rate == 0 && sight.cave.flowing() == max_flowing) {
        return sight.stage.notify(fmt::format("At most {} valves can have flow.", max_flowing), true);
    }
    if (change.value == sight.cave[place].rate) return;
    edit(sight, [&](Cave& cave) { cave.valves[place].rate = change.value; }, change.continued);
}

std::optional<std::pair<Place, Place>> tunnel_near(const Sight& sight, const Graph& graph, Vec point) {
    constexpr std::size_t most_per_valve = 64;
    std::optional<std::pair<Place, Place>> found;
    float nearest = px(6) * px(6);
    const auto dot = [](Vec a, Vec b) { return a.x * b.x + a.y * b.y; };
    for (Place from = 0; from < sight.cave.size(); ++from) {
        const auto& tunnels = sight.cave[from].tunnels;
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

void erase_under_mouse(const Sight& sight, const Canvas& canvas, const Graph& graph) {
    if (const Place place = graph.hovered(); place != nowhere) {
        canvas.ring(graph.spots()[place].at, graph.spots()[place].radius + px(3), theme().cut, px(2.5F));
        if (canvas.clicked) remove_valve(sight, place);
    } else if (const auto tunnel = tunnel_near(sight, graph, canvas.mouse)) {
        canvas.line(graph.spots()[tunnel->first].at, graph.spots()[tunnel->second].at, theme().cut, px(4));
        if (canvas.clicked) remove_tunnel(sight, tunnel->first, tunnel->second);
    }
}

void valve_controls(const Sight& sight, Place place) {
    constexpr std::size_t most_listed = 12;
    const Valve& valve = sight.cave[place];
    text(elided("Valve " + valve.name, room_across() * 0.9F), theme().text, Face::strong);
    if (const auto change = number_control("Rate", valve.rate, 0, 50)) set_rate(sight, place, *change);
    for (const Place to : std::span(valve.tunnels).first(std::min(valve.tunnels.size(), most_listed))) {
        if (icon_button(icon::close, "Remove the tunnel to " + sight.name(to))) remove_tunnel(sight, place, to);
        ImGui::SameLine();
        const Rect rest = reserve(ImGui::GetFrameHeight());
        const auto words =
            fmt::format("Tunnel to {}{}", sight.name(to), sight.cave.leads(to, place) ? "" : ", one-way");
        Painter().text(rest.point(0, 0.5F), elided(words, rest.width()), {theme().text, align::left});
    }
    const Disabled is_start(place == sight.rules.start);
    if (button("Start here", Look::plain, 0, icon::flag)) sight.stage.set_parameter("start", valve.name);
    same_line_if_fits(button_width("Remove", icon::trash));
    if (button("Remove", Look::plain, 0, icon::trash)) remove_valve(sight, place);
}

} // namespace

void Editor::overlay(const Sight& sight, const Canvas& canvas, Graph& graph) const {
    if (!canvas.hovered) return;
    if (tool_ == Tool::erase) return erase_under_mouse(sight, canvas, graph);
    const Place selected = sight.stage.session.selection().place;
    const Place hovered = graph.hovered();
    const bool adds = tool_ == Tool::add && hovered == nowhere;
    if (selected != nowhere && (adds || tool_ == Tool::tunnel)) {
        canvas.dashed(graph.spots()[selected].at, hovered == nowhere ? canvas.mouse : graph.spots()[hovered].at,
                      theme().accent, px(2));
    }
    if (adds) canvas.ring(canvas.mouse, px(7), theme().accent, px(2));
    if (!canvas.clicked) return;

    if (adds) return add_valve(sight, graph.atlas, graph.to_atlas(canvas.mouse), selected);
    if (tool_ != Tool::tunnel || selected == nowhere || hovered == nowhere || hovered == selected) {
        return sight.stage.select({.place = hovered});
    }
    if (sight.cave.leads(selected, hovered) && (one_way_ || sight.cave.leads(hovered, selected))) {
        return sight.stage.notify("A tunnel joins these two already.");
    }
    edit(sight, [&](Cave& cave) {
        dig(cave, selected, hovered);
        if (!one_way_) dig(cave, hovered, selected);
    });
    sight.stage.select({});
}

void Editor::panel(const Sight& sight, Atlas& atlas) {
    if (const auto tool = segmented("tool", {"Select", "Add", "Tunnel", "Erase"}, static_cast<int>(tool_))) {
        tool_ = static_cast<Tool>(*tool);
    }
    hint(instruction());
    if (tool_ == Tool::tunnel) checkbox("One-way", one_way_);
    gap();
    if (const Place place = sight.stage.session.selection().place; place != nowhere) {
        valve_controls(sight, place);
        gap();
    }
    if (button("Tidy the layout", Look::plain, -1, icon::fit)) atlas.forget();
}

std::string_view Editor::instruction() const {
    constexpr std::array captions{"Click a valve to change its rate, or drag it to move it.",
                                  "Click an empty spot to add a valve, joined to the selected one.",
                                  "Click one valve and then another to dig a tunnel between them.",
                                  "Click a valve or a tunnel to remove it."};
    return captions[static_cast<std::size_t>(tool_)];
}

} // namespace searchlight::valves
