// Draws a graph whose places GraphView has put on the screen.
#include <fmt/format.h>

#include <ranges>

#include "app/ui/plot.hpp"
#include "app/views/common/graph_view.hpp"
#include "app/views/common/marks.hpp"
#include "app/views/common/recent_steps.hpp"

namespace searchlight::ui {
namespace {

// A waypoint at which a path acts.
struct Act {
    const PathMark* path;
    Place place;
    int time;

    [[nodiscard]] bool reached() const { return static_cast<float>(time) <= path->until; }
};

// The acts of the faint paths or of the others, earliest first.
std::vector<Act> acts_of(const Marks& marks, bool faint) {
    std::vector<Act> all;
    for (const PathMark& path : marks.paths) {
        for (const auto& [place, time, acts] : path.waypoints) {
            if (acts && path.faint == faint) all.push_back({&path, place, time});
        }
    }
    std::ranges::stable_sort(all, {}, &Act::time);
    return all;
}

struct GraphPainter {
    using Spot = GraphView::Spot;

    const Frame& frame;
    const Canvas& canvas;
    const Marks& marks;
    const std::vector<Spot>& spots;
    Ways& ways;
    const Collapse* collapse; // may be null
    bool collapsed;           // as a whole
    float unit;
    float heaviest; // of the places' weights
    const Places& places = frame.places;
    float pen = std::clamp(unit * (frame.poster ? 0.11F : 0.075F), px(1.6F), px(4.5F)); // the width of a path
    Rect view = canvas.area.inset(-px(32));
    float highest = static_cast<float>(marks.numbers.top());
    std::vector<Act> acts = acts_of(marks, false);

    void paint(std::optional<float> time, Place hovered) const {
        const Selection& selection = frame.selection;
        links();
        faint_paths();
        light();
        dots();
        lengths();
        paths();
        if (selection.other != nowhere) dashed_way(selection.place, selection.other, theme().text);
        for (const auto& [from, to, role] : marks.pairs) {
            if (!frame.too_fast()) dashed_way(from, to, colour_of(role));
        }
        discs();
        for (const PlaceMark& mark : marks.places) {
            if (!frame.too_fast()) halo(mark.place, colour_of(mark.role));
        }
        if (!frame.poster) times();
        for (const PathMark& path : marks.paths) {
            if (time && !path.faint) pin(path, *time);
        }
        if (!frame.too_fast() && !frame.poster) notes();
        for (const Place place : {selection.place, selection.other}) {
            if (place != nowhere) halo(place, theme().text, px(7));
        }
        if (hovered != nowhere) halo(hovered, theme().muted, px(3));
    }

    [[nodiscard]] Vec at(Place place) const { return spots[place].at; }
    [[nodiscard]] bool is_dot(Place place) const { return places.weight(place) == 0 && place != places.start; }
    [[nodiscard]] bool in_view(Vec a, Vec b) const {
        return view.overlaps({{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}});
    }
    // A place's opacity. One that lies on no link of the collapsed graph fades as it collapses.
    [[nodiscard]] float presence(Place place) const {
        const bool needed = collapse == nullptr || collapse->targets[place].link.from != nowhere;
        return needed ? 1 : 1 - 0.75F * spots[place].collapsed;
    }
    void halo(Place place, Colour colour, float gap = px(4)) const {
        canvas.ring(at(place), spots[place].radius + gap, colour, px(2.2F));
    }
    [[nodiscard]] std::optional<Colour> number_colour(Place place) const {
        if (frame.too_fast() || !marks.numbers.has(place)) return std::nullopt;
        return ramp(static_cast<float>(marks.numbers.values[place]) / highest);
    }

    void links() const {
        constexpr std::size_t most_lines = 40'000;
        constexpr std::size_t crowded = 64; // a place with more links is taken to have two-way ones
        const float thickness = unit < px(14) ? 1 : std::min(unit * (frame.poster ? 0.07F : 0.04F), px(2));
        const Colour colour = mix(theme().border, theme().done, places.count > 128 ? 0.15F : frame.poster ? 1 : 0.45F);
        for (Place from = 0; from < places.count; ++from) {
            const auto all = places.links(from);
            for (const Place to : all.first(std::min(all.size(), most_lines / places.count))) {
                if (to == from || !in_view(at(from), at(to))) continue;
                const bool two_way =
                    places.links(to).size() > crowded || std::ranges::count(places.links(to), from) > 0;
                if (two_way && to < from) continue;
                const Colour ink = fade(colour, std::min(presence(from), presence(to)));
                canvas.line(at(from), at(to), ink, thickness);
                if (!two_way)
                    canvas.arrowhead(lerp(at(from), at(to), 0.62F), at(to) - at(from), thickness * 6, theme().muted);
            }
        }
    }

