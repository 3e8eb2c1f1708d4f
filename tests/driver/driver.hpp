// Drives the real interface offscreen, in real OpenGL, with injected input and a fake clock.
#pragma once

#include <gmock/gmock.h>

#include "app/export/sink.hpp"
#include "app/shell/app.hpp"
#include "app/ui/recorder.hpp"
#include "solvers/registry.hpp"

namespace searchlight::test {

// Each action waits until all that it started has finished and is on screen.
class Driver {
public:
    explicit Driver(int width = 1280, int height = 800, Puzzles puzzles = all_puzzles());
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;

    // As a paste would, and as a dropped file would.
    void open(std::string text, const OpenOptions& open_options = {});
    void drop(const std::filesystem::path& path);

    void press(ui::Chord chord);
    void press(int key) { press(ui::Chord{key}); }
    void type(std::string_view text);
    // Clicks a text box, replaces its text and presses Enter.
    void enter(std::string_view box, std::string_view text);
    void hover(ui::Vec at);
    void click(ui::Vec at, int button = 0, bool shift = false);
    // A control or canvas, by its label. It scrolls to one that is out of view.
    void click(std::string_view name) { click(reach(name).centre()); }
    void drag(ui::Vec from, ui::Vec to, int button = 0);
    void wheel(ui::Vec at, float notches);
    // Clicks a switch in the menu of layers, and closes that again.
    void layer(std::string_view name);
    // Types into the box of My solver, and presses Enter.
    void submit(std::string_view text);
    // Through its menu.
    void choose(std::string_view command);
    void resize(int width, int height, float scale = 1);
    // Lets the fake clock run, at 20 frames a second.
    void pass(double seconds);

    // One frame, waiting for nothing.
    void frame(double seconds = 0);
    void settle();
    void set_screen(int width, int height, float scale = 1);

    // Throws if nothing on screen has the name.
    [[nodiscard]] ui::Rect find(std::string_view name) const;
    [[nodiscard]] bool has(std::string_view name) const;
    // All the text on screen, a line for each piece.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool shows(std::string_view words) const { return text().contains(words); }
    // Where the view drew a place.
    [[nodiscard]] ui::Vec locate(Place place);
    [[nodiscard]] const Image& image();
    [[nodiscard]] ui::Colour pixel(ui::Vec at);
    // The pixels of an area that are close to a colour.
    [[nodiscard]] int count(ui::Rect area, ui::Colour colour, int tolerance = 24);
    // Writes NAME.png into the folder $SEARCHLIGHT_SHOTS, if that is set, for a person to look at.
    void shoot(std::string_view name);

    [[nodiscard]] const Session& session() const { return *model.session(); }
    [[nodiscard]] const Playback& playback() const { return session().playback; }
    [[nodiscard]] const ui::Recorder& recorder() const { return recorder_; }
    [[nodiscard]] shell::App& app() { return *app_; }

    Workers workers;
    AppModel model;
    std::string clipboard;

private:
    void send(ui::WindowInput input);
    ui::Rect reach(std::string_view name);

    std::unique_ptr<shell::App> app_;
    gfx::Framebuffer target_;
    ui::Recorder recorder_;
    std::optional<Image> image_;
    int width_;
    int height_;
    float scale_ = 1;
    double now_ = 0;
};

} // namespace searchlight::test
