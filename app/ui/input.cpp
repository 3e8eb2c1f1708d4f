#include "app/ui/input.hpp"

#include <array>

namespace searchlight::ui {

std::string Chord::text() const {
    constexpr std::array names{"Esc",  "Enter", "Tab", "Backspace", "Insert",    "Delete", "Right",
                               "Left", "Down",  "Up",  "Page Up",   "Page Down", "Home",   "End"};
    std::string name(1, static_cast<char>(key));
    if (key == ' ') name = "Space";
    if (key == '=') name = "Plus";
    if (key == '-') name = "Minus";
    if (key >= key::f1 && key <= key::f12) name = "F" + std::to_string(key - key::f1 + 1);
    if (key >= key::escape && key <= key::end) name = names[key - key::escape];
    return std::string(ctrl ? "Ctrl+" : "") + (shift ? "Shift+" : "") + name;
}

} // namespace searchlight::ui
