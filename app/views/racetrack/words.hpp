// The racetrack in words.
#pragma once

#include "app/views/racetrack/picture.hpp"

namespace searchlight::racetrack {

std::string caption_of(const ui::Stage& stage, const Facts& facts, const std::optional<SavingRange>& brush);
void selection_panel(const ui::Stage& stage, const Facts& facts, Picture& picture);
void layers_panel(const ui::Stage& stage, Layers& layers);

} // namespace searchlight::racetrack
