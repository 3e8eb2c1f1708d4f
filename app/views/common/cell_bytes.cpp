#include "app/views/common/cell_bytes.hpp"

namespace searchlight::ui {
namespace {

CellBytes::Level halved(const CellBytes::Level& level) {
    CellBytes::Level half{(level.width + 1) / 2, (level.height + 1) / 2, {}};
    half.bytes.resize(static_cast<std::size_t>(half.width) * half.height);
    for (int y = 0; y < level.height; ++y) {
        const std::uint8_t* from = &level.bytes[y * level.width];
        std::uint8_t* to = &half.bytes[y / 2 * half.width];
        for (int x = 0; x < level.width; ++x) to[x / 2] = std::max(to[x / 2], from[x]);
    }
    return half;
}

} // namespace

CellBytes::CellBytes(int width, int height, std::vector<std::uint8_t> bytes) {
    constexpr int small_enough = 128;
    levels.push_back({width, height, std::move(bytes)});
    while (std::max(levels.back().width, levels.back().height) > small_enough) levels.push_back(halved(levels.back()));
}

int CellBytes::level_for(float scale) const {
    int level = 0;
    while (scale * static_cast<float>(1 << level) < 1 && level + 1 < std::ssize(levels)) ++level;
    return level;
}

const gfx::Texture& CellTexture::of(const CellBytesPtr& cells, int level, int top, int bottom) {
    const auto& [width, height, bytes] = cells->levels[level];
    // The rows come in whole blocks with a margin, so that most pans upload nothing.
    constexpr int block = 128;
    const int first = std::max((top >> level) - 1, 0) / block * block;
    const int end = std::min((((bottom >> level) + 1) / block + 1) * block, height);
    const std::tuple wanted(cells, level, first, end);
    if (uploaded_ == wanted) return texture_;
    texture_.upload(width, height, gfx::Format::r8ui, nullptr);
    texture_.upload_rows(first, end - first, &bytes[first * width]);
    uploaded_ = wanted;
    return texture_;
}

} // namespace searchlight::ui
