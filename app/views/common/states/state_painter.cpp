#include "app/views/common/states/state_painter.hpp"

#include <map>

#include "app/ui/recorder.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::ui {
namespace {

// A line may end so many characters early, to break at a space.
constexpr std::size_t slack = 5;

TextStyle state_style(Colour colour) { return small(colour, align::left, Face::mono); }
float character_width() { return measure("0123456789", state_style(0)).x / 10; }
float line_height() { return px(15); }
float box_padding() { return px(7); }
// The least room between boxes, from one layer to the next and within a layer.
Vec least_gaps() { return {px(34), px(8)}; }

struct PaintedStates {
    const Frame& frame;
    const Canvas& canvas;
    const events::StateGraph& graph;
    const events::StateLinks& links;
    const StateSize& size;
    const StatePicture& picture;
    const Arrangement& arranged = picture.arranged;
    Vec onward = arranged.runs_down ? Vec{0, 1} : Vec{1, 0};
    Vec sideways = {onward.y, onward.x};
    Vec pitch = spacing();

    static float along(Vec one, Vec axis) { return one.x * axis.x + one.y * axis.y; }

    // From one layer to the next, and within a layer.
    [[nodiscard]] Vec spacing() const {
        const Vec room = canvas.area.inset(px(12), px(8)).size();
        const auto spread = [&](Vec axis, int count, float most_gap) {
            const float box = along(size.box, axis);
            return std::min(box + most_gap, (along(room, axis) - box) / static_cast<float>(std::max(count - 1, 1)));
        };
        return {spread(onward, arranged.used.layers, px(arranged.runs_down ? 70 : 90)),
                spread(sideways, arranged.used.breadth, px(34))};
    }
    [[nodiscard]] Rect box_at(int layer, float aside) const {
        const float on = static_cast<float>(layer) - static_cast<float>(arranged.used.layers - 1) / 2;
        const Vec centre = canvas.area.centre() + onward * (on * pitch.x) + sideways * (aside * pitch.y);
        return Rect::at((centre - size.box / 2).rounded(), size.box);
    }
    [[nodiscard]] Rect box_of(std::size_t index) const {
        return box_at(arranged.states[index].layer, arranged.states[index].aside);
    }
    [[nodiscard]] bool has_come(Node node) const { return graph.arrivals[node].event < picture.position; }
    [[nodiscard]] events::StateNumber state_of(Node node) const { return graph.arrivals[node].state; }

    // An arrow leaves and enters each box by the side that faces the other's layer. Within a layer, it bulges onward.
    void paint_arrow(std::size_t from, std::size_t to, Colour colour, float thickness) const {
        constexpr int pieces = 16;
        const int layers = arranged.states[to].layer - arranged.states[from].layer;
        const Vec leaves = onward * (layers < 0 ? -1.0F : 1.0F);
        const Vec enters = onward * (layers > 0 ? 1.0F : -1.0F);
        const float half = along(size.box, onward) / 2;
        const float head = px(5) + 1.5F * thickness;
        const Vec apart = sideways * (from == to ? px(6) : 0);
        const Vec start = box_of(from).centre() + leaves * half - apart;
        const Vec tip = box_of(to).centre() - enters * half + apart;
        const Vec end = tip - enters * (head * 0.8F);
        const float bend = std::max(std::abs(along(end - start, onward)) / 2, layers == 0 ? px(12) : 0);
        std::array<Vec, pieces + 1> points;
        for (int piece = 0; piece <= pieces; ++piece) {
            const float t = static_cast<float>(piece) / pieces;
            const Vec middle = lerp(start + leaves * bend, end - enters * bend, t);
            points[piece] = lerp(lerp(lerp(start, start + leaves * bend, t), middle, t),
                                 lerp(middle, lerp(end - enters * bend, end, t), t), t);
        }
        canvas.polyline(points, colour, thickness);
        canvas.arrowhead(tip, enters, head, colour);
    }

