// Walking the vault by hand. The session keeps the rooms entered, which gives undo.
#pragma once

#include "app/views/vault/view_model.hpp"

namespace searchlight::vault {

// Each takes a door, or says why it cannot.
bool walk_by_key(const ui::Frame& frame, ui::Chord chord);
void walk_into(const ui::Frame& frame, Place room);

std::string progress_by_hand(const ui::Frame& frame, const ViewModel& model);
void draw_hand_tools(const ui::Frame& frame, const ViewModel& model);

} // namespace searchlight::vault
