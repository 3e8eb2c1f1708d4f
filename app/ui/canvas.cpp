#include "app/ui/canvas.hpp"

#include "app/ui/imgui_compat.hpp"
#include "app/ui/recorder.hpp"

namespace searchlight::ui {
namespace {

constexpr double zoom_per_notch = 1.3;

bool has_moved(int button) { return ImGui::GetIO().MouseDragMaxDistanceSqr[button] > px(4) * px(4); }

} // namespace

Canvas::Canvas(const char* name, Rect whole) : area(whole), mouse(ImGui::GetIO().MousePos), clip_(whole) {
    if (area.empty()) return;
    ImGui::SetCursorScreenPos(area.min);
    compat::before_overlappable_item();
    ImGui::InvisibleButton(
        name, area.size(),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    compat::after_overlappable_item();
    record_area(name, area);
    // With overlap allowed, a widget on top is known only from the frame before.
    hovered = ImGui::IsItemHovered();
    const bool active = ImGui::IsItemActive() && ImGui::IsMousePosValid();
    const bool let_go = ImGui::IsItemDeactivated() && hovered;
    pressed = ImGui::IsItemActivated() && ImGui::IsMouseDown(0);
    held = active && ImGui::IsMouseDown(0);
    dragging = held && has_moved(0);
    clicked = let_go && ImGui::IsMouseReleased(0) && !has_moved(0);
    panning = active && (ImGui::IsMouseDown(1) || ImGui::IsMouseDown(2));
    wheel = hovered ? ImGui::GetIO().MouseWheel : 0;
}

void Camera::set_area(Rect area, Rect world, const Options& options) {
    area_ = area;
    const Rect inner = area.inset(options.margin);
    const auto frame_axis = [](Axis& axis, float start, float length, float room, float most_scale) {
        axis.start = start;
        axis.length = std::max(length, 1e-3F);
        axis.fitted_scale = std::max(room, 1.0F) / axis.length;
        axis.most_scale = most_scale;
    };
    frame_axis(x_, world.min.x, world.width(), inner.width(), options.most_scale.x);
    frame_axis(y_, world.min.y, world.height(), inner.height(), options.most_scale.y);
    if (!options.stretch) x_.fitted_scale = y_.fitted_scale = std::min(x_.fitted_scale, y_.fitted_scale);
    set_zoom(zoom_);
}

void Camera::set_zoom(double zoom) {
    const double most_zoom = std::max({1.0, x_.most_scale / x_.fitted_scale, y_.most_scale / y_.fitted_scale});
    zoom_ = std::clamp(zoom, 1.0, most_zoom);
    for (Axis* axis : {&x_, &y_}) axis->scale = std::min(axis->fitted_scale * zoom_, axis->most_scale);
}

void Camera::handle_mouse(const Canvas& canvas, bool left_pans) {
    if (canvas.panning || (left_pans && canvas.dragging)) pan(Vec() - ImGui::GetIO().MouseDelta);
    if (canvas.wheel == 0) return;
    const Vec offset = canvas.mouse - area_.centre();
    pan(offset);
    set_zoom(zoom_ * std::pow(zoom_per_notch, canvas.wheel));
    pan(Vec() - offset);
    if (zoom_ == 1) fit();
}

void Camera::pan(Vec pixels) {
    x_.move(pixels.x);
    y_.move(pixels.y);
}

void Camera::fit() {
    x_.centre = y_.centre = 0.5;
    set_zoom(1);
}

void Camera::reveal(Vec point) {
    if (fitted() || area_.inset(px(32)).contains(to_screen(point))) return;
    pan(to_screen(point) - area_.centre());
}

Vec Camera::to_screen(Vec point) const {
    return area_.centre() + Vec{static_cast<float>((point.x - x_.middle()) * x_.scale),
                                static_cast<float>((point.y - y_.middle()) * y_.scale)};
}

Vec Camera::to_world(Vec pixel) const {
    const Vec offset = pixel - area_.centre();
    return {static_cast<float>(x_.middle() + offset.x / x_.scale),
            static_cast<float>(y_.middle() + offset.y / y_.scale)};
}

void Camera::zoom_to(Vec point, float pixels) {
    fit();
    set_zoom(pixels / x_.scale);
    x_.centre = (point.x - x_.start) / x_.length;
    y_.centre = (point.y - y_.start) / y_.length;
}

void Camera::persist(const ViewStore& store, const std::string& name) {
    store.keep(name + ".zoom", zoom_, 1, 1e9);
    store.keep(name + ".x", x_.centre, 0, 1);
    store.keep(name + ".y", y_.centre, 0, 1);
}

} // namespace searchlight::ui
