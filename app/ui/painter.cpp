#include "app/ui/painter.hpp"

#include <cfloat>

#include "app/ui/gui_state.hpp"
#include "app/ui/imgui_compat.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::ui {
namespace {

void clip_to(const ImDrawCmd& command, Rect within = {{0, 0}, ImGui::GetIO().DisplaySize}) {
    const ImVec4 clip = command.ClipRect;
    gfx::scissor(std::max(clip.x, within.min.x), std::max(clip.y, within.min.y), std::min(clip.z, within.max.x),
                 std::min(clip.w, within.max.y), ImGui::GetIO().DisplaySize.y);
}

void render_clearing(const ImDrawList* /*list*/, const ImDrawCmd* command) {
    clip_to(*command);
    gfx::clear(static_cast<Colour>(reinterpret_cast<std::uintptr_t>(command->UserCallbackData)));
}

void render_shading(const ImDrawList* /*list*/, const ImDrawCmd* command) {
    const auto& fill = *static_cast<const GuiState::ShaderFill*>(command->UserCallbackData);
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    fill.shader->use();
    fill.shader->set("rect", fill.rect.min.x, fill.rect.min.y, fill.rect.max.x, fill.rect.max.y);
    fill.shader->set("display", display.x, display.y);
    fill.set_uniforms(*fill.shader);
    for (const Rect& part : gui_state().parts_to_draw) {
        if (!part.overlaps(fill.rect)) continue;
        clip_to(*command, part);
        fill.triangles_in ? fill.shader->blend(fill.triangles_in(part)) : fill.shader->fill();
    }
}

float height_of(const TextStyle& style) { return std::clamp(std::round(style.size), 1.0F, 400.0F); }

// ImGui's own count overflows on the radii of a deep zoom.
int segments_for(float radius) { return static_cast<int>(std::clamp(4 + 4 * std::sqrt(radius), 8.0F, 96.0F)); }

// As much of the text as fits in the width.
std::string_view fitting(std::string_view text, float width, const TextStyle& style) {
    const char* rest = nullptr;
    font(style.face, style.size)
        ->CalcTextSizeA(height_of(style), width, 0, text.data(), text.data() + text.size(), &rest);
    return text.substr(0, rest - text.data());
}

// Breaks lines at spaces only. ImGui would also break after the comma of 9,468.
std::string wrapped(std::string_view text, const TextStyle& style) {
    if (style.wrap <= 0) return std::string(text);
    std::string lines;
    while (!text.empty()) {
        const std::string_view paragraph = text.substr(0, text.find('\n'));
        std::size_t end = fitting(paragraph, style.wrap + 1, style).size();
        if (const std::size_t space = paragraph.rfind(' ', end);
            end < paragraph.size() && space != std::string_view::npos) {
            end = space;
        } else if (end == 0 && !paragraph.empty()) {
            for (end = 1; end < paragraph.size() && continues_character(paragraph[end]);) ++end;
        }
        lines += text.substr(0, end);
        text.remove_prefix(end < text.size() && (text[end] == ' ' || text[end] == '\n') ? end + 1 : end);
        if (!text.empty()) lines += '\n';
    }
    return lines;
}

Vec size_of(std::string_view lines, const TextStyle& style) {
    if (lines.empty()) return {0, height_of(style)};
    return font(style.face, style.size)
        ->CalcTextSizeA(height_of(style), FLT_MAX, 0, lines.data(), lines.data() + lines.size());
}

} // namespace

Vec measure(std::string_view text, const TextStyle& style) { return size_of(wrapped(text, style), style); }

std::string elided(std::string_view text, float width, const TextStyle& style) {
    if (text.empty() || fitting(text, width + 1, style).size() == text.size()) return std::string(text);
    return std::string(fitting(text, width - size_of("…", style).x, style)) + "…";
}

void Painter::fill(Rect rect, Colour colour, float rounding) const {
    // ImGui textures and blends every pixel. In a software renderer that would be a third of a frame.
    constexpr float worth_clearing = 10'000; // pixels
    const bool plain = rounding == 0 && (colour & IM_COL32_A_MASK) == IM_COL32_A_MASK;
    if (!plain || rect.empty() || rect.width() * rect.height() < worth_clearing) {
        return list_.AddRectFilled(rect.min, rect.max, colour, std::min(rounding, px(200)));
    }
    if (!rect.overlaps({list_.GetClipRectMin(), list_.GetClipRectMax()})) return;
    list_.PushClipRect(rect.min.rounded(), rect.max.rounded(), true);
    list_.AddCallback(render_clearing, reinterpret_cast<void*>(std::uintptr_t{colour}));
    list_.PopClipRect();
}

void Painter::outline(Rect rect, Colour colour, float thickness, float rounding) const {
    compat::outline(list_, rect.min, rect.max, colour, std::min(rounding, px(200)), thickness);
}

