#include "app/ui/widgets.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/ui/gui_state.hpp"
#include "app/ui/icons.hpp"
#include "app/ui/imgui_compat.hpp"
#include "solvers/text/text.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::ui {
namespace {

struct Press {
    Rect rect;
    bool clicked = false;
    bool hovered = false;
};

Press pressable(std::string_view name, Vec size) {
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(name)));
    const bool clicked = ImGui::InvisibleButton("press", {std::max(size.x, 1.0F), std::max(size.y, 1.0F)});
    ImGui::PopID();
    record_area(name, last_item());
    return {last_item(), clicked, ImGui::IsItemHovered()};
}

// Fades a colour within the scope of a Disabled.
Colour dimmed(Colour colour) { return fade(colour, ImGui::GetStyle().Alpha); }

// Paints a button's background, and gives the colour for text on it.
Colour paint_background(const Press& press, Look look) {
    const Theme& t = theme();
    const Colour resting = look == Look::primary ? t.accent : t.raised;
    if (look != Look::quiet || press.hovered) {
        const bool lit = press.hovered && look != Look::quiet;
        Painter().fill(press.rect, dimmed(lit ? mix(resting, t.text, 0.14F) : resting), px(5));
    }
    return dimmed(look == Look::primary ? text_colour_on(t.accent) : t.text);
}

std::string with_icon(std::string_view label, const char* icon) {
    return icon == nullptr ? std::string(label) : fmt::format("{}  {}", icon, label);
}

} // namespace

Region::Region(const char* id, Rect rect, Kind kind, Vec padding) {
    ImGui::SetCursorScreenPos(rect.min);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    const ImGuiWindowFlags flags =
        kind == Kind::fixed ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0;
    compat::begin_padded_child(id, {std::max(rect.width(), 1.0F), std::max(rect.height(), 1.0F)}, flags);
    ImGui::PopStyleVar();
}

Region::~Region() {
    ImGui::Dummy({0, 0}); // newer versions insist on an item after the cursor was placed
    ImGui::EndChild();
}

float room_across() { return std::max(ImGui::GetContentRegionAvail().x, 1.0F); }

float width_or_rest(float width) { return std::max(width < 0 ? room_across() : width, 1.0F); }

Rect reserve(float height) {
    ImGui::Dummy({room_across(), height});
    return last_item();
}

void place_at(Rect slot) { ImGui::SetCursorScreenPos({slot.min.x, slot.centre().y - ImGui::GetFrameHeight() / 2}); }

void place_right(Rect& strip, float width) { place_at(strip.cut_right(width)); }

float icon_slot() { return ImGui::GetFrameHeight() + px(2); }

void gap(float size) { ImGui::Dummy({0, px(size)}); }

void same_line_if_fits(float width) {
    ImGui::SameLine();
    if (room_across() < width) ImGui::NewLine();
}

void headline(std::string_view words, Colour colour) { text(words, colour, Face::strong, large_text); }

void heading(std::string_view title) {
    if (ImGui::GetCursorPosY() > px(16)) gap(2);
    text(title, theme().muted, Face::strong, small_text);
}

void text(std::string_view words, Colour colour, Face face, float size) {
    const TextStyle style{dimmed(colour), align::top_left, px(size), face, room_across()};
    ImGui::Dummy(measure(words, style));
    Painter().text(last_item().min, words, style);
}

void hint(std::string_view words) { text(words, theme().muted, Face::body, small_text); }

void caution(std::string_view words) { text(words, theme().current, Face::body, small_text); }

void field(std::string_view name, std::string_view value, Colour colour) {
    const TextStyle name_style{theme().muted, align::top_left};
    TextStyle value_style{colour, {1, 0}};
    const bool fits = measure(name, name_style).x + measure(value, value_style).x + px(12) <= room_across();
    if (!fits) value_style = {.colour = colour, .wrap = room_across()};
    const float name_height = fits ? 0 : px(body_text + 1);
    const Rect rect = reserve(name_height + measure(value, value_style).y - px(2));
    Painter().text(rect.min, name, name_style);
    Painter().text({fits ? rect.max.x : rect.min.x, rect.min.y + name_height}, value, value_style);
}

void tooltip(std::string_view words) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyMouseDown()) show_tooltip(words);
}

