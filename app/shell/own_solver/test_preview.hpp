#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// The size of the input being tried. It is secret, since it may count what the puzzle asks for on the user's own input.
Sentence size_of_tried(const TestProgress& progress);

// Takes the picture's place while a test runs, and shows the input being tried or the smallest that fails.
class TestPreview {
public:
    explicit TestPreview(const Shell& shell) : pictures_{Miniature(shell), Miniature(shell)} {}
    void update(const AppModel& model, double now);
    void draw(Rect area);

private:
    // The next input is prepared out of sight, so that the picture is never blank.
    std::array<Miniature, 2> pictures_;
    std::array<Sentence, 2> captions_;
    std::size_t front_ = 0;
    InputPtr newest_;
    bool preparing_ = false;
    double next_change_ = 0;
};

} // namespace searchlight::shell