void Painter::disc(Vec centre, float radius, Colour colour) const {
    if (radius > 0) list_.AddCircleFilled(centre, radius, colour, segments_for(radius));
}

void Painter::ring(Vec centre, float radius, Colour colour, float thickness) const {
    if (radius > 0) list_.AddCircle(centre, radius, colour, segments_for(radius), thickness);
}

void Painter::line(Vec from, Vec to, Colour colour, float thickness) const {
    polyline(std::array{from, to}, colour, thickness);
}

void Painter::dashed(Vec from, Vec to, Colour colour, float thickness, float dash) const {
    constexpr float most_dashes = 200;
    const int dashes = static_cast<int>(std::clamp((to - from).length() / (2 * dash) + 1, 1.0F, most_dashes));
    const Vec piece = (to - from) / static_cast<float>(2 * dashes - 1);
    for (int i = 0; i < dashes; ++i) {
        const Vec start = from + piece * static_cast<float>(2 * i);
        line(start, start + piece, colour, thickness);
    }
}

void Painter::polyline(std::span<const Vec> points, Colour colour, float thickness) const {
    // One stroke must fit ImGui's 16-bit indices, and its scratch space is on the stack.
    constexpr std::size_t most_points = 2048;
    for (std::size_t first = 0; first + 1 < points.size(); first += most_points - 1) {
        for (const Vec point : points.subspan(first, std::min(most_points, points.size() - first))) {
            list_.PathLineTo(point);
        }
        compat::stroke_path(list_, colour, thickness);
    }
}

void Painter::polygon(std::span<const Vec> corners, Colour colour) const {
    for (const Vec corner : corners) list_.PathLineTo(corner);
    list_.PathFillConvex(colour);
}

void Painter::triangle(Vec a, Vec b, Vec c, Colour colour) const {
    const bool clockwise = (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
    polygon(clockwise ? std::array{a, b, c} : std::array{a, c, b}, colour);
}

void Painter::arrowhead(Vec tip, Vec direction, float size, Colour colour) const {
    const Vec back = direction.unit() * size;
    const Vec side = Vec{-back.y, back.x} * 0.55F;
    triangle(tip, tip - back + side, tip - back - side, colour);
}

void Painter::image(Rect rect, const gfx::Texture& texture, Rect part) const {
    if (texture.id() != 0) compat::add_crisp_image(list_, texture.id(), rect, part);
}

void Painter::shade(Rect rect, gfx::Shader& shader, std::function<void(gfx::Shader&)> set_uniforms,
                    std::function<std::uint64_t(Rect)> hash_of) const {
    list_.AddCallback(render_shading, &gui_state().shader_fills.emplace_back(rect, &shader, std::move(set_uniforms),
                                                                             std::move(hash_of)));
    list_.AddCallback(ImDrawCallback_ResetRenderState, nullptr);
}

Rect Painter::text(Vec at, std::string_view text, const TextStyle& style) const {
    const std::string lines = wrapped(text, style);
    const Vec size = size_of(lines, style);
    const Rect rect = Rect::at((at - Vec{size.x * style.align.x, size.y * style.align.y}).rounded(), size);
    if (text.empty() || !ImGui::IsRectVisible(rect.min, rect.max)) return rect;
    ImFont* const chosen = font(style.face, style.size);
    list_.AddText(chosen, height_of(style), rect.min, style.colour, lines.data(), lines.data() + lines.size());
    request_glyphs(chosen, text);
    record_text(text);
    return rect;
}

Rect Painter::label(Rect rect, std::string_view text, const TextStyle& style) const {
    return this->text(rect.point(style.align.x, style.align.y), elided(text, rect.width(), style), style);
}

void Painter::take_label(Rect& strip, std::string_view text, const TextStyle& style, float gap) const {
    const float taken = label(strip, text, style).width() + gap;
    style.align.x == 0 ? strip.cut_left(taken) : strip.cut_right(taken);
}

Rect Painter::tag(Vec at, std::string_view text, const TextStyle& style, Colour background) const {
    const Vec size = measure(text, style) + Vec{px(12), px(6)};
    const Rect room = Rect{list_.GetClipRectMin(), list_.GetClipRectMax()}.inset(px(3));
    Vec corner = at - Vec{size.x * style.align.x, size.y * style.align.y};
    corner = {std::max(room.min.x, std::min(corner.x, room.max.x - size.x)),
              std::max(room.min.y, std::min(corner.y, room.max.y - size.y))};
    const Rect rect = Rect::at(corner.rounded(), size);
    fill(rect, fade(background, 0.95F), px(5));
    outline(rect, mix(background, theme().text, 0.2F), 1, px(5));
    TextStyle centred = style;
    centred.align = align::centre;
    this->text(rect.centre(), text, centred);
    return rect;
}

} // namespace searchlight::ui
