// A quantiser for screens rather than photographs. It only ever picks colours that occur, never averages, so flat
// areas come out exact. The commonest go in first. Then it adds whichever colour is worst served (its pixels times its
// error), which spaces entries evenly along ramps and still reaches a small, vivid marker. It stops when what is left
// cannot be seen, since every further entry makes the picture compress less well.
#include "app/export/palette.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace searchlight {
namespace {

constexpr std::int64_t flat_pixels = 200; // a colour this common may be a flat area
constexpr std::int64_t unnoticed = 500;   // one pixel 7 levels off in each channel, or 55 that are one level off
constexpr std::size_t most_shades = 1 << 15;
constexpr std::size_t few_shades = 600;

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

constexpr Rgb roughly(Rgb colour) { return colour & 0xF8F8F8; }

// Numbers colours in the order in which they come. It is probed for every changed pixel, so it is a flat table.
class ShadeTable {
public:
    explicit ShadeTable(std::size_t most) : slots_(std::bit_ceil(2 * most + 1)) {}

    // The number that was stored for the colour, or 0 for the caller to replace.
    std::uint32_t& operator[](Rgb colour) {
        std::size_t at = colour * 0x9E3779B1U >> 12;
        while (slots_[at &= slots_.size() - 1].second != 0 && slots_[at].first != colour) ++at;
        slots_[at].first = colour;
        return slots_[at].second;
    }

private:
    std::vector<std::pair<Rgb, std::uint32_t>> slots_;
};

// Past `most_shades`, as in noise, new colours are counted roughly. That bounds the time.
ShadeCounts count_shades(std::span<const Rgb> pixels) {
    ShadeCounts counts;
    counts.shade_of.reserve(pixels.size());
    ShadeTable known(std::min(pixels.size(), 2 * most_shades));
    Rgb last = ~Rgb{0};
    std::uint32_t shade = 0;
    for (const Rgb pixel : pixels) {
        if (std::exchange(last, pixel) != pixel) {
            const Rgb colour =
                counts.shades.size() >= most_shades && known[pixel] == 0 ? roughly(pixel) | 0x040404 : pixel;
            std::uint32_t& number = known[colour];
            if (number == 0) {
                counts.shades.push_back({colour});
                number = counts.shades.size();
            }
            shade = number - 1;
        }
        ++counts.shades[shade].pixels;
        counts.shade_of.push_back(shade);
    }
    return counts;
}

// A glow has thousands of shades, each on a few pixels. Rare shades that look alike are counted as the first of them.
void merge_rare_shades(ShadeCounts& counts) {
    ShadeTable alike(counts.shades.size());
    std::vector<Shade> merged;
    std::vector<std::uint32_t> merged_of;
    for (const Shade& shade : counts.shades) {
        std::uint32_t own = 0;
        std::uint32_t& number = shade.pixels >= flat_pixels ? own : alike[roughly(shade.colour)];
        if (number == 0) {
            merged.push_back({shade.colour});
            number = merged.size();
        }
        merged[number - 1].pixels += shade.pixels;
        merged_of.push_back(number - 1);
    }
    counts.shades = std::move(merged);
    for (std::uint32_t& shade : counts.shade_of) shade = merged_of[shade];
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
    if (counts.shades.size() > few_shades) merge_rare_shades(counts);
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
