#pragma once

#include <optional>
#include <string_view>

#include "app/ui/input.hpp"

namespace searchlight::platform {

// GLFW numbers keys by their place on a US keyboard, but a shortcut should follow what is printed on the key.
// `label` is what the key types without Shift. Nothing for a modifier, or a key that is pressed with Alt.
std::optional<ui::Chord> chord_as_labelled(int glfw_key, std::string_view label, int glfw_modifiers);

} // namespace searchlight::platform
