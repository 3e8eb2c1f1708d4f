#include "app/model/own_solver/program_test.hpp"

#include "app/io/files.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

// The folder in which a program runs unless another is typed.
std::filesystem::path default_test_folder(const Document& document) {
    return document.path.empty() ? whole_path(".").parent_path() : document.path.parent_path();
}

} // namespace

Document document_of(const Question& question, std::string name) {
    Document document{{.loaded = {question.puzzle, question.input}, .named = true, .name = std::move(name)}};
    document.moment.part = question.task.part;
    document.moment.algorithm = question.puzzle->info.algorithms[0].name;
    for (const ParameterInfo& parameter : question.puzzle->info.parameters) {
        const Value& value = question.task.parameters.find(parameter.name)->second;
        if (value != parameter.presets[question.task.part - 1])
            override_parameter(document.moment.overrides, question.task.part, parameter, value);
    }
    return document;
}

void TestForm::answer(int asked_part, int number) {
    if (std::exchange(answered, command) != command) answers = {};
    answers[asked_part - 1] = number;
}

Result<Program> TestForm::program(const Document& own) const {
    auto words = split_command(command);
    if (!words) return std::unexpected(words.error());
    return Program{std::move(*words), default_test_folder(own) / trim(folder), trim(input)};
}

Result<TestSetup> ProgramTest::setup() const {
    auto program = form.program(tested_);
    if (!program) return std::unexpected(program.error());
    TestSetup made{.puzzle = tested_.loaded.puzzle,
                   .part = form.part,
                   .program = std::move(*program),
                   .own = tested_input_,
                   .own_path = tested_.path,
                   .first = last_failing_,
                   .match = form.match,
                   .answers = form.answered == form.command ? form.answers : std::array{0, 0},
                   .wild = form.wild,
                   .keep_in = folder_for_failing_inputs()};
    for (const int part : {1, 2}) {
        made.tasks[part - 1] =
            made.puzzle->task(part, form.changed_parameters ? tested_.moment.overrides[part - 1] : Parameters());
        if (auto fits = made.puzzle->check_input(*made.own, made.tasks[part - 1]); !fits)
            return std::unexpected(fits.error());
        if (made.first && !made.puzzle->check_input(*made.first, made.tasks[part - 1])) made.first = nullptr;
    }
    if (const std::string_view typed = trim(form.run_limit); !typed.empty()) {
        made.run_limit = parse_seconds(typed);
        if (!made.run_limit) return refuse("the limit for one run must be a number of seconds above 0");
    }
    return made;
}

void ProgramTest::start() {
    const Session* session = model_.session();
    if (session == nullptr) return;
    model_.settings.test_command = form.command;
    if (!left_tested_) {
        const Moment moment{session->task().part, session->overrides(), session->algorithm()};
        tested_ = document_of(Bookmark{model_.document(), moment});
        tested_.events.reading = model_.document().events.reading;
        tested_input_ = session->input();
    }
    job_.cancel();
    progress_ = {};
    pointed_ = 0;
    report_.reset();
    const auto made = setup();
    if (!made) {
        report_ = std::unexpected(made.error());
        return;
    }
    job_.start(model_.workers(), [setup = *made](auto& out) mutable {
        const Limits limits = Limits{.cancel = out.stop()}.within(TestSetup::default_seconds);
        if (!setup.own_path.empty()) setup.own_bytes = read_file(setup.own_path, limits).value_or("");
        out.send({.report = test_program(setup, limits, [&](const TestProgress& progress) { out.send({progress}); })});
    });
}

void ProgramTest::update() {
    auto sent = job_.take();
    if (!sent) return;
    if (!sent->report) {
        progress_ = std::move(sent->progress);
        return;
    }
    job_.cancel();
    report_ = std::move(sent->report);
    if (failure() != nullptr && !failure()->is_own) last_failing_ = failure()->question.input;
    if (model_.session()->mode() != Mode::test)
        return model_.notify("The test of your program has ended; its result is under My solver (Ctrl+6)");
    if (!model_.unsaved_prompt()) open_failing_input();
}

void ProgramTest::opened(const Document& document) {
    job_.cancel();
    report_.reset();
    tested_ = {};
    tested_input_ = last_failing_ = nullptr;
    left_tested_ = false;
    if (form.command.empty()) form.command = model_.settings.test_command;
    if (!document.events.command.empty())
        form = {.command = join_command(document.events.command), .folder = whole_path(".").parent_path().string()};
}

bool ProgramTest::shows_failing_input() const {
    return failure() != nullptr && model_.session()->input() == failure()->question.input;
}

void ProgramTest::open_failing_input() {
    const auto proceed = [this] {
        if (failure() == nullptr) return;
        if (!shows_failing_input())
            failure()->is_own ? show_tested() : show(document_of(failure()->question, "Failing input"), true);
        model_.session()->set_part(failure()->question.task.part);
    };
    if (failure() == nullptr || shows_failing_input()) return proceed();
    model_.ask_if_unsaved("before opening the failing input", proceed);
}

void ProgramTest::open_tested_input() {
    model_.ask_if_unsaved("before going back to your input", [this] { show_tested(); });
}

void ProgramTest::show_tested() {
    if (!tested_input_) return;
    show(tested_, false);
    if (model_.session()->input() != tested_input_) model_.report(model_.session()->edit(tested_input_));
}

void ProgramTest::show(const Document& document, bool is_generated) {
    left_tested_ = is_generated;
    model_.adopt(document, this);
    model_.session()->set_mode(Mode::test);
}

std::optional<Exhibit> ProgramTest::exhibit() const {
    const Session& session = *model_.session();
    if (session.mode() != Mode::test || !shows_failing_input() || session.task() != failure()->question.task)
        return std::nullopt;
    if (const auto& pattern = failure()->pattern; pattern && pointed_ == 0 && pattern->witness.has_picture())
        return Exhibit{&pattern->witness};
    const std::vector<Mistake>& mistakes = failure()->mistakes;
    return Exhibit{pointed_ < mistakes.size() ? &mistakes[pointed_].witness : &failure()->workings.shown};
}

std::filesystem::path ProgramTest::folder() const {
    return default_test_folder(left_tested_ ? tested_ : model_.document()) / trim(form.folder);
}

Result<LoggedRun> ProgramTest::logged_run() const {
    // The program knows the input that a test began from, not the failing one that stands in for it.
    const Document& own = left_tested_ ? tested_ : model_.document();
    const InputPtr& input = model_.session()->input();
    auto program = form.program(own);
    if (!program) return std::unexpected(program.error());
    LoggedRun run{std::move(*program), OwnInput::of(*own.loaded.input, own.path)};
    if (shows_failing_input() && !failure()->is_own) {
        run.text = failure()->text;
        run.program.patched = (*report_)->patched;
    } else if (input != own.loaded.input || (own.path.empty() && !run.own.text.empty()) || !run.program.input.empty()) {
        run.text = input->text();
    }
    return run;
}

} // namespace searchlight
