// "Test my solver".
#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// Of the input being tried. It may count what the puzzle asks for, and the input may be the user's own.
Sentence size_of_tried(const TestProgress& progress);

// The command, its options and the report.
class TestPanel {
public:
    void draw(Shell& shell);

private:
    void draw_form(Shell& shell);

    bool drawn_ = false;
    bool options_open_ = false;
};

// Takes the picture's place while a test runs: the input being tried, a mark for each run, and the sizes of the
// failure.
class TestPreview {
public:
    explicit TestPreview(Shell& shell);
    void update(const AppModel& model, double now);
    void draw_input(Rect legend, Rect area);
    static void draw_runs(const AppModel& model, Rect area);

private:
    // The next input is prepared out of sight, so that the picture is never blank.
    struct Picture {
        explicit Picture(Shell& shell)
            : model(shell.model.workers(), {}), scene(model, shell.scene.factory(), Scene::Use::standalone) {}
        Model model;
        Scene scene;
        Sentence caption;
    };

    std::array<Picture, 2> pictures_;
    std::size_t front_ = 0;
    InputPtr newest_;
    bool preparing_ = false;
    double next_change_ = 0;
};

} // namespace searchlight::shell
