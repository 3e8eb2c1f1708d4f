#pragma once

#include "app/shell/inspector/code_panel.hpp"

namespace searchlight::shell {

struct Shell;

// The picture for a room: with its legend, the note or the caption in large type, and the code if wanted.
class Presentation {
public:
    // The presentation looks the same at every size.
    static float scale_for(int width, int height);

    [[nodiscard]] bool on() const { return display_ != Display::off; }
    void set_on(bool on);
    // Forgets the layout of the last input.
    void start_afresh();
    // True if it took the key.
    bool key(Chord chord);
    void draw(Shell& shell, Rect area);

    bool with_code = false;

private:
    enum class Display { off, picture, black };

    Display display_ = Display::off;
    CodePanel code_;
    float legend_height_ = 0;
};

} // namespace searchlight::shell
