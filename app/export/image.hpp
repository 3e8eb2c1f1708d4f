#pragma once

#include <cstdint>
#include <vector>

namespace searchlight {

// Four bytes a pixel, the top row first. Exports are opaque: they ignore the fourth.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;

    bool operator==(const Image&) const = default;
};

} // namespace searchlight
