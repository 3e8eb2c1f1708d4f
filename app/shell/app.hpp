#pragma once

#include "app/shell/puzzle_screen.hpp"
#include "app/shell/start_screen.hpp"

namespace searchlight::shell {

// The whole interface, in the current GL context. Its caller owns the frame loop: a window's, or a test's.
class App {
public:
    App(AppModel& model, ViewFactory factory, Desktop desktop)
        : shell_(model, gui_, std::move(factory), std::move(desktop)) {}

    void post(WindowInput input) { gui_.post(std::move(input)); }
    // Takes input, advances the model and lays out a frame. `now` is in seconds, on any clock.
    void compose(int width, int height, float monitor_scale, double now);
    // Draws that frame on the current target.
    void render() { gui_.render(); }
    // Makes the changes that were asked for in that frame.
    void apply_changes();
    // Looks at the file and the clock without drawing, for an idle window.
    void tick(double now);

    // False when nothing would change until there is input or a worker has a result.
    [[nodiscard]] bool wants_frame() const;

    // The last frame should stay up for a moment while a bookmark's picture or a text's glyphs are still arriving.
    [[nodiscard]] bool keeps_last_frame() const { return now_ < keep_until_ || awaits_glyphs_; }

    [[nodiscard]] Shell& shell() { return shell_; }

private:
    bool take(const WindowInput& input);
    bool take_key(Chord chord);
    void sync_screens();

    Gui gui_;
    Shell shell_;
    std::optional<StartScreen> start_;
    std::optional<PuzzleScreen> puzzle_screen_;
    std::uint64_t document_number_ = 0;
    std::uint64_t updates_ = 0;
    double now_ = 0;
    double keep_until_ = 0;
    bool awaits_glyphs_ = false;
    int frames_to_draw_ = 1;
};

} // namespace searchlight::shell
