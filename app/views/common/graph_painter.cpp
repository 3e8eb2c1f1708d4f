#include "app/views/common/graph_painter.hpp"

#include <fmt/core.h>

#include "app/ui/plot.hpp"

namespace searchlight::valves {
namespace {

using namespace ui;

Colour faint(Colour colour) { return mix(theme().canvas, colour, theme().light ? 0.27F : 0.25F); }
Colour valve_colour() { return mix(theme().raised, theme().done, 0.3F); }

class GraphPainter : GraphPicture {
public:
    explicit GraphPainter(const GraphPicture& picture)
        : GraphPicture(picture),
          pen_(std::clamp(unit * 0.075F, px(1.6F), px(4.5F))),
          view_(canvas.area.inset(-px(32))) {}

    void paint() const {
        tunnels();
        if (model.behind) band(*model.behind);
        dry_valves();
        lengths();
        if (model.front) routes(*model.front);
        selected_way();
        if (model.step != nullptr) step_line(*model.step);
        valves();
        if (model.front) marks(*model.front);
        if (model.step != nullptr) step_marks(*model.step);
        for (const Place place : {model.frame.session.selection().place, model.frame.session.selection().other}) {
            if (place != nowhere) halo(place, theme().text, px(7));
        }
        if (hovered != nowhere) halo(hovered, theme().muted, px(3));
    }

private:
    [[nodiscard]] Vec at(Place place) const { return spots[place].at; }
    [[nodiscard]] bool is_dot(Place place) const { return model.cave[place].rate == 0 && place != model.rules.start; }
    [[nodiscard]] bool in_view(Vec a, Vec b) const {
        return view_.overlaps({{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}});
    }
    // Falls as a valve that no shortest way needs is collapsed.
    [[nodiscard]] float presence(Place place) const {
        const bool needed = outline == nullptr || outline->targets[place].link.from != nowhere;
        return needed ? 1 : 1 - 0.75F * spots[place].fold;
    }
    void halo(Place place, Colour colour, float gap = px(4)) const {
        canvas.ring(at(place), spots[place].radius + gap, colour, px(2.2F));
    }
    // How far the current flood has found a valve to be, from 0 to 1.
    [[nodiscard]] std::optional<float> flooded(Place place) const {
        if (model.state == nullptr || model.frame.too_fast()) return std::nullopt;
        const DistanceSearch& measuring = model.state->measuring;
        if (measuring.queue.empty() || measuring.distance[place] == no_way) return std::nullopt;
        return static_cast<float>(measuring.distance[place]) / static_cast<float>(std::max(model.rules.minutes, 1));
    }

    void tunnels() const {
        constexpr std::size_t most_lines = 40'000;
        constexpr std::size_t crowded = 64; // so many tunnels that their direction is not worth finding out
        const Cave& cave = model.cave;
        const float thickness = unit < px(14) ? 1 : std::min(unit * 0.04F, px(2));
        const Colour colour = mix(theme().border, theme().done, cave.size() > most_for_floyd_warshall ? 0.15F : 0.45F);
        for (Place from = 0; from < cave.size(); ++from) {
            const auto& all = cave[from].tunnels;
            for (const Place to : std::span(all).first(std::min(all.size(), most_lines / cave.size()))) {
                if (to == from || !in_view(at(from), at(to))) continue;
                const bool two_way = cave[to].tunnels.size() > crowded || cave.leads(to, from);
                if (two_way && to < from) continue;
                const Colour ink = fade(colour, std::min(presence(from), presence(to)));
                canvas.line(at(from), at(to), ink, thickness);
                if (!two_way)
                    canvas.arrowhead(lerp(at(from), at(to), 0.62F), at(to) - at(from), thickness * 6, theme().muted);
            }
        }
    }

    void dry_valves() const {
        const bool named = unit > px(64);
        for (Place place = 0; place < spots.size(); ++place) {
            if (!is_dot(place) || !view_.contains(at(place))) continue;
            const Spot& spot = spots[place];
            const auto distance = flooded(place);
            const Colour colour = distance ? ramp(*distance) : fade(theme().done, presence(place));
            if (spot.radius > px(1.5F)) {
                canvas.disc(spot.at, spot.radius, colour);
            } else if (distance) {
                canvas.fill(Rect::around(spot.at, {px(3), px(3)}), colour);
            } else if (model.cave[place].tunnels.empty()) {
                canvas.fill(Rect::around(spot.at, {px(2), px(2)}), theme().done); // no tunnel shows where it is
            }
            if (named && spot.fold < 1) {
                canvas.text(spot.at + Vec{0, spot.radius + pen_ * 1.5F}, elided(model.name(place), unit * 0.8F),
                            small(fade(theme().muted, 1 - spot.fold), align::top));
            }
        }
    }

