// A lane for each agent, and under them the flows, stacked so that their area is the pressure released.
#pragma once

#include "app/views/valves/view_model.hpp"

namespace searchlight::valves {

// Dragging across it moves the minute cursor.
void draw_schedule(const ViewModel& model, ui::Rect area, Choices& choices);

// How much a plan has released when so many minutes have passed.
std::int64_t released_by(const Cave& cave, const ShownPlan& shown, int minute);

} // namespace searchlight::valves
