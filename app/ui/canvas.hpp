// An area that is drawn freely and listens to the mouse, and a camera to zoom and pan within it.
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

// Saves a view's settings or restores them, so that one function can list them for both.
struct ViewStore {
    ViewState& state;
    bool saving;

    // A setting that was not saved stays as it is.
    template <class T>
    void keep(const std::string& name, T& value, std::type_identity_t<T> lowest,
              std::type_identity_t<T> highest) const {
        if (saving) {
            state[name] = static_cast<double>(value);
        } else if (const auto found = state.find(name); found != state.end()) {
            value =
                static_cast<T>(std::clamp(found->second, static_cast<double>(lowest), static_cast<double>(highest)));
        }
    }
    void keep(const std::string& name, bool& flag) const { keep<bool>(name, flag, false, true); }
};

// Maps a world of any units onto an area. It keeps a zoom and a centre relative to the fitted picture, so the same
// view returns at any window size.
class Camera {
public:
    struct Options {
        Vec most_scale{px(96), px(96)}; // pixels for one unit of the world
        bool stretch = false;           // each axis fills the area by itself, as a tree's do
        float margin = px(16);
    };

    // Call this in each frame, before anything is mapped.
    void set_area(Rect area, Rect world, const Options& options);
    // The wheel zooms at the cursor. The right and middle buttons pan, and so does the left unless it is a tool.
    void handle_mouse(const Canvas& canvas, bool left_pans = true);
    void fit();
    // Moves the view over the world.
    void pan(Vec pixels);
    // Pans, if it must, to bring a point of the world into view.
    void reveal(Vec point);
    // Centres a point of the world, with so many pixels for a unit across.
    void zoom_to(Vec point, float pixels);

    [[nodiscard]] Vec to_screen(Vec point) const;
    [[nodiscard]] Vec to_world(Vec pixel) const;
    [[nodiscard]] Vec scale() const { return {static_cast<float>(x_.scale), static_cast<float>(y_.scale)}; }
    [[nodiscard]] Rect visible() const { return {to_world(area_.min), to_world(area_.max)}; }
    [[nodiscard]] bool fitted() const { return zoom_ == 1 && x_.centre == 0.5 && y_.centre == 0.5; }

    void persist(const ViewStore& store, const std::string& name);

private:
    struct Axis {
        double centre = 0.5; // as a fraction of the world
        double start = 0;
        double length = 1;
        double fitted_scale = 1;
        double most_scale = 1;
        double scale = 1;

        [[nodiscard]] double middle() const { return start + centre * length; }
        void move(double pixels) { centre = std::clamp(centre + pixels / scale / length, 0.0, 1.0); }
    };

    void set_zoom(double zoom);

    Rect area_;
    double zoom_ = 1;
    Axis x_;
    Axis y_;
};

} // namespace searchlight::ui