    void paint_moves() const {
        std::map<events::StateNumber, std::size_t> shown;
        for (std::size_t index = 0; index < arranged.states.size(); ++index)
            shown.emplace(state_of(arranged.states[index].node), index);
        for (const auto& [state, from] : shown) {
            if (!has_come(arranged.states[from].node)) continue;
            for (const Node move : links.moves_from(state)) {
                const auto to = shown.find(state_of(move));
                if (to == shown.end() || !has_come(move) || !has_come(arranged.states[to->second].node)) continue;
                const bool is_onward = arranged.states[to->second].layer == arranged.states[from].layer + 1;
                paint_arrow(from, to->second, fade(theme().muted, is_onward ? 0.8F : 0.35F), px(1));
            }
        }
        if (picture.step >= graph.arrivals.size() || graph.arrivals[picture.step].parent == no_node) return;
        const auto from = shown.find(state_of(graph.arrivals[picture.step].parent));
        const auto to = shown.find(state_of(picture.step));
        if (from != shown.end() && to != shown.end()) paint_arrow(from->second, to->second, step_colour(), px(2));
    }

    [[nodiscard]] Colour step_colour() const {
        return colour_of(frame.run->search().info().kinds[frame.run->step().kind].role);
    }

    void paint_label(Rect box, Node node, double way_cost, Colour ink, Colour cost_ink) const {
        box = box.inset(box_padding(), px(4));
        if (const double cost = graph.arrivals[node].cost; !std::isnan(cost))
            canvas.label(box, events::cost_text(std::isnan(way_cost) ? cost : way_cost),
                         small(cost_ink, align::right, Face::strong));
        const std::string name =
            events::state_name(graph.state_of(node).text, (size.line_length - slack) * size.lines + slack - 1);
        for (std::string_view rest = name; !rest.empty();) {
            std::size_t length = 0;
            for (std::size_t left = size.line_length; length < rest.size(); ++length) {
                if (!continues_character(rest[length]) && left-- == 0) break;
            }
            if (const std::size_t space = rest.rfind(' ', length);
                length < rest.size() && space <= length && space + slack > length)
                length = space + 1;
            const bool is_alone = length == name.size();
            canvas.text((is_alone ? box : box.cut_top(line_height())).point(0, 0.5F), rest.substr(0, length),
                        state_style(ink));
            rest.remove_prefix(length);
        }
    }

    // `way` is the colour of a way through it, or 0.
    void paint_state(std::size_t index, Node node, Colour way) const {
        const Rect box = box_of(index);
        const auto is_at = [&](Node other) {
            return other < graph.arrivals.size() && state_of(other) == state_of(node);
        };
        const Role role = links.role_of(state_of(node), picture.position);
        const Colour edge = way != 0 ? way : colour_of(role);
        // A way may pass through its last state more than once.
        const auto ends_here = [&](const Arrangement::Way& any) { return any.states.back() == index; };
        const bool is_filled = is_at(picture.focus) && std::ranges::all_of(arranged.ways, ends_here);
        const Colour fill = is_filled ? colour_of(picture.role) : mix(theme().canvas, edge, 0.16F);
        const float rounding = px(7);
        if (is_filled || (is_at(picture.step) && !is_at(picture.focus)))
            canvas.fill(box.inset(-px(4)), fade(is_filled ? fill : step_colour(), 0.3F), rounding + px(4));
        canvas.fill(box, fill, rounding);
        if (!is_filled) canvas.outline(box, edge, px(role == Role::done && way == 0 ? 1 : 1.5F), rounding);
        if (is_at(frame.selection.node)) canvas.outline(box.inset(-px(3)), theme().text, px(2), rounding + px(3));
        paint_label(box, node, arranged.states[index].cost, is_filled ? text_colour_on(fill) : theme().text,
                    is_filled                        ? text_colour_on(fill)
                    : role == Role::done && way == 0 ? theme().muted
                                                     : edge);
        if (is_gui_recorded()) record_area("State " + events::state_name(graph.state_of(node).text), box);
    }
};

} // namespace