    // The minutes between kept valves, once the cave is collapsed.
    void lengths() const {
        if (outline == nullptr || collapsed == 0 || !outline->legible() || unit < px(22)) return;
        for (const auto& [from, to, minutes] : outline->links) {
            const Vec along = at(to) - at(from);
            if (along.length() < spots[from].radius + spots[to].radius + px(20)) continue;
            // Where a corridor is shared, it follows only its shortest link.
            const auto way = model.ways.from(from).way(to);
            const auto follows = [&](Place place) {
                const CollapsedCave::Link& own = outline->targets[place].link;
                return place == to || (own.from == from && own.to == to);
            };
            if (!std::ranges::all_of(way, follows)) continue;
            const Vec side = Vec{along.y, -along.x}.unit() * (pen_ * 2 + px(6));
            canvas.text(lerp(at(from), at(to), 0.5F) + (side.y > 0 ? side * -1 : side), std::to_string(minutes),
                        small(fade(theme().muted, collapsed), align::centre));
        }
    }

    [[nodiscard]] Vec position(const std::vector<Place>& walk, float minute) const {
        const auto before = std::min(static_cast<std::size_t>(minute), walk.size() - 1);
        const auto after = std::min(before + 1, walk.size() - 1);
        return lerp(at(walk[before]), at(walk[after]), minute - std::floor(minute));
    }

    // Calls `draw` with the points of each stretch that an agent walks without stopping or turning back.
    template <class Draw>
    void for_legs(const std::vector<Place>& walk, float until, Draw draw) const {
        std::vector<Vec> leg{at(walk[0])};
        const auto end_leg = [&] {
            if (leg.size() > 1) draw(leg);
            leg = {leg.back()};
        };
        for (std::size_t minute = 1; minute < walk.size() && static_cast<float>(minute - 1) < until; ++minute) {
            if (walk[minute] == walk[minute - 1] || (minute > 1 && walk[minute] == walk[minute - 2])) end_leg();
            const Vec next = position(walk, std::min(static_cast<float>(minute), until));
            if ((next - leg.back()).length() > 0.5F) leg.push_back(next);
        }
        end_leg();
    }

    void band(const ShownPlan& shown) const {
        for (std::size_t agent = 0; agent < shown.walks.size(); ++agent) {
            const Colour colour = faint(category(agent));
            for_legs(shown.walks[agent], shown.until[agent], [&](const std::vector<Vec>& leg) {
                for (std::size_t i = 1; i < leg.size(); ++i) {
                    if (!in_view(leg[i - 1], leg[i])) continue;
                    canvas.line(leg[i - 1], leg[i], colour, pen_ * 4);
                    canvas.disc(leg[i], pen_ * 2, colour);
                }
            });
        }
        for (const auto& [agent, visit] : shown.openings()) {
            canvas.disc(at(visit.valve), spots[visit.valve].radius + pen_ * 1.6F, faint(category(agent)));
        }
    }

    // Agents keep to the right, each in a lane of its own, so that a way there and back shows as two lines.
    void routes(const ShownPlan& shown) const {
        for (std::size_t agent = 0; agent < shown.walks.size(); ++agent) {
            const float lane = pen_ * (0.75F + 1.15F * static_cast<float>(agent % 3));
            for_legs(shown.walks[agent], shown.until[agent], [&](const std::vector<Vec>& leg) {
                std::vector<Vec> points(leg.size());
                for (std::size_t i = 0; i < leg.size(); ++i) {
                    const Vec ahead = leg[std::min(i + 1, leg.size() - 1)] - leg[i > 0 ? i - 1 : 0];
                    points[i] = leg[i] + Vec{-ahead.y, ahead.x}.unit() * lane;
                }
                canvas.polyline(points, category(agent), pen_);
                const std::size_t middle = points.size() / 2;
                const Vec heading = points[middle] - points[middle - 1];
                if (heading.length() < pen_ * 6) return;
                const Vec tip = lerp(points[middle - 1], points[middle], 0.5F) + heading.unit() * (pen_ * 1.6F);
                canvas.arrowhead(tip, heading, pen_ * 3.2F, category(agent));
            });
        }
    }

