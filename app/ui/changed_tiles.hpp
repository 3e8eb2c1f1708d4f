// Most of an animation's picture stands still, and need not be drawn again. This cuts the screen into tiles, and keeps
// for each a hash of all that the last frame drew on it.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "app/ui/geometry.hpp"

namespace searchlight::ui {

inline constexpr int tile_side = 32;

inline std::uint64_t hash_in(std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15ULL + 1;
    return hash ^ hash >> 32;
}
inline std::uint64_t hash_in(std::uint64_t hash, Vec pair) {
    return hash_in(hash,
                   std::uint64_t{std::bit_cast<std::uint32_t>(pair.x)} << 32 | std::bit_cast<std::uint32_t>(pair.y));
}

// Copies a part of the current target, which is of this size, into the same part of `rgba`.
void read_pixels(Rect part, int width, int height, std::span<std::uint8_t> rgba);

class ChangedTiles {
public:
    // The parts of the screen in which the composed frame may differ from the last one that was given. It drops the
    // triangles that touch none of them, so rendering the frame gives the right pixels only there.
    std::vector<Rect> keep_only_changes();

private:
    std::vector<std::uint64_t> hashes_;
    std::uint64_t frames_ = 0;
};

} // namespace searchlight::ui
