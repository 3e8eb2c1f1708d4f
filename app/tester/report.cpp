#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/io/files.hpp"
#include "app/tester/stages.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

std::string on_own_input(const Trials& trials) {
    if (!trials.setup.own) return "";
    if (!trials.own()) return "It did not finish on your input in the time that there was.";
    const auto faults = trials.faults(trials.own());
    std::vector<std::string> verdicts;
    for (const int part : {1, 2}) {
        const auto wrong = std::ranges::find_if(
            faults, [&](const Fault& fault) { return fault.kind == FailureKind::wrong && fault.part == part; });
        if (wrong != faults.end()) {
            verdicts.push_back(describe(*wrong));
        } else if (trials.reader.read(*trials.own(), part) != nullptr) {
            verdicts.push_back(fmt::format("is right in part {}", part));
        }
    }
    if (faults.empty() && verdicts.size() == 2) return "On your input it is right in both parts.";
    // The test may have ended before the run's own limit, so it is not known that it would never end.
    if (const ProgramRun& run = trials.own()->run; run.end == ProgramRun::End::over_time) {
        verdicts.push_back(fmt::format("is still running after {:.1f} s", run.seconds));
    } else if (!faults.empty() && faults.back().kind != FailureKind::wrong) {
        verdicts.push_back(describe(faults.back()));
    }
    return verdicts.empty() ? "On your input it prints no answer."
                            : fmt::format("On your input it {}.", fmt::join(verdicts, ", and "));
}

Stop own_stop(const Trials& trials) {
    if (!trials.own()) return trials.setup.own ? Stop::time : Stop::none;
    if (std::ranges::count(trials.faults(trials.own()), FailureKind::timeout, &Fault::kind) == 0) return Stop::none;
    return trials.own()->run.end == ProgramRun::End::over_memory ? Stop::memory : Stop::time;
}

// A sentence that blames chance or Windows line ends for the fault. Empty if neither is to blame.
std::string blame_chance_or_line_ends(Trials& trials, const Fault& fault) {
    constexpr double longest_to_repeat = 2; // seconds
    if (fault.kind == FailureKind::timeout || fault.trial->run.seconds > longest_to_repeat) return "";
    std::string text = trials.text_of(fault.trial->input);
    const auto passes = [&] {
        const TrialPtr again = trials.run_anew(fault.trial->input, text);
        return again && again->exited() && !trials.fault_like(fault, again);
    };
    if (passes()) return "It does not fail every time on this input, so look for chance, such as the order of a set.";
    if (std::erase(text, '\r') == 0) return "";
    // By chance, a program may pass once.
    for (int run = 0; run < 4; ++run) {
        if (!passes()) return "";
    }
    return R"(The lines end in \r\n, as your input's do. With \n this does not happen, so look at how it splits lines.)";
}

// Saves the failing input, and gives its path. The path is empty if the file cannot be written.
std::filesystem::path kept(const TestSetup& setup, const std::string& text) {
    if (setup.keep_in.empty()) return {};
    const auto file = setup.keep_in / fmt::format("{}-{}.txt", setup.puzzle->info.name, sha256(text).substr(0, 8));
    std::error_code error;
    std::filesystem::create_directories(setup.keep_in, error);
    return write_atomically(file, text) ? file : "";
}

TestFailure failure_of(Trials& trials, const Fault& fault, std::vector<Mistake> mistakes) {
    const Trial& trial = *fault.trial;
    const std::string text = trials.text_of(trial.input);
    return {
        .kind = fault.kind,
        .question = {trials.setup.puzzle, trial.input, trials.setup.task(fault.part)},
        .text = text,
        .size = trials.setup.size(trial.input, fault.part).text,
        .is_own = trial.is_own,
        .right = trial.answer(fault.part),
        .got = fault.got,
        .file = trial.is_own ? "" : kept(trials.setup, text),
        .output = trial.run.output,
        .errors = trial.run.succeeded() && !trial.run.output.empty() ? "" : trial.run.errors,
        .cause = blame_chance_or_line_ends(trials, fault),
        // Even at the time limit, a small input takes only a moment.
        .workings = fault.kind == FailureKind::wrong
                        ? trials.setup.testing().workings(trial.observed(fault.part, fault.got), Limits{}.within(0.5))
                        : Workings(),
        .mistakes = std::move(mistakes)};
}