    // Each recent move is a spark that runs along its way and fades. A place at which a path has acted glows.
    void light() const {
        std::vector<Spark> sparks;
        const bool walking = frame.result_progress || (frame.poster && frame.solved);
        for (Place place = 0; (frame.poster || walking) && place < spots.size(); ++place) {
            if (is_dot(place)) continue;
            const auto act = std::ranges::find(acts, place, &Act::place);
            if (walking && act != acts.end() && act->reached()) {
                // It flares as it opens, and then settles.
                const float since = act->path->until - static_cast<float>(act->time);
                sparks.push_back({at(place), at(place), spots[place].radius * (4.6F + std::max(0.0F, 1.6F - since)),
                                  colour_of(*act->path)});
            } else if (frame.poster) {
                sparks.push_back({at(place), at(place), spots[place].radius * 3.2F, fade(weight_colour(place), 0.8F)});
            }
        }
        for (const RecentStep& step : recent_steps(frame, frame.poster ? 64 : 48)) {
            if (step.from >= spots.size() || step.from == step.to || ways.from(step.from).distance(step.to) > 200)
                continue;
            std::vector<Place> walk = ways.from(step.from).way(step.to);
            walk.insert(walk.begin(), step.from);
            const float head = std::min(step.age * 1.5F, 1.0F) * static_cast<float>(walk.size() - 1);
            const Vec aside =
                Vec{std::cos(static_cast<float>(step.node % 97)), std::sin(static_cast<float>(step.node % 97))} *
                (pen * 1.6F);
            const Colour colour = step.role == Role::cut ? theme().cut : glow_colour();
            sparks.push_back({position(walk, std::max(head - 0.45F, std::floor(head))) + aside,
                              position(walk, head) + aside, pen * 4, colour, step.age * step.age});
        }
        canvas.glow(std::move(sparks));
    }

    [[nodiscard]] Colour weight_colour(Place place) const {
        return ramp(0.25F + 0.75F * static_cast<float>(places.weight(place)) / heaviest);
    }

    void dots() const {
        const bool named = unit > px(64) && !frame.poster;
        for (Place place = 0; place < spots.size(); ++place) {
            if (!is_dot(place) || !view.contains(at(place))) continue;
            const Spot& spot = spots[place];
            const auto numbered = number_colour(place);
            const Colour colour = numbered ? *numbered : fade(theme().done, presence(place));
            if (spot.radius > px(1.5F)) {
                canvas.disc(spot.at, spot.radius, colour);
            } else if (numbered) {
                canvas.fill(Rect::around(spot.at, {px(3), px(3)}), colour);
            } else if (places.links(place).empty()) {
                canvas.fill(Rect::around(spot.at, {px(2), px(2)}), theme().done); // no link shows where it is
            }
            if (named && spot.collapsed < 1) {
                canvas.text(spot.at + Vec{0, spot.radius + pen * 1.5F}, elided(places.name(place), unit * 0.8F),
                            small(fade(theme().muted, 1 - spot.collapsed), align::top));
            }
        }
    }

    // The lengths between kept places, once the graph is collapsed.
    void lengths() const {
        if (collapse == nullptr || !collapsed || !collapse->legible() || unit < px(22) || frame.poster) return;
        for (const auto& [from, to, length] : collapse->links) {
            const Vec along = at(to) - at(from);
            if (along.length() < spots[from].radius + spots[to].radius + px(20)) continue;
            // A corridor that several links share is drawn along the shortest of them, so only that one gets a label.
            const auto way = ways.from(from).way(to);
            const auto follows = [&](Place place) {
                const Collapse::Link& own = collapse->targets[place].link;
                return place == to || (own.from == from && own.to == to);
            };
            if (!std::ranges::all_of(way, follows)) continue;
            const Vec side = Vec{along.y, -along.x}.unit() * (pen * 2 + px(6));
            canvas.text(lerp(at(from), at(to), 0.5F) + (side.y > 0 ? side * -1 : side), std::to_string(length),
                        small(theme().muted, align::centre));
        }
    }

