// "Race it": an honest car against one that cheats.
#pragma once

#include "app/views/racetrack/view_model.hpp"

namespace searchlight::racetrack {

// The picosecond that both cars have come to, from 0 to 1 through the animation.
double race_time(const Highlight& highlight, float fraction);
void draw_race(const MapBoard& board, const Highlight& highlight, double time);
std::string race_caption(const Highlight& highlight, double time);

} // namespace searchlight::racetrack