void show_tooltip(std::string_view words) {
    if (words.empty()) return;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(6));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, Vec{px(9), px(6)});
    ImGui::BeginTooltip();
    const TextStyle style{.wrap = px(340)};
    ImGui::Dummy(measure(words, style));
    Painter().text(last_item().min, words, style);
    ImGui::EndTooltip();
    ImGui::PopStyleVar(3);
}

float button_width(std::string_view label, const char* icon) { return measure(with_icon(label, icon)).x + px(22); }

bool button(std::string_view label, Look look, float width, const char* icon) {
    const Press press =
        pressable(label, {width == 0 ? button_width(label, icon) : width_or_rest(width), ImGui::GetFrameHeight()});
    const Colour text_colour = paint_background(press, look);
    Painter().label(press.rect.inset(px(3), 0), with_icon(label, icon), {text_colour, align::centre});
    return press.clicked;
}

bool icon_button(const char* icon, std::string_view name, Look look, std::string_view keys) {
    const float side = ImGui::GetFrameHeight();
    const Press press = pressable(name, {side, side});
    Painter().text(press.rect.centre(), icon, {paint_background(press, look), align::centre});
    tooltip(keys.empty() ? std::string(name) : fmt::format("{} ({})", name, keys));
    return press.clicked;
}

std::optional<bool> confirm_buttons(std::string_view main, bool enabled) {
    // Enter in a text box ends the typing; outside one it confirms.
    const bool typing = ImGui::GetIO().WantTextInput || gui_state().was_typing;
    const float width = std::max(px(90), button_width(main));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, room_across() - width - px(96)));
    const bool cancelled = button("Cancel", Look::plain, px(90));
    ImGui::SameLine();
    const Disabled disabled(!enabled);
    const bool entered = enabled && compat::is_down(ImGuiKey_Enter) && !typing;
    if (button(main, Look::primary, width) || entered) return true;
    return cancelled ? std::optional(false) : std::nullopt;
}

bool checkbox(std::string_view label, bool& checked) {
    const float side = std::round(px(16));
    const Press press = pressable(label, {std::min(side + px(8) + measure(label).x, room_across()), px(18)});
    if (press.clicked) checked = !checked;
    const Painter painter;
    const Rect box = Rect::at(Vec{press.rect.min.x, press.rect.centre().y - side / 2}.rounded(), {side, side});
    painter.fill(box, dimmed(checked ? theme().accent : theme().raised), px(4));
    if (!checked || press.hovered) painter.outline(box, press.hovered ? theme().text : theme().border, 1, px(4));
    if (checked) painter.text(box.centre(), icon::check, small(text_colour_on(theme().accent), align::centre));
    painter.text({box.max.x + px(7), box.centre().y}, elided(label, press.rect.width() - side - px(6)),
                 {dimmed(theme().text), align::left});
    return press.clicked;
}

std::optional<int> segmented(const char* id, const std::vector<std::string_view>& labels, int chosen, float width) {
    float words = 0;
    for (const auto label : labels) words += measure(label).x;
    const auto count = static_cast<float>(labels.size());
    const float whole = width == 0 ? words + count * px(22) : width_or_rest(width);
    const Painter painter;
    painter.fill(Rect::at(ImGui::GetCursorScreenPos(), {whole, ImGui::GetFrameHeight()}), dimmed(theme().raised),
                 px(6));
    std::optional<int> clicked;
    ImGui::PushID(id);
    ImGui::BeginGroup();
    for (int index = 0; const auto label : labels) {
        if (index > 0) ImGui::SameLine(0, 0);
        const Press press = pressable(label, {measure(label).x + (whole - words) / count, ImGui::GetFrameHeight()});
        if (index == chosen) painter.fill(press.rect.inset(px(2)), dimmed(theme().accent), px(4));
        const Colour text_colour = index == chosen ? text_colour_on(theme().accent)
                                   : press.hovered ? theme().text
                                                   : theme().muted;
        painter.text(press.rect.centre(), label, {dimmed(text_colour), align::centre});
        if (press.clicked) clicked = index;
        ++index;
    }
    ImGui::EndGroup();
    ImGui::PopID();
    return clicked;
}