    [[nodiscard]] Vec position(const std::vector<Place>& walk, float time) const {
        const auto before = std::min(static_cast<std::size_t>(time), walk.size() - 1);
        const auto after = std::min(before + 1, walk.size() - 1);
        return lerp(at(walk[before]), at(walk[after]), time - std::floor(time));
    }

    // Calls `draw` with the points of each stretch that a path goes without stopping or turning back.
    template <class Draw>
    void for_legs(const std::vector<Place>& walk, float until, Draw draw) const {
        std::vector<Vec> leg{at(walk[0])};
        const auto end_leg = [&] {
            if (leg.size() > 1) draw(leg);
            leg = {leg.back()};
        };
        for (std::size_t time = 1; time < walk.size() && static_cast<float>(time - 1) < until; ++time) {
            if (walk[time] == walk[time - 1] || (time > 1 && walk[time] == walk[time - 2])) end_leg();
            const Vec next = position(walk, std::min(static_cast<float>(time), until));
            if ((next - leg.back()).length() > 0.5F) leg.push_back(next);
        }
        end_leg();
    }

    void faint_paths() const {
        for (const PathMark& path : marks.paths) {
            if (!path.faint) continue;
            const Colour colour = faint(colour_of(path));
            for_legs(ways.walk(path), path.until, [&](const std::vector<Vec>& leg) {
                for (std::size_t i = 1; i < leg.size(); ++i) {
                    if (!in_view(leg[i - 1], leg[i])) continue;
                    canvas.line(leg[i - 1], leg[i], colour, pen * 4);
                    canvas.disc(leg[i], pen * 2, colour);
                }
            });
        }
        for (const Act& act : acts_of(marks, true)) {
            canvas.disc(at(act.place), spots[act.place].radius + pen * 1.6F, faint(colour_of(*act.path)));
        }
    }

    // Paths keep to the right, each in a lane of its own, so that a way there and back shows as two lines.
    void paths() const {
        for (int drawn = 0; const PathMark& path : marks.paths) {
            if (path.faint) continue;
            const float lane = pen * (0.75F + 1.15F * static_cast<float>(drawn++ % 3));
            for_legs(ways.walk(path), path.until, [&](const std::vector<Vec>& leg) {
                std::vector<Vec> points(leg.size());
                for (std::size_t i = 0; i < leg.size(); ++i) {
                    const Vec ahead = leg[std::min(i + 1, leg.size() - 1)] - leg[i > 0 ? i - 1 : 0];
                    points[i] = leg[i] + Vec{-ahead.y, ahead.x}.unit() * lane;
                }
                canvas.polyline(points, colour_of(path), pen);
                const std::size_t middle = points.size() / 2;
                const Vec heading = points[middle] - points[middle - 1];
                if (heading.length() < pen * 6) return;
                const Vec tip = lerp(points[middle - 1], points[middle], 0.5F) + heading.unit() * (pen * 1.6F);
                canvas.arrowhead(tip, heading, pen * 3.2F, colour_of(path));
            });
        }
    }

    void dashed_way(Place from, Place to, Colour colour) const {
        constexpr int most_moves = 200;
        const WaysFrom& from_here = ways.from(from);
        if (from_here.distance(to) > most_moves) return;
        for (const Place next : from_here.way(to)) {
            canvas.dashed(at(from), at(next), colour, pen * 0.8F, pen * 1.3F);
            from = next;
        }
    }

    void label(Place place, Colour ink) const {
        const Spot& spot = spots[place];
        const std::int64_t weight = places.weight(place);
        if (spot.radius < px(8)) return;
        const bool two_lines = weight > 0 && spot.radius >= px(12.5F);
        const float size = std::clamp(spot.radius * (two_lines ? 0.8F : 1.15F), px(11), px(large_text));
        const TextStyle name{ink, align::centre, size, Face::strong};
        canvas.text(spot.at - Vec{0, two_lines ? size * 0.36F : 0},
                    elided(places.name(place), spot.radius * 2.2F, name), name);
        if (!two_lines) return;
        canvas.text(spot.at + Vec{0, size * 0.5F},
                    weight < 1000 ? std::to_string(weight) : abbreviated(static_cast<double>(weight)),
                    {fade(ink, 0.85F), align::centre, std::max(size * 0.85F, px(11))});
    }

