// Finds out whether the program can be tested at all, and says what to change if it cannot.
#include <fmt/format.h>

#include <algorithm>

#include "app/tester/stages.hpp"

namespace searchlight {

TrialPtr first_run(Trials& trials, const InputPtr& input) {
    Runner& runner = trials.runner;
    const auto has_its_input = [&](const TrialPtr& trial) {
        return trial->run.read_at || runner.is_input_in_command();
    };
    const auto failed = [](const TrialPtr& trial) { return trial->exited() && trial->run.status != 0; };
    TrialPtr first = input ? trials.run_first(input) : nullptr;
    const auto try_patching = [&](Patched which) {
        const Patched before = runner.patched();
        const TrialPtr other = runner.patch(which) ? trials.run_first(input) : nullptr;
        if (other && has_its_input(other) && (which == Patched::all || other->run.status == 0)) {
            first = other;
        } else {
            runner.patch(before);
        }
    };
    // The input in a source may be there for the program's own tests, which fail once it is patched.
    if (first && failed(first)) try_patching(Patched::none);
    if (first && !has_its_input(first)) try_patching(Patched::all);
    if (trials.limits.expired()) return nullptr;
    if (!first) throw Untestable("with these parameters, no small input can be made and solved");
    if (has_its_input(first)) return first;

    // A watched input cannot be renamed, so a program that failed gets another try without the watch.
    const TrialPtr unwatched = failed(first) ? trials.run_fresh(input) : nullptr;
    if (unwatched && unwatched->run.succeeded()) return first;
    const ProgramRun& run = first->run;
    throw Untestable(fmt::format("the program {} read the input that it is given.{}\n{}",
                                 run.succeeded() ? "does not" : describe_end(run) + ", and has not", quoted_output(run),
                                 runner.advice(run)));
}

// A program that nearly always crashes is not refused here, since its crash is the failure to report.
void refuse_if_unreadable(const Trials& trials) {
    const AnswerReader& reader = trials.reader;
    const std::vector<TrialPtr>& all = trials.all();
    const auto ended_well = [&](const TrialPtr& trial) { return reader.ended_well(*trial); };
    const auto good = std::ranges::find_if(all, ended_well);
    const ProgramRun& run = (good != all.end() ? *good : all[0])->run;
    if (reader.question && (good != all.end() || reader.knows_any())) throw Untestable(*reader.question);
    for (const int part : {1, 2}) {
        if (reader.constant_lines[part - 1].empty() || !reader.knows_any()) continue;
        throw Untestable(fmt::format(
            "the program prints the same for part {}, whatever its input:\n    {}\nLook for an input or an answer that "
            "is written in its code, or test the other part alone with --part {}.",
            part, reader.constant_lines[part - 1], 3 - part));
    }
    if (reader.knows_any()) return;
    if (reader.asserts_own_answer) {
        throw Untestable(
            fmt::format("an assertion stops the program on every input, before it prints an answer.{}\nIf that "
                        "checks your own answer, take it out, or run Python with -O.",
                        quoted_output(run)));
    }
    // A source file that was patched is read even by a compiler that refuses it.
    const auto is_the_same = [&](const Trial& any) {
        return any.exited() && any.run.output.empty() && any.run.errors == run.errors;
    };
    const bool is_built_in = trials.runner.is_input_in_command() || trials.runner.is_input_in_source();
    if (good == all.end() && is_built_in && every_trial(all, is_the_same))
        throw Untestable(fmt::format("the program {} in the same way, whatever its input.{}", describe_end(run),
                                     quoted_output(run)));
    if (std::ranges::count_if(all, ended_well) < 2) return;
    if (!(*good)->values.empty())
        throw Untestable(fmt::format("the program prints the same, whatever its input.{}\n{}", quoted_output(run),
                                     trials.runner.advice(run)));
    throw Untestable(fmt::format(
        "cannot find the program's answers.{}\n{}", quoted_output(run),
        trials.setup.match.empty()
            ? "Make it print them, or say where they are with --match REGEX, such as --match 'total=(\\d+)'."
            : "Check that --match fits these lines."));
}

} // namespace searchlight
