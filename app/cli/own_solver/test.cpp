#include <fmt/format.h>

#include "app/cli/cli.hpp"
#include "app/cli/json.hpp"
#include "app/cli/own_solver/print_report.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/request.hpp"
#include "app/io/files.hpp"
#include "app/io/system.hpp"
#include "app/tester/tester.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::cli {
namespace {

TestSetup test_setup(const Call& call, const Request& request) {
    if (call.program.empty())
        bad_usage(fmt::format("give your program after `--`, as in `searchlight test input.txt -- {} solve.py`",
                              conventions.python));
    if (!request.file && request.puzzle == nullptr) bad_usage("give your input, or name the puzzle with --puzzle");
    call.forbid({"algorithm"}, "for `test`, which runs your own search");
    TestSetup setup{.part = request.part.value_or(0),
                    .program = {call.program, std::filesystem::current_path(), call.text("input").value_or("")},
                    .jobs = static_cast<int>(call.number("jobs", 1, 64).value_or(0)),
                    .run_limit = call.seconds("run-limit", 86'400),
                    .memory = call.has("memory-limit") ? request.budget.memory : 0,
                    .match = call.text("match").value_or(""),
                    .wild = call.has("wild"),
                    .keep_in = folder_for_failing_inputs()};
    for (const int part : {1, 2}) {
        const std::string option = fmt::format("answer{}", part);
        setup.answers[part - 1] = static_cast<int>(call.number(option, 1, 1000).value_or(0));
        if (setup.part == 3 - part) call.forbid({option}, fmt::format("with --part {}", setup.part));
    }
    setup.runs = static_cast<int>(call.number("runs", 1, 100'000).value_or(setup.runs));
    setup.seed = call.number("seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(1);

    // Without a file, the example stands in while the options are checked.
    setup.own_bytes = request.file ? request.read() : "";
    const Loaded loaded = request.load(request.file ? setup.own_bytes : request.puzzle->info.example);
    setup.puzzle = loaded.puzzle;
    setup.tasks = {request.task(loaded, 1), request.task(loaded, 2)};
    if (request.file) setup.own = loaded.input;
    if (request.file && request.file != "-") setup.own_path = whole_path(*request.file);
    return setup;
}

Json test_json(const TestSetup& setup, const TestReport& report) {
    Json json{
        {"puzzle", setup.puzzle->info.name}, {"text", report.headline}, {"runs", report.runs}, {"failure", nullptr}};
    if (const auto& failure = report.failure) {
        constexpr std::array kinds{"wrong", "crash", "timeout"};
        Json& fields =
            json["failure"] = {{"kind", kinds[std::to_underlying(failure->kind)]},
                               {"part", failure->question.task.part},
                               {"input", failure->text},
                               {"right", json_of(failure->right)},
                               {"got", json_of(failure->got)},
                               {"mistakes", Json::array()},
                               {"text", report.headline + (failure->cause.empty() ? "" : " ") + failure->cause},
                               {"pattern", failure->pattern ? Json(failure->pattern->sentence) : Json()},
                               {"source", Json::array()},
                               {"workings", failure->workings.lines},
                               {"output", failure->output},
                               {"file", failure->file.empty() ? Json() : Json(printable(failure->file.string()))}};
        for (const Mistake& mistake : failure->mistakes) fields["mistakes"].push_back(json_of(mistake));
        for (const auto& [tick, why, subject, edit] : failure->recorded.suspects) {
            const recording::CodeLine& line = failure->recorded.recording->line(tick);
            Json edited = Json::array();
            for (const auto& [number, code] : edit) edited.push_back({{"line", number}, {"text", code}});
            fields["source"].push_back({{"file", printable(line.file->name)},
                                        {"line", line.number},
                                        {"text", line.code()},
                                        {"why", why},
                                        {"edit", edited},
                                        {"values", values_at(*failure->recorded.recording, tick)}});
        }
        if (failure->kind != FailureKind::wrong || !failure->errors.empty()) fields["stderr"] = failure->errors;
    }
    for (const int part : {1, 2}) {
        const std::string& line = report.lines_read[part - 1];
        json["lines"][fmt::format("part{}", part)] = line.empty() ? Json() : Json(line);
    }
    json["on_file"] = report.on_own_input.empty() ? Json() : Json(report.on_own_input);
    json["notes"] = report.notes;
    const Stop stop = report.stopped ? Stop::time : report.failure ? Stop::none : report.own_stop;
    if (stop != Stop::none) json["stopped"] = stop_name(stop);
    return json;
}

std::string asked(const AnswerQuestion& question, int tested_part) {
    std::string text = fmt::format(
        "cannot tell which value is the program's answer to part {}. These change with the input:\n", question.part);
    for (const auto& [number, value, line] : question.choices)
        text += fmt::format("    {}  {:<10} in: {}\n", number, value, line.size() > 120 ? brief(line) : line);
    text += fmt::format("Give its number, as in --answer{} {}, or a pattern for it with --match.", question.part,
                        question.choices.back().number);
    if (tested_part == 0)
        text += fmt::format(" If it has no answer to part {}, give --part {}.", question.part, 3 - question.part);
    return text;
}

Exit run_test(const Call& call) {
    Request request(call);
    if (!call.has("time-limit")) request.budget.seconds = TestSetup::default_seconds;
    request.limits = request.budget.from_now();
    request.enforce_time_limit();
    const auto output = call.text("output");
    if (output == "-") bad_usage("standard output has the report, with the failing input in it; give -o a file's name");
    const TestSetup setup = test_setup(call, request);
    if (output) {
        request.protect_input(*output, setup.program.input);
        for (const auto& named : setup.program.named_paths()) request.protect_input(*output, named);
    }

    const auto report = [&] {
        ProgressBar bar(call.streams, TestProgress().text());
        return test_program(setup, request.limits, [&](const TestProgress& progress) {
            bar.show(progress.text());
            // The wait may be long, and without a terminal there is no bar to say so.
            if (progress.stage == TestProgress::Stage::waiting && !call.streams.terminal) call.note(progress.text());
        });
    }();
    if (!report) bad_usage(report.error().cause);
    if (report->question) bad_usage(asked(*report->question, setup.part));
    const Exit stop = report->stopped                  ? request.report_stop(Stop::time)
                      : report->own_stop != Stop::none ? Exit::limit
                                                       : Exit::done;
    call.has("json") ? print(call.streams.out, test_json(setup, *report))
                     : print_report(call.streams.out, report_on(*report));
    if (!report->failure) return stop;
    if (output) require(write_atomically(*output, report->failure->text), *output);
    return Exit::fault_found;
}

} // namespace

Command test_command() {
    return {
        "test",
        "Find the smallest input on which your program fails: test FILE -- COMMAND [ARG...]",
        TakesFile::optional,
        {{"runs", "N", "How many generated inputs to try; 200 by default"},
         {"seed", "N", "Chooses those inputs"},
         {"run-limit", "SECONDS", "For one run; by default it follows from the runs so far"},
         {"jobs", "N", "How many runs at once; by default one for each core, from 2 to 8"},
         {"input", "NAME",
          "The file that the program reads, if it is not FILE. In COMMAND, {} is an input's path and {text} its text"},
         {"answer1", "N", "Which value is its answer to part 1, if you are asked"},
         {"answer2", "N", "Likewise for part 2"},
         {"match", "REGEX", "Where its answers are, if they cannot be found"},
         {"wild", "", "Also try shapes that official inputs never have"},
         {"output", "OUT", "Save the failing input", false, 'o'},
         {"json", "", "Print one JSON object"}},
        run_test,
        true};
}

} // namespace searchlight::cli
