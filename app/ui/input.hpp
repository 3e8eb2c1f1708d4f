// What the window reports, and what tests inject in its place.
#pragma once

#include <filesystem>
#include <string>
#include <variant>

namespace searchlight::ui {

// A printable key is its upper-case ASCII code; the others are numbered as in GLFW.
namespace key {
enum : int {
    escape = 256,
    enter,
    tab,
    backspace,
    insert,
    erase,
    right,
    left,
    down,
    up,
    page_up,
    page_down,
    home,
    end,
    f1 = 290,
    f5 = 294,
    f11 = 300,
    f12,
};
} // namespace key

// A press or its repeat. Releases are not reported.
struct Chord {
    int key = 0;
    bool ctrl = false;
    bool shift = false;

    // "Ctrl+Shift+P"
    [[nodiscard]] std::string text() const;
    bool operator==(const Chord&) const = default;
};

struct MouseMove {
    float x = 0;
    float y = 0;
};
struct MouseButton {
    int button = 0; // left, right, middle
    bool down = false;
    bool shift = false;
};
struct Wheel {
    float notches = 0;
};
struct Character {
    unsigned code = 0;
};
struct Drop {
    std::filesystem::path path;
};
struct CloseRequest {};

using WindowInput = std::variant<Chord, MouseMove, MouseButton, Wheel, Character, Drop, CloseRequest>;

} // namespace searchlight::ui
