// Geometry that several pictures share.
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

} // namespace searchlight::ui