    void discs() const {
        for (Place place = 0; place < spots.size(); ++place) {
            if (is_dot(place) || !view.contains(at(place))) continue;
            const Spot& spot = spots[place];
            Colour colour = frame.poster ? weight_colour(place) : number_colour(place).value_or(place_colour());
            for (const Act& act : acts) {
                if (act.place == place && act.reached()) colour = colour_of(*act.path);
            }
            colour = mix(colour, theme().canvas, spot.collapsed * 0.7F);
            if (place == places.start) {
                const Rect box = Rect::around(spot.at, {spot.radius * 2, spot.radius * 2});
                canvas.fill(box, colour, spot.radius * 0.3F);
                canvas.outline(box, theme().text, px(1.8F), spot.radius * 0.3F);
            } else {
                canvas.disc(spot.at, spot.radius, colour);
                canvas.ring(spot.at, spot.radius, mix(colour, theme().text, 0.3F * (1 - spot.collapsed)), px(1.2F));
            }
            label(place, fade(text_colour_on(colour), 1 - spot.collapsed * 0.6F));
        }
    }

    // Labels each place at which a path acts with the time.
    void times() const {
        const bool crowded = unit < px(canvas.area.width() < px(360) ? 24 : 14); // times would hide names
        for (const Act& act : acts) {
            const Spot& spot = spots[act.place];
            if (!act.reached() || !view.contains(spot.at) || crowded) continue;
            auto words = std::to_string(act.time);
            if (spot.radius < px(8) && canvas.area.width() > px(560))
                words = fmt::format("{} {}", elided(places.name(act.place), px(40)), words);
            const TextStyle style{theme().text, align::centre, px(spot.radius < px(14) ? 12 : small_text),
                                  Face::strong};
            const Vec size{std::max(measure(words, style).x + px(7), style.size + px(2)), style.size + px(2)};
            const Vec centre = spot.at + Vec{spot.radius * 0.72F + size.x * 0.3F, -spot.radius * 0.72F - size.y * 0.3F};
            canvas.fill(Rect::around(centre, size), theme().canvas, size.y / 2);
            canvas.outline(Rect::around(centre, size), colour_of(*act.path), px(1.2F), size.y / 2);
            canvas.text(centre, words, style);
        }
    }

    // Draws a path's label above where it is at that time, so that it hides no place's name.
    void pin(const PathMark& path, float time) const {
        const std::vector<Place> walk = ways.walk(path);
        const Vec tip =
            position(walk, time) - Vec{0, std::clamp(unit * 0.48F, px(6), px(30))}; // clear of the largest place
        if (!canvas.area.contains(tip)) return;
        const Vec head = tip - Vec{0, px(10)};
        const Colour colour = colour_of(path);
        canvas.triangle(tip, head - Vec{px(6), 0}, head + Vec{px(6), 0}, colour);
        canvas.tag(head, path.label, small(text_colour_on(colour), align::bottom, Face::strong), colour);
    }

    // A note goes on the first side of its place where it covers no other note. It tries below first.
    void notes() const {
        std::vector<Rect> taken;
        for (const PlaceMark& mark : marks.places) {
            if (!mark.note.full.empty())
                taken.push_back(Rect::around(at(mark.place), Vec{2, 2} * spots[mark.place].radius));
        }
        for (const PlaceMark& mark : marks.places | std::views::reverse) {
            if (mark.note.full.empty() || !canvas.area.contains(at(mark.place))) continue;
            const std::string words = frame.spoilers.text(mark.note);
            const TextStyle style = small(colour_of(mark.role), align::centre);
            const Vec size = measure(words, style) + Vec{px(12), px(6)};
            const auto beside = [&](Vec way) {
                return Rect::around(
                    at(mark.place) + way * (spots[mark.place].radius + px(8)) + Vec{way.x * size.x, way.y * size.y} / 2,
                    size);
            };
            constexpr std::array<Vec, 6> ways_out{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {0, 2.4F}, {0, -2.4F}}};
            const auto* const free = std::ranges::find_if(ways_out, [&](Vec way) {
                return std::ranges::none_of(taken, [&](const Rect& other) { return other.overlaps(beside(way)); });
            });
            taken.push_back(canvas.tag(beside(free != ways_out.end() ? *free : ways_out[0]).centre(), words, style));
        }
    }
};

} // namespace

void GraphView::paint(const Frame& frame, const Canvas& canvas, const Marks& marks, const Options& options) const {
    const bool collapsed = options.collapsed >= static_cast<float>(spots_.size());
    GraphPainter{frame, canvas, marks, spots_, *ways_, options.collapse, collapsed, unit(), std::max(heaviest_, 1.0F)}
        .paint(options.time, hovered_);
}

} // namespace searchlight::ui
