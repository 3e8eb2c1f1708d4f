// Shapes and text that several pictures share.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "app/ui/painter.hpp"

namespace searchlight::ui {

// The smallest rectangle round one or more points.
inline Rect bounds_of(std::span<const Vec> points) {
    Rect bounds{points.front(), points.front()};
    for (const Vec point : points) {
        bounds.min = {std::min(bounds.min.x, point.x), std::min(bounds.min.y, point.y)};
        bounds.max = {std::max(bounds.max.x, point.x), std::max(bounds.max.y, point.y)};
    }
    return bounds;
}

// How many units apart an axis is numbered: the first of 1, 2, 5, 10, 20, ... that is far enough.
template <class Test>
std::int64_t round_stride(Test is_enough) {
    std::int64_t stride = 1;
    for (int round = 0; !is_enough(stride); ++round) stride = round % 3 == 1 ? stride * 5 / 2 : stride * 2;
    return stride;
}

inline void paint_diamond(const Painter& painter, Vec centre, float radius, Colour colour) {
    painter.polygon(
        std::array{centre - Vec{0, radius}, centre + Vec{radius, 0}, centre + Vec{0, radius}, centre - Vec{radius, 0}},
        colour);
}

inline void paint_cross(const Painter& painter, Vec centre, float radius, Colour colour) {
    const float thickness = std::max(1.0F, radius * 0.5F);
    painter.line(centre - Vec{radius, radius}, centre + Vec{radius, radius}, colour, thickness);
    painter.line(centre - Vec{radius, -radius}, centre + Vec{radius, -radius}, colour, thickness);
}

// Says why an area has nothing to show.
inline void say(Rect area, std::string_view words) {
    Painter().text(area.centre(), words, small(theme().muted, align::centre).wrapped(area.width() - px(24)));
}

} // namespace searchlight::ui
