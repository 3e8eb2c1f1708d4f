// The racetrack in words.
#pragma once

#include "app/views/racetrack/picture.hpp"

namespace searchlight::racetrack {

Sentence caption_of(const ui::Frame& frame, const ViewModel& model, const std::optional<SavingRange>& brush);
void selection_panel(const ui::Frame& frame, const ViewModel& model, Picture& picture);
void layers_panel(const ui::Frame& frame, Layers& layers);

} // namespace searchlight::racetrack
