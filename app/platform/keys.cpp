#include "app/platform/keys.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <array>

namespace searchlight::platform {
namespace {

int keypad_key(int key, bool num_lock) {
    using namespace ui::key;
    constexpr std::array<int, 11> without_lock{insert, end,  down, page_down, left, '5',
                                               right,  home, up,   page_up,   erase};
    constexpr std::string_view with_lock = "0123456789./*-=";
    if (key == GLFW_KEY_KP_ENTER) return enter;
    if (key == GLFW_KEY_KP_EQUAL) return '=';
    const auto index = static_cast<std::size_t>(key - GLFW_KEY_KP_0);
    return !num_lock && index < without_lock.size() ? without_lock[index] : with_lock[index];
}

} // namespace

std::optional<ui::Chord> chord_as_labelled(int glfw_key, std::string_view label, int glfw_modifiers) {
    if (glfw_key >= GLFW_KEY_LEFT_SHIFT || (glfw_modifiers & GLFW_MOD_ALT) != 0) return std::nullopt;
    ui::Chord chord{glfw_key, (glfw_modifiers & GLFW_MOD_CONTROL) != 0, (glfw_modifiers & GLFW_MOD_SHIFT) != 0};
    const int typed = label.size() == 1 ? static_cast<unsigned char>(label[0]) : 0;
    if (glfw_key >= GLFW_KEY_KP_0) {
        chord.key = keypad_key(glfw_key, (glfw_modifiers & GLFW_MOD_NUM_LOCK) != 0);
    } else if (glfw_key >= '0' && glfw_key <= '9') {
        // Where digits need Shift, as on AZERTY, they work with or without it, unless the key is also minus or plus.
        if (!chord.shift && (typed == '-' || typed == '+')) chord.key = typed == '+' ? '=' : typed;
        if (!label.empty() && typed != glfw_key) chord.shift = false;
    } else if (glfw_key == GLFW_KEY_COMMA && typed == ';' && chord.shift) {
        chord = {'.', chord.ctrl, false}; // AZERTY's full stop
    } else if (typed >= 'a' && typed <= 'z') {
        chord.key = typed - 'a' + 'A';
    } else if (typed != 0) {
        chord.key = typed == '+' ? '=' : typed;
    }
    return chord;
}

} // namespace searchlight::platform