StateSize StateSize::of(const events::StateGraph& graph, const events::StateGraph::Extent& search, Rect area) {
    constexpr std::size_t sampled = 64;
    constexpr std::size_t most_lines = 3;
    std::size_t length = 1;
    float cost_width = 0;
    for (std::size_t index = 0; index <= sampled && search.first_node < search.end_node; ++index) {
        const auto node =
            static_cast<Node>(search.first_node + (search.end_node - search.first_node - 1) * index / sampled);
        length = std::max(length, graph.state_of(node).text.size() + 1);
        if (const double cost = graph.arrivals[node].cost; !std::isnan(cost))
            cost_width =
                std::max(cost_width, measure(events::cost_text(cost), small(0, align::left, Face::strong)).x + px(6));
    }
    // Three layers are the fewest that show where a state came from and where it leads.
    const float widest = (area.width() - px(24) - 2 * least_gaps().x) / 3 - 2 * box_padding() - cost_width;
    const auto most_in_line = static_cast<std::size_t>(std::clamp(widest / character_width(), 8.0F, 60.0F));
    const std::size_t lines = std::min((length + most_in_line - 1) / most_in_line, most_lines);
    const std::size_t line_length = std::min((length + slack * (lines - 1) + lines - 1) / lines, most_in_line);
    return {Vec{static_cast<float>(line_length) * character_width() + cost_width + 2 * box_padding(),
                static_cast<float>(lines) * line_height() + px(10)}
                .rounded(),
            static_cast<int>(lines), line_length};
}

Slots StateSize::slots(Rect area, bool runs_down) const {
    const Vec room = area.inset(px(12), px(8)).size();
    const auto count = [](float length, float each, float gap) {
        return std::max(static_cast<int>((length + gap) / (each + gap)), 1);
    };
    return runs_down ? Slots{count(room.y, box.y, least_gaps().x * 0.7F), count(room.x, box.x, least_gaps().y)}
                     : Slots{count(room.x, box.x, least_gaps().x), count(room.y, box.y, least_gaps().y)};
}

Node paint_states(const Frame& frame, const Canvas& canvas, const events::StateGraph& graph,
                  const events::StateLinks& links, const StateSize& size, const StatePicture& picture) {
    const PaintedStates painted{frame, canvas, graph, links, size, picture};
    const Arrangement& arranged = picture.arranged;
    const bool compares_ways = arranged.ways.size() > 1;
    if (!compares_ways) painted.paint_moves();
    std::vector<Colour> way_colours(arranged.states.size());
    for (const Arrangement::Way& way : arranged.ways) {
        for (std::size_t step = 0; step < way.states.size(); ++step) {
            Colour& colour = way_colours[way.states[step]];
            colour = colour != 0 && compares_ways ? theme().text : colour_of(way.role);
            if (step > 0) painted.paint_arrow(way.states[step - 1], way.states[step], colour_of(way.role), px(2.5F));
        }
    }
    for (const auto& [layer, aside, text] : arranged.gaps)
        canvas.tag(painted.box_at(layer, aside).centre(), text, small(theme().muted, align::centre), theme().canvas);

    Node pointed = no_node;
    for (std::size_t index = 0; index < arranged.states.size(); ++index) {
        Node node = arranged.states[index].node;
        if (!compares_ways && !painted.has_come(node)) continue;
        // The way to the state in hand has its own costs, even if cheaper ones are known.
        const bool is_own =
            compares_ways || (way_colours[index] != 0 && node != links.first_arrival(painted.state_of(node)));
        if (!is_own) node = links.cheapest_arrival(painted.state_of(node), picture.position);
        painted.paint_state(index, node, way_colours[index]);
        if (canvas.hovered && painted.box_of(index).contains(canvas.mouse)) pointed = node;
    }
    return pointed;
}

} // namespace searchlight::ui