    void dashed_way(Place from, Place to, Colour colour) const {
        constexpr int most_moves = 200;
        const Flood& flood = model.ways.from(from);
        if (flood.distance(to) > most_moves) return;
        for (const Place next : flood.way(to)) {
            canvas.dashed(at(from), at(next), colour, pen_ * 0.8F, pen_ * 1.3F);
            from = next;
        }
    }

    void selected_way() const {
        const Selection& selection = model.frame.session.selection();
        if (selection.other != nowhere) dashed_way(selection.place, selection.other, theme().text);
        const TreeNode* node = reached_node(model.frame, selection.node);
        const bool is_cut = node != nullptr && node->opened == node->closed && node->place != nowhere;
        if (is_cut && &model.frame.algorithm_run == model.frame.session.playback.first_run()) {
            dashed_way(node->other, node->place, theme().cut);
        }
    }

    void step_line(const Step& step) const {
        const Kind kind = kind_of(step);
        if ((kind == Kind::cut || kind == Kind::mirror) && step.place != nowhere) {
            dashed_way(step.other, step.place, theme().cut);
        } else if (kind == Kind::shorten) {
            dashed_way(step.place, step.other, theme().frontier);
            dashed_way(step.other, model.state->measuring.shortened, theme().frontier);
        }
    }

    void label(Place place, Colour ink) const {
        const Spot& spot = spots[place];
        const std::int64_t rate = model.cave[place].rate;
        if (spot.radius < px(8)) return;
        const bool two_lines = rate > 0 && spot.radius >= px(12.5F);
        const float size = std::clamp(spot.radius * (two_lines ? 0.8F : 1.15F), px(11), px(large_text));
        const TextStyle name{ink, align::centre, size, Face::strong};
        canvas.text(spot.at - Vec{0, two_lines ? size * 0.36F : 0}, elided(model.name(place), spot.radius * 2.2F, name),
                    name);
        if (!two_lines) return;
        canvas.text(spot.at + Vec{0, size * 0.5F},
                    rate < 1000 ? std::to_string(rate) : abbreviated(static_cast<double>(rate)),
                    {fade(ink, 0.85F), align::centre, std::max(size * 0.85F, px(11))});
    }

    void valves() const {
        const auto openings = model.front ? model.front->openings() : std::vector<ShownPlan::Opening>{};
        for (Place place = 0; place < spots.size(); ++place) {
            if (is_dot(place) || !view_.contains(at(place))) continue;
            const Spot& spot = spots[place];
            Colour colour = flooded(place) ? ramp(*flooded(place)) : valve_colour();
            for (const auto& opening : openings) {
                if (opening.visit.valve == place && model.front->reached(opening)) colour = category(opening.agent);
            }
            colour = mix(colour, theme().canvas, spot.fold * 0.7F);
            if (place == model.rules.start) {
                const Rect box = Rect::around(spot.at, {spot.radius * 2, spot.radius * 2});
                canvas.fill(box, colour, spot.radius * 0.3F);
                canvas.outline(box, theme().text, px(1.8F), spot.radius * 0.3F);
            } else {
                canvas.disc(spot.at, spot.radius, colour);
                canvas.ring(spot.at, spot.radius, mix(colour, theme().text, 0.3F * (1 - spot.fold)), px(1.2F));
            }
            label(place, fade(text_colour_on(colour), 1 - spot.fold * 0.6F));
        }
    }

    // The minute of each opening, the agents themselves, and what is wrong.
    void marks(const ShownPlan& shown) const {
        const bool crowded = unit < px(canvas.area.width() < px(360) ? 24 : 14); // minutes would hide names
        for (const auto& opening : shown.openings()) {
            const Spot& spot = spots[opening.visit.valve];
            if (!shown.reached(opening) || !view_.contains(spot.at) || crowded) continue;
            auto words = std::to_string(opening.visit.minute);
            if (spot.radius < px(8) && canvas.area.width() > px(560))
                words = fmt::format("{} {}", elided(model.name(opening.visit.valve), px(40)), words);
            const TextStyle style{theme().text, align::centre, px(spot.radius < px(14) ? 12 : small_text),
                                  Face::strong};
            const Vec size{std::max(measure(words, style).x + px(7), style.size + px(2)), style.size + px(2)};
            const Vec centre = spot.at + Vec{spot.radius * 0.72F + size.x * 0.3F, -spot.radius * 0.72F - size.y * 0.3F};
            canvas.fill(Rect::around(centre, size), theme().canvas, size.y / 2);
            canvas.outline(Rect::around(centre, size), category(opening.agent), px(1.2F), size.y / 2);
            canvas.text(centre, words, style);
        }
        if (shown.rules.start != model.rules.start) note(shown.rules.start, "starts here", theme().cut);
        if (shown.fault != nowhere) note(shown.fault, "illegal move", theme().cut);
        for (std::size_t agent = 0; model.cursor && agent < shown.walks.size(); ++agent) {
            pin(static_cast<int>(agent), shown.walks[agent], *model.cursor);
        }
    }

