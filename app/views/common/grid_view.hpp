// The map on the screen: where its cells are, and the grid itself.
#pragma once

#include <climits>
#include <map>
#include <optional>

#include "app/ui/canvas.hpp"
#include "app/views/racetrack/shading.hpp"
#include "solvers/racetrack/algorithms/flood.hpp"

namespace searchlight::racetrack {

// The colours that only the racetrack has.
namespace ink {
ui::Colour wall();
ui::Colour blank();   // track that is cut off, or where no cheat starts
ui::Colour unknown(); // track that the search has not come to
ui::Colour before();
ui::Colour after();
ui::Colour honest();
ui::Colour shade(int shade);
} // namespace ink

// For one frame.
struct Board {
    const ui::Canvas& canvas;
    const MeasuredMap& measured;
    ui::Vec origin;
    float scale = 1;     // pixels for a cell
    bool detail = false; // it stands beside a board of the whole map

    // Points the camera at the map, and lets the mouse steer it.
    static Board arrange(const ui::Canvas& canvas, ui::Camera& camera, const MeasuredMap& measured, bool left_pans);

    [[nodiscard]] const Map& map() const { return *measured.map; }
    [[nodiscard]] ui::Vec corner(Cell cell) const { return origin + ui::Vec(cell.x, cell.y) * scale; }
    [[nodiscard]] ui::Vec centre(Cell cell) const { return corner(cell) + ui::Vec(scale, scale) / 2; }
    [[nodiscard]] ui::Rect whole() const { return {origin, corner({map().width, map().height})}; }
    // A cell's square, enlarged if need be so that it can be seen.
    [[nodiscard]] ui::Rect square(Cell cell, float least = 0) const {
        return ui::Rect::around(centre(cell), ui::Vec(1, 1) * std::max(scale, least));
    }
    // The nearest cell of the map.
    [[nodiscard]] Cell cell_at(ui::Vec pixel) const;
    // The cell under the mouse. Where cells are too small to aim at, track is preferred to a wall beside it.
    [[nodiscard]] std::optional<Cell> pointed() const;
};

// How the grid is coloured.
struct Colouring {
    LayerPtr shades;
    LayerPtr route;                     // of a highlight; may be null
    const Flood* flood = nullptr;       // only what it has seen is coloured
    int known_before = INT_MAX;         // only the places before this are coloured
    float dimming = 0;                  // of track off the cheater's route
    int lit = 0;                        // shades up to this are not dimmed
    const Distances* numbers = nullptr; // written in the cells, close up
};

class GridView {
public:
    void draw(const Board& board, const Colouring& colouring);

private:
    void upload_seen(const Flood& flood, const Map& map);
    void upload_palette();

    std::map<std::string, gfx::Shader> shaders_; // by file
    LayerTexture shades_;
    LayerTexture route_;
    gfx::Texture seen_;
    std::vector<std::uint64_t> seen_words_;
    gfx::Texture palette_;
    ui::Colour palette_wall_ = 0; // tells the theme for which the palette was made
};

} // namespace searchlight::racetrack
