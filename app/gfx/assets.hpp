#pragma once

#include <string_view>

namespace searchlight::gfx {

// A font, shader or tour that was embedded at build time, such as "shaders/rect.vert"; empty if there is none.
std::string_view asset(std::string_view name);

} // namespace searchlight::gfx
