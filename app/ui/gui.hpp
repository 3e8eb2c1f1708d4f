#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "app/ui/geometry.hpp"
#include "app/ui/input.hpp"

namespace searchlight::ui {

struct GuiState;
struct Recorder;

struct Clipboard {
    std::function<std::string()> get = [] { return std::string(); };
    std::function<void(const std::string&)> set = [](const std::string&) {};

    // ImGui's text boxes call these two.
    const char* read() { return (copy_ = get()).c_str(); }
    void write(const char* text) const { set(text); }

    std::string copy_;
};

struct Screen {
    int width = 0; // pixels
    int height = 0;
    float scale = 1;
    bool light = false;
};

// Owns ImGui and its renderer, in the current GL context. There is one at a time.
class Gui {
public:
    Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void post(WindowInput input) { inputs_.push_back(std::move(input)); }
    [[nodiscard]] bool has_input() const { return !inputs_.empty() || key_down_.has_value() || held_frames_ > 1; }
    // Hands over as many inputs as one frame can show. ImGui drops a click or key that begins and ends within a
    // frame, so the rest wait. `take` is offered all but the mouse and typing first; true keeps an input from ImGui.
    void deliver(const std::function<bool(const WindowInput&)>& take);
    // Delivers nothing for a few frames, while a text box takes the keyboard or gives it up.
    void hold_input() { held_frames_ = 6; }

    // Lays out a frame in a window that fills the screen. Throws std::bad_alloc if there is no room to draw a new size.
    void compose(const Screen& screen, float seconds, const std::function<void(Rect)>& draw);
    // Whether that frame has question marks in place of glyphs that the next will have.
    [[nodiscard]] bool lacks_glyphs() const;
    // Whether a camera was gliding in that frame, so that the next will differ.
    [[nodiscard]] bool is_moving() const;
    // Draws the composed frame on the current target.
    void render();
    // From now on, frames add their controls and text to the recorder.
    void record_to(Recorder& recorder);

    Clipboard clipboard;

private:
    bool press(Chord chord);

    std::unique_ptr<GuiState> state_;
    std::deque<WindowInput> inputs_;
    std::optional<int> key_down_;
    int held_frames_ = 0;
    int frames_at_rest_ = 0; // since the mouse last moved
    Screen screen_;
};

} // namespace searchlight::ui