std::string headline(const Trials& trials, const TestReport& report, const std::optional<Fault>& fault) {
    const AnswerReader& reader = trials.reader;
    const int only = reader.knows(1) ? 1 : 2;
    const std::string judged = !reader.knows_any()                  ? "no answer was judged"
                               : reader.knows(1) && reader.knows(2) ? "both parts were judged"
                               : fault && fault->kind == FailureKind::wrong
                                   ? fmt::format("part {} was not judged", 3 - only)
                                   : fmt::format("part {} was judged, and part {} was not", only, 3 - only);
    if (fault) {
        const bool answered = fault->kind != FailureKind::wrong && reader.read(*fault->trial, 1) != nullptr &&
                              reader.read(*fault->trial, 2) != nullptr;
        return fmt::format("Your program {}{}; {}.", describe(*fault),
                           fault->trial->is_own ? " on your input, and on no smaller one that was tried"
                           : answered           ? ", after it has printed its answers"
                                                : "",
                           judged);
    }
    const auto passed = [&](const TrialPtr& trial) { return trial->exited() && trials.faults(trial).empty(); };
    const std::string inputs = counted(std::ranges::count_if(trials.all(), passed), "generated input");
    if (report.stopped) return fmt::format("It was stopped after {}, with no failure confirmed; {}.", inputs, judged);
    if (report.own_stop != Stop::none)
        return fmt::format("No failure in {}, but it did not finish on yours; {}.", inputs, judged);
    return fmt::format("No failure in {}{}; {}.", inputs, trials.own() ? " or on yours" : "", judged);
}

// The line that a part's answer was read from: in the failing run, or else in the run with the largest answer.
std::string line_read(const Trials& trials, const std::optional<Fault>& fault, int part) {
    const PrintedValue* shown = fault ? trials.reader.read(*fault->trial, part) : nullptr;
    if (shown != nullptr) return shown->line;
    for (const TrialPtr& trial : trials.all()) {
        const PrintedValue* printed = trials.reader.read(*trial, part);
        if (printed != nullptr && (shown == nullptr || printed->value > shown->value)) shown = printed;
    }
    return shown != nullptr ? shown->line : "";
}

std::vector<std::string> notes_on(const Trials& trials, const std::optional<Fault>& fault) {
    std::vector<std::string> notes;
    const auto note_if = [&](bool holds, std::string text) {
        if (holds) notes.push_back(std::move(text));
    };
    const AnswerReader& reader = trials.reader;
    const TrialPtr first = trials.setup.first ? trials.find(trials.setup.first) : nullptr;
    note_if(first && trials.faults(first).empty() && reader.knows_any(), "The input that failed before now passes.");
    if (const TrialPtr small = fault ? nullptr : trials.largest_of_all_that_fail(); small && !trials.limits.expired()) {
        notes.push_back(
            fmt::format("Inputs up to one size ({}) were left out: it fails on all of them, and on no larger one. It "
                        "may have a size written in, or switch to the example's parameters.",
                        trials.setup.size(small->input, 1).text));
    }
    note_if(fault && !trials.any_finished(), "It ended on no input. If it is only slow, raise --run-limit.");
    note_if(reader.asserts_own_answer,
            "An assertion stops it on every generated input. That is taken for a check of your "
            "own answer, and what it printed before was judged.");
    note_if(trials.setup.part == 0 && reader.knows(1) != reader.knows(2) && !reader.asserts_own_answer && !fault,
            fmt::format("No answer to part {0} was found in its output. If it prints one, label that \"Part {0}\".",
                        reader.knows(1) ? 2 : 1));
    note_if(fault && !trials.text_of(fault->trial->input).ends_with('\n'),
            "The input's last line has no line end, like that of yours.");
    note_if(any_trial(trials.all(), [](const Trial& trial) { return trial.run.cut; }),
            "Its output was cut: only the first and the last MiB of a run are read.");
    return notes;
}

} // namespace

TestReport report_of(Trials& trials, int runs, const std::optional<Fault>& fault, std::vector<Mistake> mistakes) {
    TestReport report{.runs = runs,
                      .failure = fault ? std::optional(failure_of(trials, *fault, std::move(mistakes))) : std::nullopt,
                      .lines_read = {line_read(trials, fault, 1), line_read(trials, fault, 2)},
                      .on_own_input = on_own_input(trials),
                      .notes = notes_on(trials, fault),
                      .stopped = trials.limits.expired(),
                      .own_stop = own_stop(trials),
                      .patched = trials.runner.patched()};
    report.headline = headline(trials, report, fault);
    if (report.own_stop != Stop::none && !report.stopped && !fault && trials.own())
        report.notes.emplace_back(report.own_stop == Stop::memory ? "To give it more memory, raise --memory-limit."
                                                                  : "To give it longer, raise --run-limit.");
    return report;
}

} // namespace searchlight
