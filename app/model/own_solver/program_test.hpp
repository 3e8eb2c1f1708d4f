#pragma once

#include "app/model/document.hpp"
#include "app/model/jobs.hpp"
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
    // For the user's own input.
    [[nodiscard]] Result<Program> program(const Document& own) const;
};

// A test of the user's program, in the background. It outlives the session, since it ends by opening another input.
class ProgramTest {
public:
    // `input` differs from the document's if it has been edited.
    void set_tested(Document document, InputPtr input);
    // Tries the last failing input first.
    void start(Workers& workers);
    // True when the test has just ended.
    bool update();
    void stop() { job_.request_stop(); }
    // All but the form.
    void forget();
    // Picks the mistake whose witness the picture shows; one past the last stands for the right answer.
    void point_at(std::size_t index) { pointed_ = index; }

    [[nodiscard]] bool running() const { return job_.running(); }
    [[nodiscard]] const TestProgress& progress() const { return progress_; }
    [[nodiscard]] const std::optional<Result<TestReport>>& report() const { return report_; }
    // Null if there is none.
    [[nodiscard]] const TestFailure* failure() const {
        return report_ && *report_ && (*report_)->failure ? &*(*report_)->failure : nullptr;
    }
    [[nodiscard]] const std::optional<Document>& tested() const { return tested_; }
    [[nodiscard]] const InputPtr& tested_input() const { return tested_input_; }
    [[nodiscard]] std::size_t pointed() const { return pointed_; }
    // It needs a failure.
    [[nodiscard]] const Witness& witness() const;

    TestForm form;

private:
    struct Update {
        TestProgress progress;
        std::optional<Result<TestReport>> report;
    };

    [[nodiscard]] Result<TestSetup> setup() const;

    std::optional<Document> tested_;
    InputPtr tested_input_;
    InputPtr last_failing_;
    TestProgress progress_;
    std::optional<Result<TestReport>> report_;
    std::size_t pointed_ = 0;
    Job<Update> job_;
};

// The folder in which a program runs unless another is typed.
std::filesystem::path default_test_folder(const Document& document);

// A document that shows one input, in one part.
Document document_of(const Question& question, std::string name);

} // namespace searchlight
