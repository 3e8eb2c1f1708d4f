// A byte for each cell of a grid, and its way to the screen.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <tuple>
#include <vector>

#include "app/gfx/gl.hpp"
#include "solvers/engine/marks.hpp"
#include "solvers/kit/grid.hpp"

namespace searchlight::ui {

// Each level halves the one before and keeps the greatest of four bytes, so that from afar open cells hide walls and
// a thin route stays in view.
struct CellBytes {
    struct Level {
        int width = 0;
        int height = 0;
        std::vector<std::uint8_t> bytes;
    };

    CellBytes(int width, int height, std::vector<std::uint8_t> bytes);
    // The first level whose cells are no smaller than a pixel, with `scale` pixels for a cell of the grid.
    [[nodiscard]] int level_for(float scale) const;
    // Passes a change of the cells from `first` to `last` on to the other levels.
    void halve(Cell first, Cell last);

    std::vector<Level> levels;
    std::uint64_t changes = 0; // so that a texture knows when it is out of date
};
using CellBytesPtr = std::shared_ptr<const CellBytes>;

// As shades: a wall, an open cell with no number, the ramp, and then the roles that fill a cell.
inline constexpr int wall_shade = 0;
inline constexpr int blank_shade = 1;
inline constexpr int first_shade = 2;
inline constexpr int last_shade = 252;
inline constexpr std::array filling_roles{Role::cut, Role::found, Role::frontier};
inline constexpr int shade_count = last_shade + 1 + filling_roles.size();

inline int shade_of(std::int64_t value, std::int64_t greatest) {
    return first_shade +
           static_cast<int>(static_cast<float>(std::clamp<std::int64_t>(value, 0, greatest)) *
                            (last_shade - first_shade) / static_cast<float>(std::max<std::int64_t>(greatest, 1)));
}

// A role that fills its cell replaces the shade.
inline std::uint8_t filled(std::uint8_t shade, Role role) {
    const auto* filling = std::ranges::find(filling_roles, role);
    return filling != filling_roles.end() ? last_shade + 1 + (filling - filling_roles.begin()) : shade;
}

// `open`, `values` and `roles` may be empty. `none` is the value of a cell that the ramp does not colour.
template <class Value>
CellBytesPtr shade(const Grid& grid, std::span<const std::uint8_t> open, std::span<const Value> values, Value none,
                   Value greatest, std::span<const Role> roles = {}) {
    std::vector<std::uint8_t> shades(grid.count(), wall_shade);
    for (std::size_t place = 0; place < shades.size(); ++place) {
        if (!open.empty() && open[place] == 0) continue;
        shades[place] = values.empty() || values[place] == none ? blank_shade : shade_of(values[place], greatest);
    }
    for (std::size_t place = 0; place < roles.size(); ++place) shades[place] = filled(shades[place], roles[place]);
    return std::make_shared<const CellBytes>(grid.width, grid.height, std::move(shades));
}

// Shades marks that are held in tiles, and does again only the tiles that have changed.
class TileShades {
public:
    // Within one `search`, a tile's stamp tells what it holds. `top` is the number at the top of the ramp.
    CellBytesPtr of(const Places& places, const Marks& marks, std::uint64_t search, std::int32_t top);

private:
    std::shared_ptr<CellBytes> shades_;
    std::uint64_t search_ = 0;
    std::vector<std::array<std::uint32_t, 3>> shaded_; // by tile: the stamps of its numbers and roles, and the top
};

// As routes, a cell's low four bits link it to its neighbours in the order of `directions`, and the bits
// above them are its RoutePart: of the route that a short cut skips, or before or after the short cut.
enum RoutePart : std::uint8_t { off_route, skipped, before, after };

// One level of some bytes. Only the rows in view are uploaded, since a whole large map takes longer than a frame.
class CellTexture {
public:
    // `top` and `bottom` are the first and the last row of the grid that are in view.
    const gfx::Texture& of(const CellBytesPtr& cells, int level, int top, int bottom);

private:
    gfx::Texture texture_;
    // The bytes, their changes, the level, and where the rows begin and end.
    std::tuple<CellBytesPtr, std::uint64_t, int, int, int> uploaded_;
};

} // namespace searchlight::ui
