// How the map is coloured at each step, and the legend that says so.
#pragma once

#include "app/views/racetrack/view_model.hpp"

namespace searchlight::racetrack {

enum class Tint { from_start, to_end, heat };

struct Layers {
    Tint tint = Tint::from_start; // of the solved picture; a search shows its own
    bool best = true;
    bool numbers = true;
    bool close_up = true;
};

inline ui::Colour honest_colour() { return ui::category(2); }

// Floods that follow each other faster than about one a second would flash.
bool shows_flood(const ui::Frame& frame, const SearchState& scan, const MeasuredMap& measured);
// When starts pass too fast to follow, only the row that the scan has come to is marked.
bool shows_start(const ui::Frame& frame, const SearchState& scan);

// Needs a last shaded map.
ui::Colouring colouring_of(const ui::Frame& frame, const ViewModel& model, const Layers& layers);
ui::Legend legend_of(const ui::Frame& frame, const ViewModel& model, const Layers& layers);

} // namespace searchlight::racetrack
