#pragma once

#include "app/views/racetrack/editor.hpp"
#include "app/views/racetrack/pane.hpp"

namespace searchlight::racetrack {

// The whole map and, where its cells are small and there is room beside it, a close-up of what matters now.
class Picture {
public:
    void draw(const ui::Frame& frame, ui::Rect area, const ViewModel& model, const Layers& layers);
    [[nodiscard]] std::optional<ui::Vec> locate(Place place) const;

    void zoom_to(const Focus& focus);

    ui::Camera camera;

private:
    void follow(const std::optional<Focus>& focus, const ui::Canvas& canvas);

    Pane overview_;
    Pane close_up_;
    Editor editor_;
    std::optional<Focus> followed_;
    // Of the last frame that drew the map.
    bool drawn_ = false;
    ui::Rect area_;
    Cell size_;
};

} // namespace searchlight::racetrack
