// A small grid without walls, as rooms and passages: paths may cross it many times and still be read.
#pragma once

#include "app/views/common/path_drawing.hpp"

namespace searchlight::ui {

inline Colour floor_colour(float magnitude) { return mix(theme().raised, ramp(magnitude), 0.28F); }

class RoomsView {
public:
    struct Options {
        bool move_numbers = true;
        bool steady = true;          // false if the paths change too fast to follow
        Place jumped_from = nowhere; // the room from which the walker glides to the end of its path
    };

    // Gives the room under the mouse.
    Place draw(const Frame& frame, const Canvas& canvas, const Marks& marks, const Options& options);
    [[nodiscard]] std::optional<Vec> locate(Place room) const;
    void outline(const Painter& painter, Place room, Colour colour) const;

    Camera camera;

private:
    [[nodiscard]] Rect box(Place room) const;
    void paint_floor(const Painter& painter, const Places& places, const Numbers& numbers) const;
    void paint_labels(const Painter& painter, const Places& places, const Numbers& numbers) const;
    void paint_paths(const Painter& painter, const Frame& frame, const Marks& marks, const Options& options) const;

    Grid grid_; // of the last frame
};

} // namespace searchlight::ui
