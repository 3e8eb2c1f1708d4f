#include "app/tester/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace searchlight {
namespace {

std::string on_own_input(const TestState& state) {
    if (!state.setup.own) return "";
    if (!state.own) return "It did not get to your input.";
    const auto faults = faults_of(state.own, state.reader, state.setup);
    std::vector<std::string> verdicts;
    for (const int part : {1, 2}) {
        const auto wrong = std::ranges::find_if(
            faults, [&](const Fault& fault) { return fault.kind == FailureKind::wrong && fault.part == part; });
        if (wrong != faults.end()) {
            verdicts.push_back(describe(*wrong));
        } else if (state.reader.read(*state.own, part) != nullptr) {
            verdicts.push_back(fmt::format("is right in part {}", part));
        }
    }
    if (faults.empty() && verdicts.size() == 2) return "On your input it is right in both parts.";
    if (!faults.empty() && faults.back().kind != FailureKind::wrong) verdicts.push_back(describe(faults.back()));
    return verdicts.empty() ? "On your input it prints no answer."
                            : fmt::format("On your input it {}.", fmt::join(verdicts, ", and "));
}

// Empty unless the user's file ends its lines as Windows does, and the fault goes away without that.
std::string line_ends_to_blame(TestState& state, const Fault& fault) {
    std::string text = state.trials.text_of(fault.trial->input);
    if (fault.kind == FailureKind::timeout || state.erratic || std::erase(text, '\r') == 0) return "";
    const double limit = state.trials.run_limit();
    // A program that depends on chance may pass once by luck.
    for (int passes = 0; passes < 4; ++passes) {
        const TrialPtr trial =
            state.trials.run_alone(fault.trial->input, text, [&](double so_far) { return so_far > limit; });
        if (!trial || state.fault_like(fault, trial)) return "";
    }
    return R"(The lines end in \r\n, as your input's do. With \n this does not happen, so look at how it splits lines.)";
}

TestFailure failure_of(TestState& state, const Fault& fault, std::vector<Mistake> mistakes) {
    const Trial& trial = *fault.trial;
    const bool is_own = trial.input == state.setup.own;
    const bool answered = fault.kind != FailureKind::wrong && state.reader.read(trial, 1) != nullptr &&
                          state.reader.read(trial, 2) != nullptr;
    return {.kind = fault.kind,
            .question = {state.setup.puzzle, trial.input, state.task(fault.part)},
            .text = state.trials.text_of(trial.input),
            .size = state.size(trial.input, fault.part).text,
            .is_own = is_own,
            .right = trial.answer(fault.part),
            .got = fault.got,
            .headline = fmt::format("Your program {}{}.", describe(fault),
                                    is_own     ? " on your input, and on no smaller one that was tried"
                                    : answered ? ", after it has printed its answers"
                                               : ""),
            .errors = trial.ended_well(0) ? "" : trial.run.errors,
            .cause = line_ends_to_blame(state, fault),
            // Even at the time limit, a small input takes only a moment.
            .workings = fault.kind == FailureKind::wrong
                            ? state.testing().workings(trial.observed(fault.part, fault.got), Limits{}.within(0.5))
                            : Workings(),
            .mistakes = std::move(mistakes)};
}

// From the failure, or else the line with the largest answer, which is the easiest to recognise.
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
    const auto ended_well = [&](const Trial& trial) { return trial.ended_well(reader.usual_status); };
    const TrialPtr first = state.setup.first ? state.trials.find(state.setup.first) : nullptr;
    note_if(first && state.faults(first).empty() && reader.knows_any(), "The input that failed before now passes.");
    if (fault && fault->kind == FailureKind::wrong) {
        note_if(
            !reader.was_right[fault->part - 1] && reader.places[fault->part - 1]->kind.label == 0 &&
                state.setup.match.empty() && reader.was_ever_right(),
            fmt::format("If that is not its answer to part {}, give --part {}, or point at the answers with --match.",
                        fault->part, 3 - fault->part));
    }
    note_if(fault && !state.trials.any_finished(), "It ended on no input. If it is only slow, raise --run-limit.");
    note_if(
        state.erratic,
        "On some input it failed once and not again. Its answers may depend on chance, such as the order of a set.");
    note_if(!fault && state.setup.part == 0 && reader.knows(1) != reader.knows(2),
            fmt::format("Only part {} was judged. If it also prints the other, point at both with --match.",
                        reader.knows(1) ? 1 : 2));
    note_if(fault && state.own && ended_well(*state.own) && !any_trial(state.trials.all(), ended_well),
            "It ends well on no generated input. Check that it has no size or name from your own input written in.");
    note_if(fault && !state.trials.text_of(fault->trial->input).ends_with('\n'),
            "The input's last line has no line end, like that of yours.");
    note_if(any_trial(state.trials.all(), [](const Trial& trial) { return trial.run.cut; }),
            "Its output was cut: only the first and the last MiB of a run are read.");
    note_if(any_trial(state.trials.all(), [](const Trial& trial) { return trial.run.left_processes; }),
            "It left other processes running, and those were killed.");
    return notes;
}

} // namespace

TestReport report_of(TestState& state, const std::optional<Fault>& fault, std::vector<Mistake> mistakes) {
    return {.failure = fault ? std::optional(failure_of(state, *fault, std::move(mistakes))) : std::nullopt,
            .lines_read = {line_read(state, fault, 1), line_read(state, fault, 2)},
            .on_own_input = on_own_input(state),
            .notes = notes_on(state, fault),
            .stopped = state.limits.expired()};
}

} // namespace searchlight
