#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// Cards with live thumbnails, and the recent files.
class StartScreen {
public:
    explicit StartScreen(Shell& shell);
    void update(double now);
    void draw(Shell& shell, Rect area);
    [[nodiscard]] bool animating() const;

private:
    struct Card : Miniature {
        Card(const Shell& shell, const Puzzle& shown) : Miniature(shell), puzzle(shown) { model.open_example(puzzle); }
        const Puzzle& puzzle;
        double played = 0; // seconds
        bool hovered = false;
    };

    static void draw_card(Shell& shell, Card& card, Rect area);

    std::list<Card> cards_;
    std::optional<double> last_update_;
};

} // namespace searchlight::shell
