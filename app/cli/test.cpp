#include <fmt/format.h>

#include "app/cli/cli.hpp"
#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/request.hpp"
#include "app/io/files.hpp"
#include "app/tester/tester.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::cli {
namespace {

TestSetup test_setup(const Call& call, const Request& request) {
    if (call.program.empty())
        bad_usage("give your program after `--`, as in `searchlight test input.txt -- python3 solve.py`");
    if (!request.file && request.puzzle == nullptr) bad_usage("give your input, or name the puzzle with --puzzle");
    if (call.has("algorithm")) bad_usage("--algorithm is for Searchlight's own searches, and `test` runs yours");
    TestSetup setup{.part = request.part.value_or(0),
                    .program = {call.program, std::filesystem::current_path(), call.text("input").value_or(""),
                                call.text("patch").value_or(""), call.text("root").value_or("")},
                    .jobs = static_cast<int>(call.number("jobs", 1, 64).value_or(0)),
                    .run_limit = call.seconds("run-limit", 86'400),
                    .match = call.text("match").value_or(""),
                    .wild = call.has("wild")};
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
    Json json{{"puzzle", setup.puzzle->info.name}, {"runs", report.runs}, {"failure", nullptr}};
    if (const auto& failure = report.failure) {
        constexpr std::array kinds{"wrong", "crash", "timeout"};
        Json& fields =
            json["failure"] = {{"kind", kinds[std::to_underlying(failure->kind)]},
                               {"part", failure->question.task.part},
                               {"input", failure->text},
                               {"right", json_of(failure->right)},
                               {"got", json_of(failure->got)},
                               {"mistakes", Json::array()},
                               {"text", failure->headline + (failure->cause.empty() ? "" : " ") + failure->cause},
                               {"workings", failure->workings.lines}};
        for (const Mistake& mistake : failure->mistakes) fields["mistakes"].push_back(json_of(mistake));
        if (failure->kind != FailureKind::wrong || !failure->errors.empty()) fields["stderr"] = failure->errors;
    }
    for (const int part : {1, 2}) {
        const std::string& line = report.lines_read[part - 1];
        json["lines"][fmt::format("part{}", part)] = line.empty() ? Json() : Json(line);
    }
    json["on_file"] = report.on_own_input.empty() ? Json() : Json(report.on_own_input);
    json["notes"] = report.notes;
    if (report.stopped) json["stopped"] = stop_name(Stop::time);
    return json;
}

void print_failure(std::ostream& out, const TestFailure& failure) {
    out << failure.headline << "\n\n";
    if (!failure.is_own)
        out << fmt::format("It does so on this input ({}):\n\n{}\n", failure.size, failure.question.input->text());
    out << fmt::format("  Right answer: {}\n", to_text(failure.right));
    if (failure.kind == FailureKind::wrong) out << fmt::format("  Yours:        {}\n", printable(to_text(failure.got)));
    if (!failure.cause.empty()) out << '\n' << failure.cause << '\n';
    if (!failure.errors.empty()) out << "\nIts standard error ends:\n\n" << failure.errors;
    if (!failure.workings.lines.empty()) out << "\nThe right answer, step by step:\n";
    for (const std::string& line : failure.workings.lines) out << "  " << line << '\n';
    for (const Mistake& mistake : failure.mistakes) {
        out << fmt::format(
            "\n{} gives your answer on every input that was run.\n  {}\n  In your code: {}\n  On this input: {}\n",
            mistake.id, mistake.summary, mistake.look_for, mistake.witness.caption.full);
    }
    if (failure.mistakes.empty() && failure.cause.empty() && failure.kind == FailureKind::wrong) {
        out << "\nNo known mistake was found to fit every run. To find the step that goes wrong, save this input with "
               "-o FILE, and run `searchlight FILE -- COMMAND`.\n";
    }
}

void print_report(std::ostream& out, const TestReport& report) {
    if (report.failure) {
        print_failure(out, *report.failure);
    } else if (report.stopped) {
        out << fmt::format("Time ran out after {}, with no failure confirmed.\n",
                           counted(report.runs, "generated input"));
    } else {
        out << fmt::format("No failure in {}.\n", counted(report.runs, "generated input"));
    }
    out << '\n';
    if (!report.on_own_input.empty()) out << report.on_own_input << '\n';
    for (const int part : {1, 2}) {
        const std::string& line = report.lines_read[part - 1];
        if (!line.empty()) out << fmt::format("Part {} was read from the line: {}\n", part, line);
    }
    for (const std::string& note : report.notes) out << note << '\n';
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
        request.protect_input(*output, setup.program.patch);
    }

    const auto report = [&] {
        ProgressBar bar(call.streams, "Starting your program");
        return test_program(setup, request.limits, [&](const TestProgress& progress) { bar.show(progress.text()); });
    }();
    if (!report) bad_usage(report.error().cause);
    const Exit stop = request.report_stop(report->stopped ? Stop::time : Stop::none);
    call.has("json") ? print(call.streams.out, test_json(setup, *report)) : print_report(call.streams.out, *report);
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
         {"patch", "SOURCE", "The passcode is written in this source file"},
         {"input", "NAME",
          "The file that the program reads, if it is not FILE. In COMMAND, {} is an input's path and {text} its text"},
         {"root", "FOLDER", "A wider folder to copy, if the program reaches up with .."},
         {"match", "REGEX", "Where its answers are, if they cannot be found"},
         {"wild", "", "Also try shapes that official inputs never have"},
         {"output", "OUT", "Save the failing input", false, 'o'},
         {"json", "", "Print one JSON object"}},
        run_test,
        true};
}

} // namespace searchlight::cli
