// The widgets that take typing.
#include "app/ui/gui_state.hpp"
#include "app/ui/imgui_compat.hpp"
#include "app/ui/recorder.hpp"
#include "app/ui/widgets.hpp"

namespace searchlight::ui {
namespace {

int grow(std::string& value, ImGuiInputTextCallbackData* data) {
    value.resize(data->BufTextLen);
    data->Buf = value.data();
    return 0;
}

int grow_string(ImGuiInputTextCallbackData* data) { return grow(*static_cast<std::string*>(data->UserData), data); }

// ImGui's boxes do not wrap. Turning spaces into line ends, and back, leaves its cursor where it was.
void break_lines(std::span<char> letters, float width) {
    std::ranges::replace_if(letters, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
    const std::string_view all(letters.data(), letters.size());
    for (std::size_t line = 0, space = all.find(' '); space != std::string_view::npos;) {
        const std::size_t next = all.find(' ', space + 1);
        if (measure(all.substr(line, std::min(next, all.size()) - line)).x > width) {
            letters[space] = '\n';
            line = space + 1;
        }
        space = next;
    }
}

struct Paragraph {
    std::string lines;
    float width = 0;

    static int follow(ImGuiInputTextCallbackData* data) {
        auto& paragraph = *static_cast<Paragraph*>(data->UserData);
        if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) return grow(paragraph.lines, data);
        break_lines({data->Buf, static_cast<std::size_t>(data->BufTextLen)}, paragraph.width);
        data->BufDirty = true;
        return 0;
    }
};

struct Prompt {
    std::string text;
    bool entered = false;

    static int follow(ImGuiInputTextCallbackData* data) {
        auto& prompt = *static_cast<Prompt*>(data->UserData);
        if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) return grow(prompt.text, data);
        const bool enters = data->EventChar == '\n' && compat::is_down(ImGuiKey_Enter) && !ImGui::GetIO().KeyShift;
        prompt.entered |= enters;
        return static_cast<int>(enters); // which drops the character
    }
};

template <class Edit>
Typing typing(const char* id, std::string& value, Edit edit) {
    const std::string before = value; // NOLINT(performance-unnecessary-copy-initialization): `edit` changes it
    GuiState& state = gui_state();
    const ImGuiID box = ImGui::GetID(id);
    // A box with the focus would write its own copy over a text that was set from outside, so it makes way for a new
    // one.
    if (state.edited_box == box && state.edited_text != value) ++state.box_generation;
    ImGui::PushID(id);
    ImGui::PushID(state.box_generation);
    const bool entered = edit();
    ImGui::PopID();
    ImGui::PopID();
    if (ImGui::IsItemActive()) {
        state.edited_box = box;
        state.edited_text = value;
    } else if (state.edited_box == box) {
        state.edited_box = 0;
    }
    record_area(id, last_item());
    request_glyphs(ImGui::GetFont(), value);
    record_text(value);
    return {value != before, entered, ImGui::IsItemActive()};
}

} // namespace

Typing text_box(const char* id, std::string& value, const char* placeholder, float width) {
    return typing(id, value, [&] {
        ImGui::SetNextItemWidth(width_or_rest(width));
        ImGui::InputTextWithHint("", placeholder, value.data(), value.capacity() + 1,
                                 ImGuiInputTextFlags_CallbackResize, grow_string, &value);
        return ImGui::IsItemDeactivated() && compat::is_down(ImGuiKey_Enter);
    });
}

Typing text_area(const char* id, std::string& value, float height) {
    const UsingFont mono(Face::mono);
    return typing(id, value, [&] {
        const std::string before = value;
        ImGui::InputTextMultiline("", value.data(), value.capacity() + 1, {room_across(), height},
                                  ImGuiInputTextFlags_CallbackResize, grow_string, &value);
        if (compat::is_down(ImGuiKey_Escape)) value = before; // ImGui would take back all that was typed
        return false;
    });
}

Typing prompt_box(const char* id, std::string& value, std::string_view placeholder) {
    constexpr std::ptrdiff_t most_lines = 6;
    const auto lines = static_cast<float>(std::min(std::ranges::count(value, '\n') + 1, most_lines));
    const Typing typed = [&] {
        const UsingFont mono(Face::mono);
        return typing(id, value, [&] {
            Prompt prompt{value};
            ImGui::InputTextMultiline("", prompt.text.data(), prompt.text.capacity() + 1,
                                      {room_across(), lines * ImGui::GetTextLineHeight() + px(13)},
                                      ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_CallbackCharFilter,
                                      Prompt::follow, &prompt);
            if (!compat::is_down(ImGuiKey_Escape)) value = prompt.text; // ImGui would take back all that was typed
            return prompt.entered;
        });
    }();
    const Rect box = last_item();
    Painter().outline(box.inset(-1), typed.active ? theme().accent : theme().border, px(1), px(6));
    if (value.empty()) {
        // The box is a window of its own, so only another can draw over it.
        const Vec after = ImGui::GetCursorScreenPos();
        compat::begin_padded_child("placeholder", {1, 1}, ImGuiWindowFlags_NoInputs);
        ImGui::PushClipRect(box.min, box.max, false);
        Painter().label(box.inset(px(10), 0), placeholder, {theme().muted, align::left});
        ImGui::PopClipRect();
        ImGui::EndChild();
        ImGui::SetCursorScreenPos(after);
    }
    return typed;
}

Typing paragraph_box(const char* id, std::string& value, float height) {
    Paragraph paragraph{value, room_across() - px(30)};
    std::string& lines = paragraph.lines;
    break_lines(lines, paragraph.width);
    const Typing typed = typing(id, lines, [&] {
        ImGui::InputTextMultiline("", lines.data(), lines.capacity() + 1, {room_across(), height},
                                  ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_CallbackEdit,
                                  Paragraph::follow, &paragraph);
        return false;
    });
    value = lines;
    std::ranges::replace(value, '\n', ' ');
    return typed;
}

std::optional<std::string> value_box(const char* id, const std::string& shown, float width) {
    const GuiState& state = gui_state();
    std::string value = state.edited_box == ImGui::GetID(id) ? state.edited_text : shown;
    typing(id, value, [&] {
        ImGui::SetNextItemWidth(width_or_rest(width));
        return ImGui::InputText("", value.data(), value.capacity() + 1,
                                ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_AutoSelectAll, grow_string,
                                &value);
    });
    const bool done = ImGui::IsItemDeactivatedAfterEdit() && !compat::is_down(ImGuiKey_Escape);
    return done ? std::optional(value) : std::nullopt;
}

} // namespace searchlight::ui
