#pragma once

#include "app/ui/painter.hpp"

namespace searchlight::ui {

struct PlotAxis {
    double low = 0;
    double high = 1;
    std::string_view label;
    bool logarithmic = false;
    bool numbered = true; // false hides the numbers, which may be spoilers
};

// "950", "12k", "1.5M"
std::string abbreviated(double number);

// Draws labelled axes with whole-number ticks, and maps values onto the area between them.
class Plot {
public:
    Plot(const Painter& painter, Rect area, const PlotAxis& across, const PlotAxis& up);

    [[nodiscard]] const Rect& inner() const { return inner_; }
    [[nodiscard]] float x(double value) const;
    [[nodiscard]] float y(double value) const;
    [[nodiscard]] double value_at(float pixel_x) const;

    // A labelled vertical line. Rules that may stand close take different rows.
    void rule(double value, std::string_view label, Colour colour, int row = 0) const;

private:
    const Painter& painter_;
    PlotAxis across_;
    PlotAxis up_;
    Rect inner_;
};

} // namespace searchlight::ui
