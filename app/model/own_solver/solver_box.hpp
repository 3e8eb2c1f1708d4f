#pragma once

#include "app/model/own_solver/diagnoser.hpp"
#include "app/model/own_solver/event_feed.hpp"

namespace searchlight {

// Whether the session shows a report on the user's solver, or its events.
bool is_at_own_solver(const Session& session);

// The one box of My solver. Its text is an answer, pasted work, or the command of the user's program.
class SolverBox : public Feature {
public:
    SolverBox(Model& model, ProgramTest& test, EventFeed& feed, Diagnoser& diagnoser)
        : Feature(model), test_(test), feed_(feed), diagnoser_(diagnoser) {}

    // Goes to the report that was on show last.
    void visit();
    // Goes to the checked work, to the test or, for Mode::watch, to the events, and puts its text in the box.
    void recall(Mode mode);
    void set_text(std::string text);

    // Judges the text as an answer or as work. It runs nothing.
    void judge();
    // These run the text as a command.
    void test();
    void step();
    // Runs the command as it was last run, or reads the log again.
    void run();
    // Does what Enter does. It runs the text only if the user has already turned to running a program.
    void enter() { runs_on_enter() ? run() : judge(); }

    [[nodiscard]] const std::string& text() const { return text_; }
    // Whether the text is one line that starts with the name or the path of a program.
    [[nodiscard]] bool names_program() const { return names_program_; }

private:
    void opened(const Document& document) override;
    void update() override;
    [[nodiscard]] bool is_answer() const;
    [[nodiscard]] bool runs_on_enter() const;

    ProgramTest& test_;
    EventFeed& feed_;
    Diagnoser& diagnoser_;
    std::string text_;
    bool names_program_ = false;
    Mode last_ = Mode::diagnose;
};

} // namespace searchlight
