// A byte for each cell of a grid, and its way to the screen.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <tuple>
#include <vector>

#include "app/gfx/gl.hpp"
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

    std::vector<Level> levels;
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

// `open`, `values` and `roles` may be empty. `none` is the value of a cell that the ramp does not colour.
template <class Value>
CellBytesPtr shade(const Grid& grid, std::span<const std::uint8_t> open, std::span<const Value> values, Value none,
                   Value greatest, std::span<const Role> roles = {}) {
    std::vector<std::uint8_t> shades(grid.count(), wall_shade);
    for (std::size_t place = 0; place < shades.size(); ++place) {
        if (!open.empty() && open[place] == 0) continue;
        shades[place] = values.empty() || values[place] == none ? blank_shade : shade_of(values[place], greatest);
    }
    for (std::size_t place = 0; place < roles.size(); ++place) {
        const auto* role = std::ranges::find(filling_roles, roles[place]);
        if (role != filling_roles.end()) shades[place] = last_shade + 1 + (role - filling_roles.begin());
    }
    return std::make_shared<const CellBytes>(grid.width, grid.height, std::move(shades));
}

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
    std::tuple<CellBytesPtr, int, int, int> uploaded_; // the bytes, the level, and where the rows begin and end
};

} // namespace searchlight::ui
