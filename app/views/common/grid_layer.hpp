// A byte for each cell of the map, and its way to the screen.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "app/gfx/gl.hpp"
#include "solvers/racetrack/map.hpp"

namespace searchlight::racetrack {

// Each level halves the one before and keeps the greatest of four bytes, so that from afar track hides walls and
// a thin route stays in view.
struct Layer {
    struct Level {
        int width = 0;
        int height = 0;
        std::vector<std::uint8_t> bytes;
    };

    Layer(int width, int height, std::vector<std::uint8_t> bytes);

    std::vector<Level> levels;
};
using LayerPtr = std::shared_ptr<const Layer>;

// The part of a layer that is in view, at the level that suits the zoom. It never has many more texels than the
// screen has pixels, however large the map.
class LayerTexture {
public:
    // `first` and `last` are the corners of what is in view, with `scale` pixels for a cell.
    void show(const LayerPtr& layer, Cell first, Cell last, float scale);
    // Sets the sampler `name`, and `name`_corner to where in the level it begins.
    void bind(gfx::Shader& shader, const std::string& name) const;
    [[nodiscard]] int level() const { return level_; }

private:
    gfx::Texture texture_;
    LayerPtr layer_;
    int level_ = 0;
    Cell corner_;
    Cell size_;
    std::vector<std::uint8_t> bytes_;
};

} // namespace searchlight::racetrack
