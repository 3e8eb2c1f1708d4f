// A grid of cells with walls, as a texture and a shader: where its cells are on the screen, and their colours.
#pragma once

#include <climits>
#include <map>
#include <optional>

#include "app/ui/view.hpp"
#include "app/views/common/cell_bytes.hpp"

namespace searchlight::ui {

namespace cell_colour {
Colour wall();
Colour blank();   // open, but with no number
Colour unknown(); // a cell that the search has not come to
Colour before();
Colour after();
Colour shade(int shade);
Colour magnitude(float along); // from 0 to 1
Colour ground(float weight);   // of a cell with no number, from 0 to 1
} // namespace cell_colour

// For one frame.
struct Board {
    const Canvas& canvas;
    const Places& places;
    Vec origin;
    float scale = 1; // pixels for a cell

    Grid grid = Grid::of(places);

    // Points the camera at the grid, and lets the mouse steer it.
    static Board arrange(const Frame& frame, const Canvas& canvas, Camera& camera,
                         const std::optional<Camera::Subject>& subject, bool left_pans);
    // Two cells, with so many more round them, close enough to read their numbers.
    static Camera::Subject subject(Cell from, Cell to, int margin = 2);
    static float readable_scale() { return px(34); }

    [[nodiscard]] bool is_open(Cell cell) const {
        return grid.contains(cell) && (places.open.empty() || places.open[grid.place(cell)] != 0);
    }
    [[nodiscard]] Vec corner(Cell cell) const { return origin + Vec(cell.x, cell.y) * scale; }
    [[nodiscard]] Vec centre(Cell cell) const { return corner(cell) + Vec(scale, scale) / 2; }
    [[nodiscard]] Vec centre(Place place) const { return centre(grid.cell(place)); }
    [[nodiscard]] Rect whole() const { return {origin, corner({grid.width, grid.height})}; }
    // A cell's square, enlarged if need be so that it can be seen.
    [[nodiscard]] Rect square(Cell cell, float least = 0) const {
        return Rect::around(centre(cell), Vec(1, 1) * std::max(scale, least));
    }
    // The nearest cell of the grid.
    [[nodiscard]] Cell cell_at(Vec pixel) const;
    // The cell under the mouse. Where cells are too small to aim at, an open one is preferred to a wall beside it.
    [[nodiscard]] std::optional<Cell> pointed() const;
};

// How the grid is coloured.
struct Colouring {
    CellBytesPtr shades;
    CellBytesPtr route;         // may be null
    CellBytesPtr weights;       // from 0 to 255; null if the cells are all alike
    Numbers numbers;            // written in the cells, close up; only the places that it knows are coloured
    int widest_number = 0;      // sets the size of their type
    int known_before = INT_MAX; // only the places before this are coloured
    float dimming = 0;          // of the cells off the route
    float skipped_dimming = 0;  // of those that it skips
    int lit = 0;                // shades up to this are not dimmed
    // From 0 to 1, of the route before and after the short cut.
    float before_strength = 1;
    float after_strength = 1;
};

class GridView {
public:
    // Shades the marks' numbers, once for each step. A puzzle with huge grids shades them on a worker instead.
    Colouring colouring_of(const Frame& frame, const Marks& marks);
    void draw(const Board& board, const Colouring& colouring);

private:
    void upload_seen(std::span<const std::uint64_t> seen, const Grid& grid);
    void upload_palette();

    std::map<std::string, gfx::Shader> shaders_; // by their defines
    Colouring of_marks_;
    std::tuple<std::uint64_t, std::int64_t, std::int32_t> shaded_; // its search, step and scale
    TileShades tiles_;
    CellTexture shades_;
    CellTexture route_;
    std::uint64_t weighed_ = 0; // the revision of the input whose weights `of_marks_` has
    CellTexture weights_;
    gfx::Texture seen_;
    std::vector<std::uint64_t> seen_words_;
    gfx::Texture palette_;
    Colour palette_wall_ = 0; // tells the theme for which the palette was made
};

} // namespace searchlight::ui
