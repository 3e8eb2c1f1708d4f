// How a door looks, in the rooms and under the hash.
#pragma once

#include "app/ui/painter.hpp"
#include "solvers/vault/maze.hpp"

namespace searchlight::vault {

// A unit vector.
ui::Vec heading_of(Door door);
ui::Colour colour_of(DoorState state);
std::string_view name_of(DoorState state);

// Open is an arrow, locked a cross, and facing the wall a barred ring.
void paint_door(const ui::Painter& painter, ui::Vec centre, float radius, Door door, DoorState state);
void paint_cross(const ui::Painter& painter, ui::Vec centre, float radius, ui::Colour colour);

} // namespace searchlight::vault
