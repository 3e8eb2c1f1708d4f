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

void CellTexture::show(const CellBytesPtr& cells, Cell first, Cell last, float scale) {
    int level = 0;
    while (scale * static_cast<float>(1 << level) < 1 && level + 1 < std::ssize(cells->levels)) ++level;
    const CellBytes::Level& source = cells->levels[level];
    // In whole blocks, so that most pans upload nothing.
    constexpr int block = 128;
    const auto low = [&](int cell) { return (cell >> level) / block * block; };
    const Cell corner(low(first.x), low(first.y));
    const Cell size =
        Cell(std::min(low(last.x) + block, source.width), std::min(low(last.y) + block, source.height)) - corner;
    if (cells == cells_ && level == level_ && corner == corner_ && size == size_) return;
    cells_ = cells;
    level_ = level;
    corner_ = corner;
    size_ = size;
    bytes_.resize(static_cast<std::size_t>(size.x) * size.y);
    for (int y = 0; y < size.y; ++y) {
        std::copy_n(&source.bytes[(corner.y + y) * source.width + corner.x], size.x, &bytes_[y * size.x]);
    }
    texture_.upload(size.x, size.y, gfx::Format::r8ui, bytes_.data());
}

void CellTexture::bind(gfx::Shader& shader, const std::string& name) const {
    shader.set(name.c_str(), texture_);
    shader.set((name + "_corner").c_str(), int{corner_.x}, int{corner_.y});
}

} // namespace searchlight::ui
