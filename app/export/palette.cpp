// A quantiser for screens rather than photographs. It only ever picks colours that occur, never averages, so flat
// areas come out exact. The commonest go in first. Then it adds whichever colour is worst served (its pixels times its
// error), which spaces entries evenly along ramps and still reaches a small, vivid marker. It stops when what is left
// cannot be seen, since every further entry makes the picture compress less well.
#include "app/export/palette.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

namespace searchlight {
namespace {

constexpr std::int64_t flat_pixels = 200; // a colour this common may be a flat area
constexpr std::int64_t unnoticed = 500;   // one pixel 7 levels off in each channel, or 55 that are one level off
constexpr std::size_t most_shades = 1 << 15;

struct Shade {
    Rgb colour = 0;
    std::int64_t pixels = 0;
    int error = std::numeric_limits<int>::max();
    std::uint8_t index = 0;
};

struct ShadeCounts {
    std::vector<Shade> shades;
    std::vector<std::uint32_t> shade_of; // each pixel
};

// Past `most_shades`, as in noise, new colours are counted coarsely. That bounds the time.
ShadeCounts count_shades(std::span<const Rgb> pixels) {
    ShadeCounts counts;
    counts.shade_of.reserve(pixels.size());
    std::unordered_map<Rgb, std::uint32_t> known;
    Rgb last = ~Rgb{0};
    std::uint32_t shade = 0;
    for (const Rgb pixel : pixels) {
        if (pixel != last) {
            last = pixel;
            const bool coarse = known.size() >= most_shades && !known.contains(pixel);
            const auto [entry, added] = known.try_emplace(coarse ? (pixel & 0xF8F8F8) | 0x040404 : pixel, known.size());
            if (added) counts.shades.push_back({entry->first});
            shade = entry->second;
        }
        ++counts.shades[shade].pixels;
        counts.shade_of.push_back(shade);
    }
    return counts;
}

std::vector<Rgb> flat_colours(std::vector<Shade> shades, std::size_t most) {
    std::erase_if(shades, [](const Shade& shade) { return shade.pixels < flat_pixels; });
    std::ranges::stable_sort(shades, std::greater{}, &Shade::pixels);
    std::vector<Rgb> colours(std::min(most, shades.size()));
    for (std::size_t i = 0; i < colours.size(); ++i) colours[i] = shades[i].colour;
    return colours;
}

} // namespace

Palette quantise(std::span<const Rgb> pixels, std::size_t most) {
    Palette palette;
    if (pixels.empty()) return palette;
    ShadeCounts counts = count_shades(pixels);
    const auto add = [&](Rgb colour) {
        for (Shade& shade : counts.shades) {
            const int error = colour_error(shade.colour, colour);
            if (error >= shade.error) continue;
            shade.error = error;
            shade.index = static_cast<std::uint8_t>(palette.colours.size());
        }
        palette.colours.push_back(colour);
    };
    const auto total_error = [](const Shade& shade) { return shade.pixels * shade.error; };

    for (const Rgb colour : flat_colours(counts.shades, most / 4)) add(colour);
    while (palette.colours.size() < most) {
        const Shade& worst = *std::ranges::max_element(counts.shades, {}, total_error);
        if (total_error(worst) < unnoticed) break;
        add(worst.colour);
    }
    palette.indices.reserve(pixels.size());
    for (const auto shade : counts.shade_of) palette.indices.push_back(counts.shades[shade].index);
    return palette;
}

} // namespace searchlight
