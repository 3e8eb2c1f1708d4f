// The parts of the window. Each draws into a rectangle; those that remember something are classes.
#pragma once

#include "app/shell/captions.hpp"
#include "app/shell/own_solver/program_panel.hpp"
#include "app/shell/own_solver/test_panel.hpp"
#include "app/shell/shell.hpp"

namespace searchlight::shell {

// Menus, the file's name and both answers.
void draw_header(Shell& shell, Rect area);
// Notices and running exports, up from the bottom right corner of an area.
void draw_notices(Shell& shell, Rect area);
void draw_best_chart(Shell& shell, Rect area);

// Each of the puzzle's algorithms on this input: its answer, and what that took.
void draw_algorithm_table(Shell& shell, Rect area);

// Part, algorithm, parameters, layers and legend.
class Sidebar {
public:
    void draw(Shell& shell, Rect area);

private:
    float controls_height_ = 1e6F; // as last drawn
};

// One algorithm's pseudocode, in a scrolling region.
class CodePanel {
public:
    // That of the last search, while a worker makes the next.
    [[nodiscard]] float whole_height(const Frame& frame) const;
    void draw(const Frame& frame, Rect area);

private:
    std::vector<float> glow_; // of each line
    int followed_ = -1;       // the line that was last brought into view
    float height_ = 0;
};

// Code or the user's program, state and selection.
class Inspector {
public:
    void draw(Shell& shell, Rect area);
    // The code and the state of two algorithms, each under its picture.
    void draw_both(Shell& shell, Rect area);
    static void draw_selection(Shell& shell);

private:
    std::array<bool, 3> open_{true, true, true};
    std::array<CodePanel, 2> code_; // by side
    ProgramPanel program_;
    float program_height_ = 1e6F; // as last drawn
};

// "Why is my answer wrong?" and "Check my work".
class DiagnosisPanel {
public:
    void diagnose(Shell& shell);
    void check(Shell& shell);
    // On a change of mode, its box takes the keyboard the next time that it is drawn.
    void follow(Mode mode) { focused_ &= std::exchange(mode_, mode) == mode; }

private:
    void focus_once(Shell& shell);

    Mode mode_ = Mode::watch;
    std::string answer_;
    std::string asked_; // the diagnoser's, as last seen
    bool focused_ = false;
};

// The sentence, the buttons, the timeline and the speed.
class PlayerBar {
public:
    void draw(Shell& shell, Rect area);

private:
    void draw_timeline(Shell& shell, Rect area);

    // The stretch of the timeline that is in view.
    double from_ = 0;
    double to_ = 1;
    std::uint64_t revision_ = 0;
};

class EventLog {
public:
    void draw(Shell& shell, Rect area);

private:
    struct Query {
        std::uint64_t revision = 0;
        std::int64_t position = 0;
        std::int64_t logged = 0; // the steps of a log, which grows
        Kinds kinds = 0;
        std::size_t each_side = 0;
        bool operator==(const Query&) const = default;
    };

    void draw_filter(const Frame& frame, Rect area);
    void fetch(const Frame& frame, const Query& query, double now);

    Kinds hidden_ = 0;
    Query asked_;
    double asked_at_ = 0;
    Job<std::vector<DescribedStep>> job_;
    std::vector<DescribedStep> events_;
};

class BreakpointList {
public:
    void draw(Shell& shell, Rect area);

private:
    std::string condition_;
    std::string problem_;
};

// Cards with live thumbnails, and the recent files.
class StartScreen {
public:
    explicit StartScreen(Shell& shell);
    void update(double now);
    void draw(Shell& shell, Rect area);
    [[nodiscard]] bool animating() const;

private:
    struct Card {
        Card(Shell& shell, const Puzzle& shown);
        const Puzzle& puzzle;
        Model model;
        Scene scene;
        double played = 0; // seconds
        bool hovered = false;
    };

    static void draw_card(Shell& shell, Card& card, Rect area);

    std::list<Card> cards_;
    std::optional<double> last_update_;
};

// The picture for a room: with its legend, the note or the caption in large type, and the code if wanted.
class Presentation {
public:
    // It looks the same at every size.
    static float scale_for(int width, int height);
    // True if it took the key.
    static bool key(Shell& shell, Chord chord);
    void draw(Shell& shell, Rect area);

private:
    CodePanel code_;
    float legend_height_ = 0;
};

// Lays out the panels around an open puzzle.
class PuzzleScreen {
public:
    void update(Shell& shell, double now);
    void draw(Shell& shell, Rect area);

private:
    void draw_right(Shell& shell, Rect area);
    void draw_tabs(Shell& shell, Rect picture, Rect strip, Rect area);

    Sidebar sidebar_;
    Inspector inspector_;
    DiagnosisPanel diagnosis_panel_;
    TestPanel test_panel_;
    std::optional<TestPreview> test_preview_;
    PlayerBar player_bar_;
    EventLog log_;
    OutputTab output_;
    BreakpointList breakpoints_;
    std::optional<std::size_t> sides_; // as last drawn
};

} // namespace searchlight::shell
