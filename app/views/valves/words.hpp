// The valve views in words: the caption, the tooltip and the selection panel.
#pragma once

#include "app/views/valves/view_model.hpp"

namespace searchlight::valves {

// For the solved picture.
std::string caption_of(const ViewModel& model);
std::string valve_tip(const ViewModel& model, Place place);
void draw_details(const ViewModel& model);

} // namespace searchlight::valves
