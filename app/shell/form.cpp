#include "app/shell/form.hpp"

#include "app/ui/recorder.hpp"
#include "solvers/text/text.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {

using namespace ui;

void number_box(const char* name, std::int64_t& value, std::int64_t lowest, std::int64_t highest) {
    const auto typed = value_box(name, grouped(value), px(112));
    if (const auto number = typed ? parse_number(trim(*typed)) : std::nullopt)
        value = std::clamp(*number, lowest, highest);
}

void form_label(std::string_view name) {
    ImGui::Dummy({px(78), ImGui::GetFrameHeight()});
    Painter().label(last_item(), name, {theme().muted, align::left});
    ImGui::SameLine();
}

void between(std::string_view word) {
    ImGui::SameLine();
    ImGui::Dummy({px(20), ImGui::GetFrameHeight()});
    Painter().text(last_item().centre(), word, {theme().muted, align::centre});
    ImGui::SameLine();
}

bool lone_button(std::string_view label) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, room_across() - px(90)));
    return button(label, Look::primary, px(90));
}

void StepRange::draw(std::int64_t lowest, std::int64_t total) {
    form_label("Steps");
    total = std::max(total, lowest);
    std::int64_t shown = std::min(last, total);
    number_box("First step", first, lowest, shown);
    between("to");
    number_box("Last step", shown, std::min(first, total), total);
    last = shown == total ? never : shown;
}

} // namespace searchlight::shell
