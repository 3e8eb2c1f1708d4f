// "Test my solver".
#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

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
    void update(const TestProgress& progress, double now);
    void draw_input(Rect legend, Rect area);
    static void draw_runs(const TestProgress& progress, Rect area);

private:
    // The next input is prepared out of sight, so that the picture is never blank.
    struct Picture {
        explicit Picture(Shell& shell)
            : model(shell.model.workers(), {}), scene(model, shell.scene.factory(), Scene::Use::standalone) {}
        Model model;
        Scene scene;
        std::string caption;
    };

    std::array<Picture, 2> pictures_;
    std::size_t front_ = 0;
    InputPtr newest_;
    bool preparing_ = false;
    double next_change_ = 0;
};

} // namespace searchlight::shell
