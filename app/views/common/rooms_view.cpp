#include "app/views/common/rooms_view.hpp"

#include <fmt/core.h>

#include "app/ui/icons.hpp"
#include "app/ui/plot.hpp"
#include "app/ui/recorder.hpp"
#include "app/ui/widgets.hpp"
#include "app/views/common/path_drawing.hpp"
#include "app/views/vault/doors.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::vault {
namespace {

using namespace ui;

// Where the path in hand ended at a step: a step that only looks through a door is about the room beyond it.
Place room_in_hand(const Step& step) {
    const bool entered = kind_of(step) == Kind::enter || kind_of(step) == Kind::branch;
    return entered || step.other == nowhere ? step.place : step.other;
}

} // namespace

bool shows_heat(const Frame& frame, const ViewModel& model, const Choices& choices) {
    const Mode mode = frame.session.mode();
    return choices.heat && model.search != nullptr && (mode == Mode::watch || mode == Mode::edit);
}

std::optional<Vec> RoomsView::locate(Place room) const {
    if (room >= grid_.rooms()) return std::nullopt;
    return camera.to_screen(centre_of(grid_, room));
}

Rect RoomsView::box(Place room) const { return Rect::around(*locate(room), camera.scale() * (2 * room_half)); }

void RoomsView::paint_floor(const Painter& painter, const ViewModel& model, bool heat) const {
    const float unit = camera.scale().x;
    const Rect whole = Rect{*locate(Rooms::start), *locate(grid_.vault())}.inset(-0.5F * unit);
    painter.outline(whole, theme().border, std::clamp(unit * 0.03F, 1.0F, px(4)), unit * 0.14F);
    const Colour passage = mix(theme().canvas, theme().raised, 0.5F);
    for (int y = 0; y < grid_.height; ++y) {
        const Rect across{camera.to_screen({0, y - passage_half}),
                          camera.to_screen({grid_.width - 1.0F, y + passage_half})};
        painter.fill(across, passage);
    }
    for (int x = 0; x < grid_.width; ++x) {
        const Rect along{camera.to_screen({x - passage_half, 0}),
                         camera.to_screen({x + passage_half, grid_.height - 1.0F})};
        painter.fill(along, passage);
    }
    const auto most = heat ? static_cast<float>(std::ranges::max(model.search->visits)) : 0;
    for (Place room = 0; room < grid_.rooms(); ++room) {
        const auto visits = heat ? static_cast<float>(model.search->visits[room]) : 0;
        const Colour floor = visits > 0 ? mix(theme().raised, ramp(visits / most), 0.28F) : theme().raised;
        painter.fill(box(room), floor, unit > px(30) ? unit * 0.08F : 0);
    }
    painter.outline(box(grid_.vault()), theme().found, std::clamp(unit * 0.025F, 1.0F, px(3)), unit * 0.08F);
}

void RoomsView::paint_labels(const Painter& painter, const ViewModel& model, bool heat) const {
    const float unit = camera.scale().x;
    const Vec goal = *locate(grid_.vault());
    painter.disc(goal, unit * 0.15F + 1, theme().found);
    if (unit > px(40))
        painter.text(goal, icon::star,
                     {text_colour_on(theme().found), align::centre, std::min(unit * 0.22F, px(title_text))});
    painter.disc(*locate(Rooms::start), unit * 0.06F + 1, theme().text);
    if (unit < px(66)) return;
    const float size = px(unit < px(96) ? 11 : small_text);
    const float margin = (0.5F + room_half) / 2 * unit;
    painter.text(box(Rooms::start).min + Vec{0, -px(1)}, "Start", {theme().text, {0, 1}, size, Face::strong});
    painter.text(goal + Vec{room_half * unit, margin}, "Vault", {theme().found, align::right, size, Face::strong});
    for (Place room = 0; heat && room < grid_.rooms(); ++room) {
        const std::uint32_t visits = model.search->visits[room];
        if (visits == 0) continue;
        painter.text(box(room).inset(px(4), px(2)).min, abbreviated(visits),
                     {mix(theme().muted, theme().text, 0.5F), align::top_left, px(11)});
    }
}

