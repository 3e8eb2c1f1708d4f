#include "app/tester/fault.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <ranges>

#include "solvers/text/encoding.hpp"

namespace searchlight {
namespace {

std::string quoted_output(const ProgramRun& run) {
    const std::string& text = run.errors.empty() || (run.status == 0 && !run.output.empty()) ? run.output : run.errors;
    std::string quoted =
        run.left_processes ? " It ended before other processes that it had started, and those were killed." : "";
    if (text.empty()) return quoted + " It printed nothing.";
    quoted += run.cut ? " Its output was too long, and is cut. It ends:" : " Its output ends:";
    for (std::size_t at = 0; at < text.size(); at = text.find('\n', at) + 1)
        quoted += "\n    " + text.substr(at, text.find('\n', at) - at);
    return quoted;
}

} // namespace

std::vector<Fault> faults_of(const TrialPtr& trial, const AnswerReader& reader, const TestSetup& setup) {
    const Testing& testing = *setup.puzzle->testing;
    const bool ended_well = trial->ended_well(reader.usual_status);
    std::vector<Fault> faults;
    std::optional<int> unanswered;
    for (const int part : {1, 2}) {
        const PrintedValue* printed = reader.read(*trial, part);
        if (printed == nullptr && setup.part != 3 - part && !unanswered) unanswered = part;
        if (!reader.knows(part) || (printed == nullptr && !ended_well)) continue;
        const Answer got = printed != nullptr ? printed->value : Answer();
        const auto is_right = [&](const PrintedValue& value) { return trial->is_right(testing, part, value.value); };
        // It may word an answer of 0 or 1 differently.
        if (printed != nullptr ? is_right(*printed)
                               : is_nothing(trial->answer(part)) || std::ranges::any_of(trial->values, is_right))
            continue;
        if (trial->answer(part) == Answer() && is_nothing(got)) continue;
        faults.push_back({trial, FailureKind::wrong, part, judge(got, {trial->answer(part)}).direction, got});
    }
    if (!ended_well && (unanswered || setup.part == 0)) {
        faults.push_back({trial, trial->exited() ? FailureKind::crash : FailureKind::timeout, unanswered.value_or(2)});
    }
    return faults;
}

std::string describe_end(const ProgramRun& run) {
    if (run.end == ProgramRun::End::flooded)
        return fmt::format("prints more than {} MiB without ending, and its output is cut",
                           ProgramRun::most_printed >> 20);
    if (run.end == ProgramRun::End::over_time)
        return fmt::format("does not end within {:.3g} s", std::round(run.seconds * 10) / 10);
    const char* signal = run.signal_name();
    return signal != nullptr ? fmt::format("crashes ({})", signal) : fmt::format("exits with status {}", run.status);
}

std::string describe(const Fault& fault) {
    if (fault.kind != FailureKind::wrong) return describe_end(fault.trial->run);
    const char* how = fault.direction == Deviation::high  ? "is too high"
                      : fault.direction == Deviation::low ? "is too low"
                      : fault.got == Answer()             ? "finds no answer"
                                                          : "is wrong";
    return fmt::format("{} in part {}", how, fault.part);
}

std::optional<std::string> why_untestable(std::span<const TrialPtr> trials, const AnswerReader& reader,
                                          const TestSetup& setup, const std::string& advice) {
    for (const int part : {1, 2}) {
        if (reader.constant_lines[part - 1].empty() || !reader.output_varies) continue;
        return fmt::format(
            "the program prints the same for part {}, whatever its input:\n    {}\nLook for an input or an answer that "
            "is written in its code, or test the other part alone with --part {}.",
            part, reader.constant_lines[part - 1], 3 - part);
    }
    if (reader.was_ever_right() && reader.knows_any()) return std::nullopt;
    const auto good =
        std::ranges::find_if(trials, [&](const TrialPtr& trial) { return trial->ended_well(reader.usual_status); });
    const ProgramRun& run = (good != trials.end() ? *good : trials[0])->run;

    if (every_trial(trials, [](const Trial& any) { return any.run.ignored_input; })) {
        for (const std::string& word : setup.program.command | std::views::drop(1)) {
            std::error_code error;
            if (!word.contains('.') || !run.errors.contains(word) ||
                std::filesystem::exists(setup.program.folder / word, error))
                continue;
            return fmt::format("the program {}.{}\nThere is no {} in {}.", describe_end(run), quoted_output(run),
                               printable(word), printable(setup.program.folder.string()));
        }
        if (good != trials.end())
            return "the program does not read the input that it is given." + quoted_output(run) + "\n" + advice;
        return fmt::format(
            "the program {}, and has not read the input that it is given.{}\n{}{}", describe_end(run),
            quoted_output(run),
            run.end == ProgramRun::End::over_time ? "If it is only slow to start, raise --run-limit.\n" : "", advice);
    }
    // A source file that was patched is read even by a compiler that refuses it.
    const bool in_command = !setup.program.patch.empty() || mentions(setup.program.command, text_mark);
    if (in_command && good == trials.end() && every_trial(trials, [&](const Trial& any) {
            return any.exited() && any.run.output.empty() && any.run.errors == run.errors;
        })) {
        return fmt::format("the program {} in the same way, whatever its input.{}", describe_end(run),
                           quoted_output(run));
    }
    if (reader.knows_any() || good == trials.end()) return std::nullopt;
    if (!reader.output_varies && !(*good)->values.empty())
        return "the program prints the same, whatever its input." + quoted_output(run) + "\n" + advice;
    return fmt::format(
        "cannot find the program's answer{}.{}\n{}", setup.part > 0 ? fmt::format(" to part {}", setup.part) : "s",
        quoted_output(run),
        setup.match.empty()
            ? "Make it print them, or say where they are with --match REGEX, such as --match 'total=(\\d+)'."
            : "Check that --match fits these lines.");
}

} // namespace searchlight
