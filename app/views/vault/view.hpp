// The vault's view, and the panels and words that it is made of.
#pragma once

#include "app/views/common/rooms_view.hpp"
#include "app/views/common/tree_layout.hpp"
#include "app/views/vault/view_model.hpp"

namespace searchlight::vault {

std::unique_ptr<ui::View> make_view();

ui::Colour door_colour(DoorState state);
std::string_view name_of(DoorState state);

// Open is an arrow, locked a cross, and facing the wall a barred ring.
void paint_door(const ui::Painter& painter, ui::Vec centre, float radius, Door door, DoorState state);
// Those of the room where the hash is taken.
void paint_doors(const ui::Painter& painter, const ui::RoomsView& rooms, const ViewModel& model);

// At a scale of 1, the height that it needs and the least width.
inline constexpr ui::Vec hash_strip_size{270, 124};

void paint_hash_strip(const ViewModel& model, ui::Rect area);

// A histogram of the lengths of the paths that have arrived. A click on a bar selects one of them.
void draw_lengths(const ui::Frame& frame, const ViewModel& model, const ui::TreeLayout* tree, ui::Rect area);

// The path on show, move by move. Gives the number of moves before the one that the mouse is held on.
std::optional<std::size_t> draw_moves(const ui::Frame& frame, const ViewModel& model, ui::Rect area);

Sentence caption_of(const ui::Frame& frame, const ViewModel& model, const Choices& choices);
ui::Legend legend_of(const ui::Frame& frame, const ViewModel& model, const Choices& choices);
void describe_selection(const ui::Frame& frame, const ViewModel& model);

// Each takes a door, or says why it cannot.
bool walk_by_key(const ui::Frame& frame, ui::Chord chord);
void walk_into(const ui::Frame& frame, Place room);

Sentence progress_by_hand(const ui::Frame& frame, const ViewModel& model);
void draw_hand_tools(const ui::Frame& frame, const ViewModel& model);

} // namespace searchlight::vault