void RoomsView::paint_doors(const Painter& painter, const ViewModel& model) const {
    const float unit = camera.scale().x;
    const float radius = std::clamp(unit * 0.085F, px(3.5F), px(18));
    const Vec centre = *locate(model.room);
    const bool stopped = model.source == ViewModel::Source::evidence && model.tried &&
                         (!model.has_doors() || model.door(*model.tried) != DoorState::open);
    painter.outline(box(model.room), stopped ? theme().cut : theme().current, std::clamp(unit * 0.02F, 1.0F, px(3)),
                    unit * 0.08F);
    for (const Door door : all_doors) {
        const bool tried = model.tried == door;
        if (!model.has_doors() && !tried) continue;
        const DoorState state = model.has_doors() ? model.door(door) : DoorState::locked;
        const Vec at = centre + heading_of(door) * std::max((room_half - 0.04F) * unit, radius * 1.8F);
        painter.disc(at, radius * 1.2F, theme().canvas);
        paint_door(painter, at, radius * 0.9F, door, state);
        if (tried) painter.ring(at, radius * 1.25F, stopped ? theme().cut : theme().text, px(1.5F));
        record_area(fmt::format("door {} {}", letter(door), name_of(state)),
                    Rect::around(at, {2 * radius, 2 * radius}));
    }
}

void RoomsView::paint_paths(const Painter& painter, const Frame& frame, const ViewModel& model, bool numbers) const {
    const float unit = camera.scale().x;
    const PathDrawing drawing(grid_, model.route, camera);
    const auto paint_aside = [&](float opacity) {
        PathDrawing(grid_, *model.aside, camera).paint(painter, static_cast<float>(model.aside->path.size()), opacity);
    };
    // The shortest path is lost under the longest, so it always goes on top.
    if (model.aside && model.aside->kind == PathKind::longest) paint_aside(0.6F);
    const bool flitting = !model.steady && !frame.result_progress;
    drawing.paint(painter, model.walked, flitting ? 0.9F : 1);
    if (model.aside && model.aside->kind == PathKind::shortest) paint_aside(1);
    if (numbers && model.steady) drawing.number(painter, model.walked);
    if (flitting || (model.source == ViewModel::Source::best && !frame.result_progress &&
                     !(model.walked < model.route.path.size())))
        return;

    Vec walker = drawing.at(model.walked);
    const Place before = room_in_hand(frame.algorithm_run.previous());
    const bool jumped =
        model.source == ViewModel::Source::step && !model.tried && model.walked >= model.route.path.size();
    if (jumped && before < grid_.rooms()) walker = lerp(*locate(before), walker, frame.ease);
    const float radius = std::clamp(unit * 0.085F, px(2.5F), px(16));
    painter.disc(walker, radius + px(2), theme().canvas);
    painter.disc(walker, radius, colour_of(model.route.kind));
}

std::optional<Place> RoomsView::draw(const Frame& frame, const ViewModel& model, const Choices& choices, Rect area) {
    const Canvas canvas("picture", area);
    grid_ = model.maze.grid;
    const Rect world = Rect{{0, 0}, centre_of(grid_, grid_.vault())}.inset(-0.5F);
    camera.set_area(area, world, {.most_scale = {px(260), px(260)}, .margin = std::min(px(12), area.height() / 24)});
    camera.handle_mouse(canvas);

    const bool heat = shows_heat(frame, model, choices);
    paint_floor(canvas, model, heat);
    const Selection& selection = frame.session.selection();
    if (selection.place < grid_.rooms()) {
        canvas.outline(box(selection.place).inset(-px(4)), theme().text, px(2), camera.scale().x * 0.08F + px(4));
    }
    paint_paths(canvas, frame, model, choices.numbers);
    paint_labels(canvas, model, heat);
    if (model.steady) paint_doors(canvas, model);

    const Vec under = camera.to_world(canvas.mouse).rounded();
    if (!canvas.hovered || canvas.dragging || !world.contains(under)) return std::nullopt;
    const auto room = static_cast<Place>(under.y * static_cast<float>(grid_.width) + under.x);
    show_tooltip(
        fmt::format("Room {}{}", grid_.name(room), heat ? ": " + counted(model.search->visits[room], "visit") : ""));
    return canvas.clicked ? std::optional(room) : std::nullopt;
}

} // namespace searchlight::vault
