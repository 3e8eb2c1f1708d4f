// How a door looks, in the rooms and under the hash.
#pragma once

#include "app/views/common/rooms_view.hpp"
#include "app/views/vault/view_model.hpp"

namespace searchlight::vault {

ui::Colour door_colour(DoorState state);
std::string_view name_of(DoorState state);

// Open is an arrow, locked a cross, and facing the wall a barred ring.
void paint_door(const ui::Painter& painter, ui::Vec centre, float radius, Door door, DoorState state);
// Those of the room where the hash is taken.
void paint_doors(const ui::Painter& painter, const ui::RoomsView& rooms, const ViewModel& model);

} // namespace searchlight::vault
