// Walking the vault by hand. The session keeps the rooms entered, which gives undo.
#pragma once

#include "app/views/vault/view_model.hpp"

namespace searchlight::vault {

// Each takes a door, or says why it cannot.
bool walk_by_key(const ui::Stage& stage, ui::Chord chord);
void walk_into(const ui::Stage& stage, Place room);

std::string progress_by_hand(const ui::Stage& stage, const Subject& subject);
void draw_hand_tools(const ui::Stage& stage, const Subject& subject);

} // namespace searchlight::vault
