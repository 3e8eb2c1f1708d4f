#pragma once

#include <string_view>

namespace searchlight::gfx {

// A font or shader that was embedded at build time, such as "shaders/rect.vert".
std::string_view asset(std::string_view name);

} // namespace searchlight::gfx
