#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/io/files.hpp"
#include "app/tester/stages.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

std::string on_own_input(const TestState& state) {
    if (!state.setup.own) return "";
    if (!state.own()) return "It did not get to your input.";
    const auto faults = faults_of(state.own(), state.reader, state.setup);
    std::vector<std::string> verdicts;
    for (const int part : {1, 2}) {
        const auto wrong = std::ranges::find_if(
            faults, [&](const Fault& fault) { return fault.kind == FailureKind::wrong && fault.part == part; });
        if (wrong != faults.end()) {
            verdicts.push_back(describe(*wrong));
        } else if (state.reader.read(*state.own(), part) != nullptr) {
            verdicts.push_back(fmt::format("is right in part {}", part));
        }
    }
    if (faults.empty() && verdicts.size() == 2) return "On your input it is right in both parts.";
    if (!faults.empty() && faults.back().kind != FailureKind::wrong) verdicts.push_back(describe(faults.back()));
    return verdicts.empty() ? "On your input it prints no answer."
                            : fmt::format("On your input it {}.", fmt::join(verdicts, ", and "));
}

// Gives whether the fault showed in none of a few more runs on the text. By chance, a program may pass once.
bool always_passes(TestState& state, const Fault& fault, const std::string& text) {
    for (int passes = 0; passes < 4; ++passes) {
        const TrialPtr trial = state.trials.run_fresh(fault.trial->input, {}, text);
        if (!trial || state.fault_like(fault, trial)) return false;
    }
    return true;
}

// A sentence that blames chance or Windows line ends for the fault. Empty if neither is to blame.
std::string cause_of(TestState& state, const Fault& fault) {
    constexpr double longest_to_repeat = 2; // seconds
    if (fault.kind == FailureKind::timeout || fault.trial->run.seconds > longest_to_repeat) return "";
    std::string text = state.trials.text_of(fault.trial->input);
    const TrialPtr again = state.trials.run_fresh(fault.trial->input);
    if (again && again->exited() && !state.fault_like(fault, again))
        return "It does not fail every time on this input, so look for chance, such as the order of a set.";
    if (std::erase(text, '\r') == 0 || !always_passes(state, fault, text)) return "";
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

TestFailure failure_of(TestState& state, const Fault& fault, std::vector<Mistake> mistakes) {
    const Trial& trial = *fault.trial;
    const std::string text = state.trials.text_of(trial.input);
    return {.kind = fault.kind,
            .question = {state.setup.puzzle, trial.input, state.task(fault.part)},
            .text = text,
            .size = state.size(trial.input, fault.part).text,
            .is_own = trial.is_own,
            .right = trial.answer(fault.part),
            .got = fault.got,
            .file = trial.is_own ? "" : kept(state.setup, text),
            .output = trial.run.output,
            .errors = trial.exited() && trial.run.status == 0 && !trial.run.output.empty() ? "" : trial.run.errors,
            .cause = cause_of(state, fault),
            // Even at the time limit, a small input takes only a moment.
            .workings = fault.kind == FailureKind::wrong
                            ? state.testing().workings(trial.observed(fault.part, fault.got), Limits{}.within(0.5))
                            : Workings(),
            .mistakes = std::move(mistakes)};
}

std::string headline(const TestState& state, const TestReport& report, const std::optional<Fault>& fault) {
    const AnswerReader& reader = state.reader;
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
    const auto passed = [&](const TrialPtr& trial) { return trial->exited() && state.faults(trial).empty(); };
    const std::string inputs = counted(std::ranges::count_if(state.trials.all(), passed), "generated input");
    if (report.stopped) return fmt::format("It was stopped after {}, with no failure confirmed; {}.", inputs, judged);
    if (report.own_unfinished)
        return fmt::format("No failure in {}, but it did not finish on yours; {}.", inputs, judged);
    return fmt::format("No failure in {}{}; {}.", inputs, state.own() ? " or on yours" : "", judged);
}

// The line that a part's answer was read from: in the failing run, or else in the run with the largest answer.
std::string line_read(const TestState& state, const std::optional<Fault>& fault, int part) {
    const PrintedValue* shown = fault ? state.reader.read(*fault->trial, part) : nullptr;
    if (shown != nullptr) return shown->line;
    for (const TrialPtr& trial : state.trials.all()) {
        const PrintedValue* printed = state.reader.read(*trial, part);
        if (printed != nullptr && (shown == nullptr || printed->value > shown->value)) shown = printed;
    }
    return shown != nullptr ? shown->line : "";
}

std::vector<std::string> notes_on(const TestState& state, const std::optional<Fault>& fault) {
    std::vector<std::string> notes;
    const auto note_if = [&](bool holds, std::string text) {
        if (holds) notes.push_back(std::move(text));
    };
    const AnswerReader& reader = state.reader;
    const TrialPtr first = state.setup.first ? state.trials.find(state.setup.first) : nullptr;
    note_if(first && state.faults(first).empty() && reader.knows_any(), "The input that failed before now passes.");
    if (const TrialPtr small = fault ? nullptr : state.largest_of_all_that_fail(); small && !state.limits.expired()) {
        notes.push_back(
            fmt::format("Inputs up to one size ({}) were left out: it fails on all of them, and on no larger one. It "
                        "may have a size written in, or switch to the example's parameters.",
                        state.size(small->input, 1).text));
    }
    note_if(fault && !state.trials.any_finished(), "It ended on no input. If it is only slow, raise --run-limit.");
    note_if(reader.asserts_own_answer,
            "An assertion stops it on every generated input. That is taken for a check of your "
            "own answer, and what it printed before was judged.");
    note_if(state.setup.part == 0 && reader.knows(1) != reader.knows(2) && !reader.asserts_own_answer && !fault,
            fmt::format("No answer to part {0} was found in its output. If it prints one, label that \"Part {0}\".",
                        reader.knows(1) ? 2 : 1));
    note_if(fault && !state.trials.text_of(fault->trial->input).ends_with('\n'),
            "The input's last line has no line end, like that of yours.");
    note_if(any_trial(state.trials.all(), [](const Trial& trial) { return trial.run.cut; }),
            "Its output was cut: only the first and the last MiB of a run are read.");
    return notes;
}

} // namespace

TestReport report_of(TestState& state, int runs, const std::optional<Fault>& fault, std::vector<Mistake> mistakes) {
    const auto own_faults = state.faults(state.own());
    TestReport report{
        .runs = runs,
        .failure = fault ? std::optional(failure_of(state, *fault, std::move(mistakes))) : std::nullopt,
        .lines_read = {line_read(state, fault, 1), line_read(state, fault, 2)},
        .on_own_input = on_own_input(state),
        .notes = notes_on(state, fault),
        .stopped = state.limits.expired(),
        .own_unfinished =
            state.setup.own && (!state.own() || std::ranges::count(own_faults, FailureKind::timeout, &Fault::kind) > 0),
        .patched = state.runner.patched()};
    report.headline = headline(state, report, fault);
    if (report.own_unfinished && !report.stopped && !fault && state.own())
        report.notes.emplace_back(state.own()->run.end == ProgramRun::End::over_memory
                                      ? "To give it more memory, raise --memory-limit."
                                      : "To give it longer, raise --run-limit.");
    return report;
}

} // namespace searchlight
