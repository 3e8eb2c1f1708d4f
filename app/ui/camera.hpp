#pragma once

#include "app/ui/canvas.hpp"
#include "app/ui/frame.hpp"

namespace searchlight::ui {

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
// view returns at any window size. It follows a subject by itself, until the mouse takes it.
class Camera {
public:
    struct Options {
        Vec most_scale{px(96), px(96)}; // pixels for one unit of the world
        bool stretch = false;           // each axis fills the area by itself, as a tree's do
        float margin = px(16);
    };

    // What the picture is about now.
    struct Subject {
        Rect area;       // of the world
        float scale = 1; // pixels for a unit, at which it can be read
        bool operator==(const Subject& other) const { return area.min == other.area.min && area.max == other.area.max; }
    };

    // Call this in each frame, before anything is mapped.
    void set_area(Rect area, Rect world, const Options& options);
    // The wheel zooms at the cursor. The right and middle buttons pan, and so does the left unless it is a tool.
    void handle_mouse(const Canvas& canvas, bool left_pans = true);
    // Glides in to the subject of a slow step, and out as the speed rises or when there is no subject.
    void follow(const Frame& frame, const std::optional<Subject>& subject);
    // Takes the camera back from the mouse, and sends it in to the subject or out to the whole picture.
    void look(bool close);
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

    [[nodiscard]] bool is_close() const { return close_; }
    [[nodiscard]] bool is_held() const { return held_; }
    // Whether the whole picture is too small for a subject to be read at that scale.
    [[nodiscard]] bool needs_zoom_for(float scale) const { return 2 * x_.fitted_scale < scale; }

    void persist(const ViewStore& store, const std::string& name);

    bool follows_steps = true;
    std::optional<bool> fixed_closeness; // if this is set, it stays in or out at any speed

private:
    // The middle of the view, as fractions of the world, and one over its zoom.
    struct Pose {
        double x = 0.5;
        double y = 0.5;
        double span = 1;

        void approach(const Pose& goal, double share);
        [[nodiscard]] double distance(const Pose& other) const;
    };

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
    void notice_step(const Frame& frame);
    [[nodiscard]] Pose pose_for(const Subject& subject) const;
    void glide(double seconds);

    Rect area_;
    double zoom_ = 1;
    Axis x_;
    Axis y_;

    bool held_ = false; // by the mouse, or by a stored view
    bool close_ = false;
    std::optional<Subject> aimed_at_;
    Vec aimed_size_; // of the area, when the goal was set
    Pose goal_;
    Pose lead_; // goes to the goal, and the view follows it, so that a glide starts softly
    std::optional<double> now_;
    std::optional<std::int64_t> position_;
    double rate_ = 0;
    bool was_playing_ = false;
    bool was_false_ = false;
    bool had_arrived_ = false;
};

} // namespace searchlight::ui
