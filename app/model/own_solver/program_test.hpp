#pragma once

#include "app/model/model.hpp"
#include "app/tester/event_source.hpp"
#include "app/tester/tester.hpp"

namespace searchlight {

// What the user has typed. docs/own-solver/testing.md describes the options of the same names.
struct TestForm {
    std::string command;
    std::string folder; // empty: that of the input
    std::string input;
    std::string match;
    std::string run_limit;
    int part = 0;
    std::array<int, 2> answers{}; // as in TestSetup; they hold only for the command in `answered`
    std::string answered;
    bool wild = false;
    bool changed_parameters = false; // the program uses the window's, not the puzzle's own

    // Settles a question of the test.
    void answer(int asked_part, int number);
    // `own` is the user's own input, in whose folder the program runs.
    [[nodiscard]] Result<Program> program(const Document& own) const;
};

// A test of the user's program, in the background. It outlives the session, since it ends by opening another input.
class ProgramTest : public Feature {
public:
    using Feature::Feature;

    // Runs the program on inputs like the open one, and on the last failing input first. Only the user starts it.
    void start();
    void stop_work() override { job_.request_stop(); }
    void open_failing_input();
    // Goes back to the input that the test began from.
    void open_tested_input();
    // Picks the mistake or the pattern that the picture shows; one past the last stands for the right answer.
    void point_at(std::size_t index) { pointed_ = index; }

    [[nodiscard]] bool working() const override { return job_.running(); }
    [[nodiscard]] const TestProgress& progress() const { return progress_; }
    [[nodiscard]] const std::optional<Result<TestReport>>& report() const { return report_; }
    [[nodiscard]] const TestFailure* failure() const {
        return report_ && *report_ && (*report_)->failure ? &*(*report_)->failure : nullptr;
    }
    [[nodiscard]] std::size_t pointed() const { return pointed_; }
    [[nodiscard]] bool shows_failing_input() const;
    [[nodiscard]] bool shows_tested_input() const { return !left_tested_; }
    // The folder in which the program runs.
    [[nodiscard]] std::filesystem::path folder() const;
    // The same program on the open input, for stepping through its events.
    [[nodiscard]] Result<LoggedRun> logged_run() const;

    TestForm form;

private:
    struct Update {
        TestProgress progress;
        std::optional<Result<TestReport>> report;
    };

    void opened(const Document& document) override;
    void update() override;
    [[nodiscard]] std::optional<Exhibit> exhibit() const override;

    [[nodiscard]] Result<TestSetup> setup() const;
    void show(const Document& document, bool is_generated);
    void show_tested();

    Document tested_;
    InputPtr tested_input_;    // differs from the document's if the user had edited it
    bool left_tested_ = false; // a generated input on which the program failed is open in place of the tested one
    InputPtr last_failing_;
    TestProgress progress_;
    std::optional<Result<TestReport>> report_;
    std::size_t pointed_ = 0;
    Job<Update> job_;
};

// A document that shows one input, in one part.
Document document_of(const Question& question, std::string name);

} // namespace searchlight