std::optional<int> dropdown(const char* id, const std::vector<std::string_view>& labels, int chosen,
                            const std::vector<std::string_view>& details, float width) {
    const Press press = pressable(id, {width_or_rest(width), ImGui::GetFrameHeight()});
    const Colour text_colour = paint_background(press, Look::plain);
    const Rect inner = press.rect.inset(px(9), 0);
    Painter().label({inner.min, inner.max - Vec{px(16), 0}}, labels[chosen], {text_colour, align::left});
    Painter().text(inner.point(1, 0.5F), icon::down, {theme().muted, align::right, px(11)});
    if (press.clicked) ImGui::OpenPopup(id);
    if (!ImGui::IsPopupOpen(id)) return std::nullopt;

    std::optional<int> picked;
    ImGui::SetNextWindowPos(press.rect.max + Vec{0, px(3)}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({details.empty() ? press.rect.width() : px(360), 0});
    if (!ImGui::BeginPopup(id)) return picked;
    for (int index = 0; const auto label : labels) {
        const std::string_view detail = details.empty() ? "" : details[index];
        const TextStyle style = small(theme().muted, align::top_left).wrapped(room_across());
        const Row option =
            row(label, index == chosen, px(22) + (detail.empty() ? 0 : measure(detail, style).y + px(2)));
        Painter().text(option.rect.min + Vec{0, px(3)}, label);
        Painter().text(option.rect.min + Vec{0, px(21)}, detail, style);
        if (option.clicked) picked = index;
        ++index;
    }
    if (picked) ImGui::CloseCurrentPopup();
    end_popup();
    return picked;
}

void end_popup() {
    if (compat::is_down(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

bool fold_button(std::string_view label, bool& open) {
    if (button(label, Look::quiet, 0, open ? icon::up : icon::down)) open = !open;
    return open;
}

Row row(std::string_view name, bool selected, float height) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, Vec{0, 0});
    const Press press = pressable(name, {room_across(), std::round(height)});
    ImGui::PopStyleVar();
    if (selected || press.hovered) {
        Painter().fill(press.rect.inset(-px(5), 0), fade(theme().accent, selected ? 0.24F : 0.11F), px(4));
    }
    return {press.rect, press.clicked};
}

std::optional<Slide> slider(const char* id, double fraction, float width) {
    const Press press = pressable(id, {width_or_rest(width), px(16)});
    const float radius = px(6.5F);
    const Rect track = Rect::around(press.rect.centre(), {std::max(press.rect.width() - 2 * radius, 1.0F), px(4)});
    const Vec knob = track.point(static_cast<float>(std::clamp(fraction, 0.0, 1.0)), 0.5F);
    const Painter painter;
    painter.fill(track, dimmed(theme().border), px(2));
    painter.fill({track.min, {knob.x, track.max.y}}, dimmed(theme().accent), px(2));
    painter.disc(knob, radius, dimmed(press.hovered || ImGui::IsItemActive() ? theme().text : theme().accent));
    if (!ImGui::IsItemActive() || !ImGui::IsMousePosValid()) return std::nullopt;
    return Slide{std::clamp((ImGui::GetMousePos().x - track.min.x) / track.width(), 0.0F, 1.0F),
                 !ImGui::IsItemActivated()};
}

std::optional<NumberChange> number_control(std::string_view label, std::int64_t value, std::int64_t lowest,
                                           std::int64_t slider_highest) {
    const std::string name(label);
    const float box = std::max(px(62), measure(grouped(value)).x + px(20));
    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, Vec{0, px(2)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, Vec{px(8), px(3)});
    ImGui::Dummy({std::max(room_across() - box, 1.0F), ImGui::GetFrameHeight()});
    Painter().label(last_item(), label, {theme().text, align::left});
    ImGui::SameLine();
    const auto typed = value_box(name.c_str(), grouped(value), box);
    // A long slider's scale is squared, so that the small values, which matter most, get most of it.
    const auto span = static_cast<double>(std::max<std::int64_t>(slider_highest - lowest, 1));
    const double power = span > 60 ? 2 : 1;
    const double fraction = std::pow(std::max(0.0, static_cast<double>(value - lowest) / span), 1 / power);
    const auto slide = slider((name + " slider").c_str(), fraction);
    ImGui::PopStyleVar(2);
    ImGui::EndGroup();

    if (const auto number = typed ? parse_number(trim(*typed)) : std::nullopt) return NumberChange{*number};
    if (!slide) return std::nullopt;
    if (!slide->continued) gui_state().drag_changed = false;
    const std::int64_t slid = lowest + std::llround(std::pow(slide->fraction, power) * span);
    if (slid == value) return std::nullopt;
    return NumberChange{slid, std::exchange(gui_state().drag_changed, true)};
}

} // namespace searchlight::ui
