#include "app/views/common/rooms_view.hpp"

#include "app/ui/icons.hpp"
#include "app/ui/plot.hpp"

namespace searchlight::ui {

std::optional<Vec> RoomsView::locate(Place room) const {
    if (room >= grid_.count()) return std::nullopt;
    return camera.to_screen(centre_of(grid_, room));
}

Rect RoomsView::box(Place room) const { return Rect::around(*locate(room), camera.scale() * (2 * room_half)); }

void RoomsView::paint_floor(const Painter& painter, const Places& places, const Numbers& numbers) const {
    const float unit = camera.scale().x;
    const Rect whole = Rect{*locate(0), *locate(grid_.count() - 1)}.inset(-0.5F * unit);
    painter.outline(whole, theme().border, std::clamp(unit * 0.03F, 1.0F, px(4)), unit * 0.14F);
    const auto passage = [&](Cell from, Cell to) {
        painter.fill(Rect{*locate(grid_.place(from)), *locate(grid_.place(to))}.inset(-passage_half * unit),
                     mix(theme().canvas, theme().raised, 0.5F));
    };
    for (int y = 0; y < grid_.height; ++y) passage(Cell(0, y), Cell(grid_.width - 1, y));
    for (int x = 0; x < grid_.width; ++x) passage(Cell(x, 0), Cell(x, grid_.height - 1));
    const auto most = static_cast<float>(numbers.top());
    for (Place room = 0; room < grid_.count(); ++room) {
        const Colour floor =
            numbers.has(room) ? floor_colour(static_cast<float>(numbers.values[room]) / most) : theme().raised;
        painter.fill(box(room), floor, unit > px(30) ? unit * 0.08F : 0);
    }
    if (places.goal != nowhere)
        painter.outline(box(places.goal), theme().found, std::clamp(unit * 0.025F, 1.0F, px(3)), unit * 0.08F);
}

void RoomsView::paint_labels(const Painter& painter, const Places& places, const Numbers& numbers) const {
    const float unit = camera.scale().x;
    const bool worded = unit >= px(66);
    const float size = px(unit < px(96) ? 11 : small_text);
    if (const auto goal = locate(places.goal)) {
        painter.disc(*goal, unit * 0.15F + 1, theme().found);
        if (unit > px(40))
            painter.text(*goal, icon::star,
                         {text_colour_on(theme().found), align::centre, std::min(unit * 0.22F, px(title_text))});
        const Vec corner = *goal + Vec{room_half * unit, (0.5F + room_half) / 2 * unit};
        if (worded) painter.text(corner, places.goal_name, {theme().found, align::right, size, Face::strong});
    }
    if (const auto start = locate(places.start)) {
        painter.disc(*start, unit * 0.06F + 1, theme().text);
        if (worded)
            painter.text(box(places.start).min + Vec{0, -px(1)}, "Start", {theme().text, {0, 1}, size, Face::strong});
    }
    for (Place room = 0; worded && room < grid_.count(); ++room) {
        if (!numbers.has(room)) continue;
        painter.text(box(room).inset(px(4), px(2)).min, abbreviated(numbers.values[room]),
                     {mix(theme().muted, theme().text, 0.5F), align::top_left, px(11)});
    }
}

void RoomsView::outline(const Painter& painter, Place room, Colour colour) const {
    painter.outline(box(room), colour, std::clamp(camera.scale().x * 0.02F, 1.0F, px(3)), camera.scale().x * 0.08F);
}

void RoomsView::paint_paths(const Painter& painter, const Frame& frame, const Marks& marks,
                            const Options& options) const {
    // One path has its moves numbered, and a walker: the one in hand, or else the first that is drawn in full.
    auto lead = std::ranges::find(marks.paths, Role::current, &PathMark::role);
    if (lead == marks.paths.end()) lead = std::ranges::find(marks.paths, false, &PathMark::faint);
    std::optional<PathDrawing> leading;
    for (auto path = marks.paths.begin(); path != marks.paths.end(); ++path) {
        PathDrawing drawing(grid_, *path, camera);
        drawing.paint(painter, std::min(path->until, static_cast<float>(path->duration())),
                      path->faint      ? 0.6F
                      : options.steady ? 1
                                       : 0.9F);
        if (path == lead) leading = std::move(drawing);
    }
    if (!leading || !options.steady) return;
    const float walked = std::min(lead->until, static_cast<float>(lead->duration()));
    if (options.move_numbers) leading->number(painter, walked);
    if (lead->role == Role::found && !frame.result_progress && walked == static_cast<float>(lead->duration())) return;

    Vec walker = leading->at(walked);
    if (const auto from = locate(options.jumped_from)) walker = lerp(*from, walker, frame.ease);
    const float radius = std::clamp(camera.scale().x * 0.085F, px(2.5F), px(16));
    painter.disc(walker, radius + px(2), theme().canvas);
    painter.disc(walker, radius, colour_of(*lead));
}

Place RoomsView::draw(const Frame& frame, const Canvas& canvas, const Marks& marks, const Options& options) {
    grid_ = Grid::of(frame.places);
    const Rect world = Rect{{0, 0}, centre_of(grid_, grid_.count() - 1)}.inset(-0.5F);
    camera.set_area(canvas.area, world,
                    {.most_scale = {px(260), px(260)}, .margin = std::min(px(12), canvas.area.height() / 24)});
    camera.handle_mouse(canvas);
    paint_floor(canvas, frame.places, marks.numbers);
    if (frame.selection.place < grid_.count()) {
        canvas.outline(box(frame.selection.place).inset(-px(4)), theme().text, px(2), camera.scale().x * 0.08F + px(4));
    }
    paint_paths(canvas, frame, marks, options);
    paint_labels(canvas, frame.places, marks.numbers);
    if (options.steady) {
        for (const auto& [from, to, role] : marks.pairs)
            canvas.dashed(*locate(from), *locate(to), colour_of(role), px(2));
        for (const auto& [place, role, note, heading] : marks.places) {
            outline(canvas, place, colour_of(role));
            if (!note.full.empty())
                canvas.tag(box(place).point(0.5F, 1), frame.spoilers.text(note), small(colour_of(role), align::top));
        }
    }
    const Vec under = camera.to_world(canvas.mouse).rounded();
    if (!canvas.hovered || canvas.dragging || !world.contains(under)) return nowhere;
    return grid_.place(Cell(static_cast<int>(under.x), static_cast<int>(under.y)));
}

} // namespace searchlight::ui
