#pragma once

#include <string>
#include <vector>

#include "app/ui/painter.hpp"

namespace searchlight::ui {

enum class Swatch { square, outline, disc, ring, line, dashes, triangle, diamond, cross, ramp };

struct LegendEntry {
    std::string label;
    Colour colour = 0;
    Swatch swatch = Swatch::square;
};
using Legend = std::vector<LegendEntry>;

void paint_swatch(const Painter& painter, Vec centre, Swatch swatch, Colour colour);

// One entry a line, down a panel.
void list_legend(const Legend& legend);
// In centred rows across the foot of an area, from which it cuts what it needs.
void strip_legend(const Legend& legend, Rect& area);

} // namespace searchlight::ui
