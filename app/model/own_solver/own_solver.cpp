// The part of Model that tests the user's program and steps through its events.
#include "app/model/model.hpp"

namespace searchlight {

void Model::forget_test() {
    test.forget();
    showing_test_result_ = false;
}

bool Model::shows_failing_input() const {
    return session_ && test.failure() != nullptr && session_->input() == test.failure()->question.input;
}

void Model::start_test() {
    if (!session_) return;
    settings.test_command = test.form.command;
    // A failing input stands in for the one that the test began from.
    if (!test.tested() || !showing_test_result_) {
        Document tested = document_;
        tested.moment = {
            .part = session_->task().part, .overrides = session_->overrides(), .algorithm = session_->algorithm()};
        test.set_tested(std::move(tested), session_->input());
    }
    test.start(workers_);
}

void Model::collect_test() {
    if (!test.update() || !session_) return;
    if (session_->mode() != Mode::test) return notify("The test of your program has ended; its result is under Test");
    if (!unsaved_prompt_) open_failing_input();
}

void Model::open_failing_input() {
    if (test.failure() == nullptr) return;
    if (shows_failing_input()) return session_->set_part(test.failure()->question.task.part);
    ask_if_unsaved({"before opening the failing input", [this] {
                        if (test.failure() == nullptr) return;
                        if (!test.failure()->is_own)
                            return open_for_test(document_of(test.failure()->question, "Failing input"), true);
                        open_tested_now();
                        session_->set_part(test.failure()->question.task.part);
                    }});
}

void Model::open_tested_input() {
    ask_if_unsaved({"before going back to your input", [this] { open_tested_now(); }});
}

void Model::open_tested_now() {
    if (!test.tested()) return;
    open_for_test(*test.tested(), false);
    if (session_->input() != test.tested_input()) report(session_->edit(test.tested_input()));
}

void Model::open_for_test(const Document& document, bool is_result) {
    replace_document(document);
    showing_test_result_ = is_result;
    session_->set_mode(Mode::test);
}

Result<LoggedRun> Model::logged_run(const Document& own, const InputPtr& input) const {
    auto program = test.form.program(own);
    if (!program) return std::unexpected(program.error());
    LoggedRun run{std::move(*program), OwnInput::of(*own.loaded.input, own.path)};
    const TestFailure* failure = test.failure();
    if (failure != nullptr && !failure->is_own && input == failure->question.input) {
        run.text = failure->text;
        run.program.patched = (*test.report())->patched;
    } else if (input != own.loaded.input || own.path.empty() || !run.program.input.empty()) {
        run.text = input->text();
    }
    return run;
}

void Model::step_program() {
    if (!session_) return;
    settings.test_command = test.form.command;
    // The program knows the input that a test began from, not the failing one that stands in for it.
    const Document& own = showing_test_result_ && test.tested() ? *test.tested() : document_;
    session_->set_mode(Mode::watch);
    session_->set_log(feed.run(workers_, logged_run(own, session_->input())));
}

void Model::open_log(const std::filesystem::path& path) {
    if (!session_) return;
    session_->set_mode(Mode::watch);
    session_->set_log(feed.read(workers_, path));
}

} // namespace searchlight
