// Shapes and text in the current window, in pixels. It hides the differences between ImGui's versions.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/gfx/gl.hpp"
#include "app/ui/fonts.hpp"
#include "app/ui/geometry.hpp"
#include "app/ui/theme.hpp"

namespace searchlight::ui {

// Which point of a text goes at the given position.
namespace align {
inline constexpr Vec top_left{0, 0};
inline constexpr Vec top{0.5F, 0};
inline constexpr Vec left{0, 0.5F};
inline constexpr Vec centre{0.5F, 0.5F};
inline constexpr Vec right{1, 0.5F};
inline constexpr Vec bottom{0.5F, 1};
} // namespace align

struct TextStyle {
    Colour colour = theme().text;
    Vec align = align::top_left;
    float size = px(body_text); // pixels
    Face face = Face::body;
    float wrap = 0; // a width; 0 for one line

    [[nodiscard]] TextStyle wrapped(float width) const { return {colour, align, size, face, std::max(width, 1.0F)}; }
};

// The usual styles.
inline TextStyle small(Colour colour, Vec align = align::left, Face face = Face::body) {
    return {colour, align, px(small_text), face};
}
inline TextStyle strong(Colour colour, Vec align = align::left) { return {colour, align, px(body_text), Face::strong}; }
inline TextStyle large(Colour colour, Vec align = align::left) { return {colour, align, px(large_text), Face::strong}; }

Vec measure(std::string_view text, const TextStyle& style = {});
// The text, or as much as fits with an ellipsis.
std::string elided(std::string_view text, float width, const TextStyle& style = {});

// A line of light, or a point if its ends are the same.
struct Spark {
    Vec from;
    Vec to;
    float radius = 0; // of its halo
    Colour colour = 0;
    float age = 0; // from 0 to 1, at which it has faded
};

class Painter {
public:
    Painter() : list_(*ImGui::GetWindowDrawList()) {}

    void fill(Rect rect, Colour colour, float rounding = 0) const;
    void outline(Rect rect, Colour colour, float thickness = 1, float rounding = 0) const;
    void disc(Vec centre, float radius, Colour colour) const;
    void ring(Vec centre, float radius, Colour colour, float thickness = 1) const;
    void line(Vec from, Vec to, Colour colour, float thickness = 1) const;
    void dashed(Vec from, Vec to, Colour colour, float thickness = 1, float dash = px(5)) const;
    void polyline(std::span<const Vec> points, Colour colour, float thickness = 1) const;
    // The polygon must be convex, and clockwise for smooth edges.
    void polygon(std::span<const Vec> corners, Colour colour) const;
    void triangle(Vec a, Vec b, Vec c, Colour colour) const;
    void arrowhead(Vec tip, Vec direction, float size, Colour colour) const;
    void image(Rect rect, const gfx::Texture& texture, Rect part = {{0, 0}, {1, 1}}) const;
    // Fills a rectangle with a shader. `set_uniforms` runs when the frame is rendered, so it captures by value
    // all that does not outlive the frame. So does `hash_of`, which may be null: it hashes whatever decides the pixels
    // in a part of the rectangle, so that an animation can leave that part alone.
    void shade(Rect rect, gfx::Shader& shader, std::function<void(gfx::Shader&)> set_uniforms,
               std::function<std::uint64_t(Rect)> hash_of = {}) const;

    void glow(std::vector<Spark> sparks) const;

    // The text is never markup. Each returns where it was drawn.
    Rect text(Vec at, std::string_view text, const TextStyle& style = {}) const;
    // A label is one line, which its alignment places in the rectangle, and which is cut short if it is too wide.
    Rect label(Rect rect, std::string_view text, const TextStyle& style) const;
    // Draws a label at the end of the strip that it is aligned to, and cuts it and a gap off the strip.
    void take_label(Rect& strip, std::string_view text, const TextStyle& style, float gap) const;
    // A tag has a background, so that it can be read over a picture. It moves to stay within the clip rectangle.
    Rect tag(Vec at, std::string_view text, const TextStyle& style = {}, Colour background = theme().panel) const;

private:
    ImDrawList& list_;
};

// Clips drawing and the mouse to a rectangle, in its scope.
class Clip {
public:
    explicit Clip(Rect rect) { ImGui::PushClipRect(rect.min, rect.max, true); }
    Clip(const Clip&) = delete;
    Clip& operator=(const Clip&) = delete;
    ~Clip() { ImGui::PopClipRect(); }
};

} // namespace searchlight::ui