    // An agent's name, which rides over the valves so as not to hide theirs.
    void pin(int agent, const std::vector<Place>& walk, float minute) const {
        const auto radius_at = [&](float when) {
            return spots[walk[std::min(static_cast<std::size_t>(when), walk.size() - 1)]].radius;
        };
        const float lift = std::lerp(radius_at(minute), radius_at(minute + 1), minute - std::floor(minute));
        const Vec tip = position(walk, minute) - Vec{0, lift};
        if (!canvas.area.contains(tip)) return;
        const Vec head = tip - Vec{0, px(10)};
        const Colour colour = category(static_cast<std::size_t>(agent));
        canvas.triangle(tip, head - Vec{px(6), 0}, head + Vec{px(6), 0}, colour);
        canvas.tag(head, agent_name(agent), small(text_colour_on(colour), align::bottom, Face::strong), colour);
    }

    void note(Place place, std::string_view words, Colour colour) const {
        halo(place, colour);
        if (!canvas.area.contains(at(place))) return;
        canvas.tag(at(place) + Vec{0, spots[place].radius + px(8)}, words, small(colour, align::top));
    }

    void step_marks(const Step& step) const {
        const Kind kind = kind_of(step);
        if (kind == Kind::cut || kind == Kind::mirror) {
            const Place place = step.place == nowhere ? step.other : step.place;
            note(place,
                 fmt::format("{}at most {}", step.place == nowhere ? "handing over: " : "", model.figure(step.value)),
                 theme().cut);
        } else if (kind == Kind::overlap) {
            note(step.place, "taken", theme().cut);
        } else if (kind == Kind::shorten) {
            halo(step.place, theme().frontier);
            halo(model.state->measuring.shortened, theme().frontier);
            note(step.other, "through " + elided(model.name(step.other), px(80)), theme().current);
        } else if (kind == Kind::record && step.place != nowhere) {
            note(step.place, "new best", theme().found);
        } else if (step.place != nowhere) {
            halo(step.place, theme().current);
        }
    }

    float pen_; // the width of a route
    Rect view_;
};

} // namespace

void paint_graph(const GraphPicture& picture) { GraphPainter(picture).paint(); }

Legend graph_legend(const ViewModel& model) {
    Legend legend{{"Start", theme().text, Swatch::outline},
                  {"Valve and its rate", valve_colour(), Swatch::disc},
                  {"Dry valve", theme().done, Swatch::disc}};
    if (model.front) {
        const int agents = model.front->rules.agents;
        const std::string& what = model.front->label;
        if (agents == 1) legend.push_back({what, category(0), Swatch::line});
        for (int agent = 0; agents > 1 && agent < agents; ++agent) {
            legend.push_back(
                {fmt::format("{}: {}", what, lower_case(agent_name(agent))), category(agent), Swatch::line});
        }
        if (model.state == nullptr) legend.push_back({"Minute of opening", category(0), Swatch::ring});
    }
    if (model.behind) legend.push_back({model.behind->label, faint(category(0)), Swatch::square});
    if (model.state == nullptr || model.state->done) return legend;
    if (model.state->phase == Phase::distances) legend.push_back({"Distance", 0, Swatch::ramp});
    if (model.frame.too_fast()) return legend;
    legend.push_back({"This step", theme().current, Swatch::ring});
    if (model.state->phase == Phase::distances && model.cave.size() <= most_for_floyd_warshall) {
        legend.push_back({"Shorter way", theme().frontier, Swatch::dashes});
    }
    if (model.state->cuts > 0) legend.push_back({"Cut", theme().cut, Swatch::dashes});
    return legend;
}

} // namespace searchlight::valves
