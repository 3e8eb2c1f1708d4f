#include "app/ui/theme.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/ui/gui_state.hpp"

namespace searchlight::ui {
namespace {

// Views clamp the width of a line between one pixel and px(3), so px(3) must not be less than one.
constexpr float least_scale = 0.34F;

constexpr Theme dark{.light = false,
                     .canvas = rgb(0x0E1116),
                     .panel = rgb(0x171B22),
                     .raised = rgb(0x252B36),
                     .border = rgb(0x303846),
                     .text = rgb(0xE8EBF0),
                     .muted = rgb(0x97A1B1),
                     .accent = rgb(0x56B4E9),
                     .frontier = rgb(0x56B4E9),
                     .current = rgb(0xF2A81D),
                     .done = rgb(0x66738A),
                     .found = rgb(0x1FC596),
                     .cut = rgb(0xEB6A2E),
                     .highlight = rgb(0xFF4FD8)};

constexpr Theme light{.light = true,
                      .canvas = rgb(0xFFFFFF),
                      .panel = rgb(0xF3F5F8),
                      .raised = rgb(0xE1E6ED),
                      .border = rgb(0xCBD2DC),
                      .text = rgb(0x1A202B),
                      .muted = rgb(0x586374),
                      .accent = rgb(0x0072B2),
                      .frontier = rgb(0x2B8FCB),
                      .current = rgb(0xCC8400),
                      .done = rgb(0x93A0B3),
                      .found = rgb(0x008A64),
                      .cut = rgb(0xC84A00),
                      .highlight = rgb(0xE0009E)};

float channel(Colour colour, int index) { return static_cast<float>((colour >> (8 * index)) & 0xFF); }

void style_sizes(ImGuiStyle& style) {
    style.WindowPadding = {px(12), px(10)};
    style.FramePadding = {px(8), px(5)};
    style.ItemSpacing = {px(6), px(6)};
    style.ScrollbarSize = px(9);
    style.GrabMinSize = px(12);
    style.WindowMinSize = {1, 1};
    style.WindowRounding = px(10);
    style.PopupRounding = px(7);
    style.FrameRounding = style.ScrollbarRounding = px(5);
    style.WindowBorderSize = style.PopupBorderSize = 1;
    style.ChildBorderSize = 0;
    style.DisabledAlpha = 0.4F;
}

// ImGui itself draws only windows, text boxes and scroll bars.
void style_colours(ImGuiStyle& style, const Theme& t) {
    const auto set = [&](Colour colour, std::initializer_list<ImGuiCol> slots) {
        for (const ImGuiCol slot : slots) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    set(t.text, {ImGuiCol_Text});
    set(t.muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    set(t.panel, {ImGuiCol_WindowBg});
    set(t.light ? t.canvas : mix(t.panel, t.raised, 0.35F), {ImGuiCol_PopupBg});
    set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
    set(t.border, {ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
    set(t.raised, {ImGuiCol_FrameBg});
    set(mix(t.raised, t.text, 0.18F), {ImGuiCol_ScrollbarGrabHovered});
    set(fade(t.accent, 0.35F), {ImGuiCol_TextSelectedBg});
    set(fade(rgb(0), t.light ? 0.3F : 0.55F), {ImGuiCol_ModalWindowDimBg});
}

} // namespace

const Theme& theme() { return ImGui::GetCurrentContext() != nullptr && gui_state().light ? light : dark; }

float px(float size) { return ImGui::GetCurrentContext() != nullptr ? size * gui_state().scale : size; }

void apply_theme(bool use_light, float scale) {
    gui_state().light = use_light;
    gui_state().scale = std::max(scale, least_scale);
    ImGuiStyle& style = ImGui::GetStyle();
    use_light ? ImGui::StyleColorsLight(&style) : ImGui::StyleColorsDark(&style);
    style_sizes(style);
    style_colours(style, theme());
}

Rescaled::Rescaled(float factor) : before_(gui_state().scale) {
    gui_state().scale = std::max(before_ * factor, least_scale);
}

Rescaled::~Rescaled() { gui_state().scale = before_; }

Colour colour_of(Role role) {
    const Theme& t = theme();
    return std::array{t.frontier, t.current, t.done, t.found, t.cut}[static_cast<std::size_t>(role)];
}

Colour category(std::size_t index) {
    constexpr std::array on_dark{0xE08DBB, 0x4F9BE8, 0xF0E442, 0xE8EBF0, 0x009E73, 0xD55E00, 0x56B4E9, 0xE69F00};
    constexpr std::array on_light{0xB04A86, 0x0062A0, 0x756C00, 0x1A202B, 0x009E73, 0xD55E00, 0x3F9FD6, 0xCC8400};
    return rgb((theme().light ? on_light : on_dark)[index % on_dark.size()]);
}

Colour ramp(float magnitude) {
    constexpr std::array stops{0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C,
                               0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725};
    const float along = (magnitude > 0 ? std::min(magnitude, 1.0F) : 0) * (stops.size() - 1);
    const auto below = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    return mix(rgb(stops[below]), rgb(stops[below + 1]), along - static_cast<float>(below));
}

Colour mix(Colour from, Colour to, float t) {
    Colour mixed = 0;
    for (int index = 0; index < 4; ++index) {
        const float value = std::lerp(channel(from, index), channel(to, index), std::clamp(t, 0.0F, 1.0F));
        mixed |= static_cast<Colour>(std::lround(value)) << (8 * index);
    }
    return mixed;
}

Colour fade(Colour colour, float opacity) { return mix(colour & 0x00FFFFFF, colour, opacity); }

Colour text_colour_on(Colour colour) {
    const float brightness = 0.3F * channel(colour, 0) + 0.59F * channel(colour, 1) + 0.11F * channel(colour, 2);
    return brightness > 128 ? dark.canvas : light.canvas;
}

} // namespace searchlight::ui
