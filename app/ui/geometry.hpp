#pragma once

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace searchlight::ui {

// Converts to and from ImVec2, and has arithmetic in every version of ImGui.
struct Vec {
    float x = 0;
    float y = 0;

    constexpr Vec() = default;
    constexpr Vec(float across, float down) : x(across), y(down) {}
    constexpr Vec(const ImVec2& other) : x(other.x), y(other.y) {}
    operator ImVec2() const { return {x, y}; }

    friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec operator*(Vec a, float by) { return {a.x * by, a.y * by}; }
    friend Vec operator/(Vec a, float by) { return {a.x / by, a.y / by}; }
    bool operator==(const Vec&) const = default;
    [[nodiscard]] float length() const { return std::hypot(x, y); }
    [[nodiscard]] Vec unit() const { return length() > 0 ? *this / length() : Vec{1, 0}; }
    [[nodiscard]] Vec rounded() const { return {std::round(x), std::round(y)}; }
};

inline Vec lerp(Vec from, Vec to, float t) { return from + (to - from) * t; }

// Cutting and insetting never give a negative size.
struct Rect {
    Vec min;
    Vec max;

    static Rect at(Vec corner, Vec size) { return {corner, corner + size}; }
    static Rect around(Vec centre, Vec size) { return {centre - size / 2, centre + size / 2}; }

    [[nodiscard]] float width() const { return max.x - min.x; }
    [[nodiscard]] float height() const { return max.y - min.y; }
    [[nodiscard]] Vec size() const { return max - min; }
    [[nodiscard]] Vec centre() const { return (min + max) / 2; }
    [[nodiscard]] bool empty() const { return width() < 1 || height() < 1; }
    // {0, 0} is the top left and {1, 1} the bottom right.
    [[nodiscard]] Vec point(float x, float y) const { return {min.x + width() * x, min.y + height() * y}; }
    [[nodiscard]] bool contains(Vec p) const { return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y; }
    [[nodiscard]] bool overlaps(const Rect& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
    }
    [[nodiscard]] Rect inset(float x, float y) const {
        const Vec by{std::min(x, width() / 2), std::min(y, height() / 2)};
        return {min + by, max - by};
    }
    [[nodiscard]] Rect inset(float by) const { return inset(by, by); }

    // Each removes a strip from this rectangle and returns it.
    Rect cut_left(float by) {
        const Rect strip{min, {min.x + limit(by, width()), max.y}};
        min.x = strip.max.x;
        return strip;
    }
    Rect cut_right(float by) {
        const Rect strip{{max.x - limit(by, width()), min.y}, max};
        max.x = strip.min.x;
        return strip;
    }
    Rect cut_top(float by) {
        const Rect strip{min, {max.x, min.y + limit(by, height())}};
        min.y = strip.max.y;
        return strip;
    }
    Rect cut_bottom(float by) {
        const Rect strip{{min.x, max.y - limit(by, height())}, max};
        max.y = strip.min.y;
        return strip;
    }

private:
    static float limit(float by, float room) { return std::max(0.0F, std::min(std::round(by), room)); }
};

} // namespace searchlight::ui
