// An area that is drawn freely and listens to the mouse.
#pragma once

#include "app/model/moment.hpp"
#include "app/ui/painter.hpp"

namespace searchlight::ui {

// Clips to its area while it lives. Widgets placed on it afterwards get the mouse first.
class Canvas : public Painter {
public:
    // The name is its id, and how tests find it.
    Canvas(const char* name, Rect whole);

    const Rect area;
    Vec mouse;
    bool hovered = false;
    bool pressed = false;  // the left button went down on it in this frame
    bool held = false;     // and is still down
    bool dragging = false; // and has moved
    bool clicked = false;  // it came up without having moved
    bool panning = false;  // the right or middle button drags
    float wheel = 0;

private:
    Clip clip_;
};

} // namespace searchlight::ui
