#include "app/views/vault/doors.hpp"

namespace searchlight::vault {

using namespace ui;

Vec heading_of(Door door) { return std::array<Vec, 4>{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}}[door]; }

Colour colour_of(DoorState state) {
    return state == DoorState::open ? theme().frontier : state == DoorState::locked ? theme().cut : theme().muted;
}

std::string_view name_of(DoorState state) {
    return state == DoorState::open ? "open" : state == DoorState::locked ? "locked" : "wall";
}

void paint_cross(const Painter& painter, Vec centre, float radius, Colour colour) {
    const float thickness = std::max(1.0F, radius * 0.5F);
    painter.line(centre - Vec{radius, radius}, centre + Vec{radius, radius}, colour, thickness);
    painter.line(centre - Vec{radius, -radius}, centre + Vec{radius, -radius}, colour, thickness);
}

void paint_door(const Painter& painter, Vec centre, float radius, Door door, DoorState state) {
    const Colour colour = colour_of(state);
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

} // namespace searchlight::vault
