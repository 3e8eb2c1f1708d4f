#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace searchlight {

// 0xRRGGBB
using Rgb = std::uint32_t;

// The squared difference, with each channel weighted as the eye does.
constexpr int colour_error(Rgb a, Rgb b) {
    const auto squared = [&](int shift) {
        const int difference = static_cast<int>(a >> shift & 0xFF) - static_cast<int>(b >> shift & 0xFF);
        return difference * difference;
    };
    return 3 * squared(16) + 4 * squared(8) + 2 * squared(0);
}

struct Palette {
    std::vector<Rgb> colours;
    std::vector<std::uint8_t> indices; // of the colour nearest to each pixel, or to one that looks like it
};

// At most `most` (up to 256) of the pixels' own colours. There is no dithering, which would shimmer in an animation.
Palette quantise(std::span<const Rgb> pixels, std::size_t most);

} // namespace searchlight
