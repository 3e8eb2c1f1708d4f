// The distances: the matrix that the first phase fills in, and afterwards that of the collapsed cave.
#pragma once

#include "app/views/valves/collapsed_cave.hpp"
#include "app/views/valves/view_model.hpp"

namespace searchlight::valves {

class MatrixView {
public:
    void draw(const ViewModel& model, ui::Rect area, const CollapsedCave* outline);

private:
    gfx::Texture texture_;
};

} // namespace searchlight::valves
