#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/ui/painter.hpp"

namespace searchlight::ui {

enum class Swatch { square, outline, disc, ring, line, dashes, triangle, diamond, cross, ramp };

struct LegendEntry {
    std::string label;
    Colour colour = 0;
    Swatch swatch = Swatch::square;
    // Only a ramp has these: its colours from 0 to 1, and the numbers at its ends.
    std::function<Colour(float)> colours;
    std::string low;
    std::string high;
};

inline LegendEntry ramp_entry(std::string label, std::string low, std::string high,
                              std::function<Colour(float)> colours = ramp) {
    return {std::move(label), 0, Swatch::ramp, std::move(colours), std::move(low), std::move(high)};
}
using Legend = std::vector<LegendEntry>;

void paint_swatch(const Painter& painter, Vec centre, Swatch swatch, Colour colour);

// Lists the entries down a panel, one a line.
void list_legend(const Legend& legend);
float list_height(const Legend& legend, float width);
// Sets the entries in centred rows across the foot of an area, from which it cuts what it needs.
void strip_legend(const Legend& legend, Rect& area);

} // namespace searchlight::ui
