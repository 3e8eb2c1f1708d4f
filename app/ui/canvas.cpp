#include "app/ui/canvas.hpp"

#include "app/ui/imgui_compat.hpp"
#include "app/ui/recorder.hpp"

namespace searchlight::ui {
namespace {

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

} // namespace searchlight::ui
