#include "app/views/common/cell_bytes.hpp"

namespace searchlight::ui {
namespace {

void shade_tile(const Places& places, const Marks& marks, std::int32_t top, std::size_t tile, Cell first, Cell last,
                std::span<std::uint8_t> shades) {
    const Tiled<std::int32_t>* numbers = marks.numbers.values.tiled;
    const std::int32_t none = marks.numbers.none;
    const int width = last.x - first.x + 1;
    for (int y = first.y; y <= last.y; ++y) {
        const std::size_t start = static_cast<std::size_t>(y) * places.columns + first.x;
        std::uint8_t* row = &shades[start];
        std::fill_n(row, width, blank_shade);
        if (const auto values = numbers != nullptr ? numbers->row(tile, y - first.y) : std::span<const std::int32_t>();
            !values.empty()) {
            for (int x = 0; x < width; ++x) row[x] = values[x] == none ? blank_shade : shade_of(values[x], top);
        }
        if (const auto open = places.open; !open.empty()) {
            for (int x = 0; x < width; ++x) row[x] = open[start + x] == 0 ? wall_shade : row[x];
        }
        if (marks.roles.tiled == nullptr) continue;
        const auto roles = marks.roles.tiled->row(tile, y - first.y);
        for (int x = 0; x < width && !roles.empty(); ++x) row[x] = filled(row[x], roles[x]);
    }
}

} // namespace

CellBytes::CellBytes(int width, int height, std::vector<std::uint8_t> bytes) {
    constexpr int small_enough = 128;
    const Cell last(width - 1, height - 1);
    levels.push_back({width, height, std::move(bytes)});
    while (std::max(width, height) > small_enough) {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
        levels.push_back({width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height)});
    }
    halve({0, 0}, last);
}

void CellBytes::halve(Cell first, Cell last) {
    ++changes;
    for (std::size_t number = 1; number < levels.size(); ++number) {
        const Level& whole = levels[number - 1];
        Level& half = levels[number];
        const int left = first.x >> number;
        const int right = last.x >> number;
        const int pairs_end = std::min(right + 1, whole.width / 2);
        for (int y = first.y >> number; y <= last.y >> number; ++y) {
            const std::uint8_t* upper = &whole.bytes[2 * y * whole.width];
            const std::uint8_t* lower = 2 * y + 1 < whole.height ? upper + whole.width : upper;
            std::uint8_t* to = &half.bytes[y * half.width];
            for (int x = left; x < pairs_end; ++x)
                to[x] = std::max(std::max(upper[2 * x], upper[2 * x + 1]), std::max(lower[2 * x], lower[2 * x + 1]));
            if (pairs_end == right) to[right] = std::max(upper[2 * right], lower[2 * right]);
        }
    }
}

CellBytesPtr TileShades::of(const Places& places, const Marks& marks, std::uint64_t search, std::int32_t top) {
    constexpr int side = tile_places;
    const Grid grid = Grid::of(places);
    const int across = (grid.width + side - 1) / side;
    if (std::exchange(search_, search) != search || !shades_) {
        shades_ = std::make_shared<CellBytes>(grid.width, grid.height, std::vector<std::uint8_t>(grid.count()));
        shaded_.assign(across * ((grid.height + side - 1) / side), {0, 0, ~0U});
    }
    for (int tile = 0; tile < std::ssize(shaded_); ++tile) {
        const auto stamp_of = [&](const auto& values) {
            return values.tiled != nullptr ? values.tiled->stamp(tile) : 0;
        };
        const std::uint32_t numbered = stamp_of(marks.numbers.values);
        const std::array stamps{numbered, stamp_of(marks.roles), numbered > 0 ? static_cast<std::uint32_t>(top) : 0};
        if (std::exchange(shaded_[tile], stamps) == stamps) continue;
        const Cell first(tile % across * side, tile / across * side);
        const Cell last(std::min(first.x + side, grid.width) - 1, std::min(first.y + side, grid.height) - 1);
        shade_tile(places, marks, top, tile, first, last, shades_->levels[0].bytes);
        shades_->halve(first, last);
    }
    return shades_;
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
    const std::tuple wanted(cells, cells->changes, level, first, end);
    if (uploaded_ == wanted) return texture_;
    texture_.upload(width, height, gfx::Format::r8ui, nullptr);
    texture_.upload_rows(first, end - first, &bytes[first * width]);
    uploaded_ = wanted;
    return texture_;
}

} // namespace searchlight::ui
