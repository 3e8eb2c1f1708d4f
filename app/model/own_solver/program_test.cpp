#include "app/model/own_solver/program_test.hpp"

#include "app/io/files.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {

std::filesystem::path default_test_folder(const Document& document) {
    return document.path.empty() ? whole_path(".").parent_path() : document.path.parent_path();
}

Document document_of(const Question& question, std::string name) {
    Document document{{.loaded = {question.puzzle, question.input}, .named = true, .name = std::move(name)}};
    document.moment.part = question.task.part;
    document.moment.algorithm = question.puzzle->info.algorithms[0].name;
    for (const ParameterInfo& parameter : question.puzzle->info.parameters) {
        const Value& value = question.task.parameters.find(parameter.name)->second;
        for (const int part : {1, 2}) {
            const bool applies = part == question.task.part || parameter.presets[0] == parameter.presets[1];
            if (applies && value != parameter.presets[part - 1])
                document.moment.overrides[part - 1].emplace(parameter.name, value);
        }
    }
    return document;
}

void ProgramTest::set_tested(Document document, InputPtr input) {
    document.remark.clear();
    tested_ = std::move(document);
    tested_input_ = std::move(input);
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
    auto program = form.program(*tested_);
    if (!program) return std::unexpected(program.error());
    TestSetup made{.puzzle = tested_->loaded.puzzle,
                   .part = form.part,
                   .program = std::move(*program),
                   .own = tested_input_,
                   .own_path = tested_->path,
                   .first = last_failing_,
                   .match = form.match,
                   .answers = form.answered == form.command ? form.answers : std::array{0, 0},
                   .wild = form.wild,
                   .keep_in = folder_for_failing_inputs()};
    for (const int part : {1, 2}) {
        made.tasks[part - 1] =
            made.puzzle->task(part, form.changed_parameters ? tested_->moment.overrides[part - 1] : Parameters());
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

void ProgramTest::start(Workers& workers) {
    job_.cancel();
    progress_ = {};
    pointed_ = 0;
    report_.reset();
    const auto made = setup();
    if (!made) {
        report_ = std::unexpected(made.error());
        return;
    }
    job_.start(workers, [setup = *made](auto& out) mutable {
        const Limits limits = Limits{.cancel = out.stop()}.within(TestSetup::default_seconds);
        if (!setup.own_path.empty()) setup.own_bytes = read_file(setup.own_path, limits).value_or("");
        out.send({.report = test_program(setup, limits, [&](const TestProgress& progress) { out.send({progress}); })});
    });
}

bool ProgramTest::update() {
    auto sent = job_.take();
    if (!sent) return false;
    if (!sent->report) {
        progress_ = std::move(sent->progress);
        return false;
    }
    job_.cancel();
    report_ = std::move(sent->report);
    if (failure() != nullptr && !failure()->is_own) last_failing_ = failure()->question.input;
    return true;
}

void ProgramTest::forget() {
    job_.cancel();
    tested_.reset();
    tested_input_ = nullptr;
    last_failing_ = nullptr;
    report_.reset();
}

const Witness& ProgramTest::witness() const {
    return pointed_ < failure()->mistakes.size() ? failure()->mistakes[pointed_].witness : failure()->workings.shown;
}

} // namespace searchlight
