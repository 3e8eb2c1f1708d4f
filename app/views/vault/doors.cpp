// How a door looks, in the rooms and under the hash.
#include "app/views/vault/view.hpp"

#include "app/ui/recorder.hpp"

namespace searchlight::vault {

using namespace ui;

namespace {

Vec heading_of(Door door) { return Vec(directions[door].x, directions[door].y); }

} // namespace

Colour door_colour(DoorState state) {
    return state == DoorState::open ? theme().frontier : state == DoorState::locked ? theme().cut : theme().muted;
}

std::string_view name_of(DoorState state) {
    return state == DoorState::open ? "open" : state == DoorState::locked ? "locked" : "wall";
}

void paint_door(const Painter& painter, Vec centre, float radius, Door door, DoorState state) {
    const Colour colour = door_colour(state);
    if (state == DoorState::open) {
        painter.arrowhead(centre + heading_of(door) * radius, heading_of(door), radius * 1.6F, colour);
    } else if (state == DoorState::locked) {
        paint_cross(painter, centre, radius * 0.58F, colour);
    } else {
        const float thickness = std::max(1.0F, radius * 0.24F);
        const Vec slant = Vec{0.52F, -0.52F} * radius;
        painter.ring(centre, radius * 0.75F, colour, thickness);
        painter.line(centre - slant, centre + slant, colour, thickness);
    }
}

void paint_doors(const Painter& painter, const RoomsView& rooms, const ViewModel& model) {
    const float unit = rooms.camera.scale().x;
    const float radius = std::clamp(unit * 0.085F, px(3.5F), px(18));
    const Vec centre = *rooms.locate(model.room);
    const bool stopped = model.source == ViewModel::Source::evidence && model.tried &&
                         (!model.has_doors() || model.door(*model.tried) != DoorState::open);
    rooms.outline(painter, model.room, stopped ? theme().cut : theme().current);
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

} // namespace searchlight::vault
