#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "app/tester/stages.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight {
namespace {

bool has_its_input(const TestState& state, const Trial& first) {
    return first.run.read_at.has_value() || state.runner.is_input_in_command();
}

// Makes the run that builds the program, and shows whether it reads what it is given. Null if time ran out.
TrialPtr first_run(TestState& state, const InputPtr& input) {
    TrialPtr first = state.trials.run_first(input);
    const auto try_patching = [&](Patched which) {
        const Patched before = state.runner.patched();
        const TrialPtr other = state.runner.patch(which) ? state.trials.run_first(input) : nullptr;
        if (other && has_its_input(state, *other) && (which == Patched::all || other->run.status == 0)) {
            first = other;
        } else {
            state.runner.patch(before);
        }
    };
    // The input in a source may be there for the program's own tests, which fail once it is patched.
    if (first && first->exited() && first->run.status != 0) try_patching(Patched::none);
    if (first && !has_its_input(state, *first)) try_patching(Patched::all);
    return first;
}

[[noreturn]] void refuse_as_unread(const TestState& state, const ProgramRun& run) {
    const Program& program = state.setup.program;
    if (run.end == ProgramRun::End::exited && run.status == 0) {
        throw Untestable(fmt::format("the program does not read the input that it is given.{}\n{}", quoted_output(run),
                                     state.runner.advice(run)));
    }
    for (const std::string& word : program.command | std::views::drop(1)) {
        std::error_code error;
        if (!word.contains('.') || !run.errors.contains(word) || std::filesystem::exists(program.folder / word, error))
            continue;
        throw Untestable(fmt::format("the program {}.{}\nThere is no {} in {}.", describe_end(run), quoted_output(run),
                                     printable(word), printable(program.folder.string())));
    }
    throw Untestable(fmt::format("the program {}, and has not read the input that it is given.{}\n{}",
                                 describe_end(run), quoted_output(run), state.runner.advice(run)));
}

// A program that nearly always crashes is not refused here, since its crash is the failure to report.
void refuse_if_unreadable(const TestState& state) {
    const AnswerReader& reader = state.reader;
    const std::vector<TrialPtr>& trials = state.trials.all();
    const auto ended_well = [&](const TrialPtr& trial) { return reader.ended_well(*trial); };
    const auto good = std::ranges::find_if(trials, ended_well);
    const ProgramRun& run = (good != trials.end() ? *good : trials[0])->run;
    if (reader.question && (good != trials.end() || reader.knows_any())) throw Untestable(*reader.question);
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
    const bool is_built_in = state.runner.is_input_in_command() || state.runner.is_input_in_source();
    if (good == trials.end() && is_built_in && every_trial(trials, is_the_same))
        throw Untestable(fmt::format("the program {} in the same way, whatever its input.{}", describe_end(run),
                                     quoted_output(run)));
    if (std::ranges::count_if(trials, ended_well) < 2) return;
    if (!(*good)->values.empty())
        throw Untestable(fmt::format("the program prints the same, whatever its input.{}\n{}", quoted_output(run),
                                     state.runner.advice(run)));
    throw Untestable(fmt::format(
        "cannot find the program's answers.{}\n{}", quoted_output(run),
        state.setup.match.empty()
            ? "Make it print them, or say where they are with --match REGEX, such as --match 'total=(\\d+)'."
            : "Check that --match fits these lines."));
}

} // namespace

bool learn_to_read(TestState& state, GeneratedInputs& inputs) {
    Trials& trials = state.trials;
    const InputPtr smallest = inputs.input(0);
    if (!smallest) throw Untestable("with these parameters, no small input can be made and solved");
    const TrialPtr first = first_run(state, smallest);
    if (state.limits.expired()) return false;
    if (!first) throw Untestable("with these parameters, no small input can be made and solved");
    if (!has_its_input(state, *first)) {
        // A watched input cannot be renamed, so a program that failed gets another try without the watch.
        const TrialPtr unwatched = first->exited() && first->run.status != 0 ? trials.run_fresh(smallest) : nullptr;
        if (!unwatched || !unwatched->exited() || unwatched->run.status != 0) refuse_as_unread(state, first->run);
    }
    trials.start_from(first);

    const auto probe = [&](int end) {
        inputs.try_until(end, [](const TrialPtr&) { return false; });
        if (!state.limits.expired()) state.learn(first.get());
        return !state.limits.expired();
    };
    if (!first->exited()) {
        inputs.limit_scale(0);
        if (!probe(GeneratedInputs::most_timeouts)) return false;
        if (!trials.any_finished()) return true;
    }
    state.own_run.start();
    if (!probe(inputs.next() + GeneratedInputs::first_probes)) return false;
    const auto is_sure = [&](int part) { return state.reader.knows(part) || state.setup.part == 3 - part; };
    const bool is_pointed = state.setup.answers != std::array{0, 0};
    if ((is_pointed || state.reader.question || !is_sure(1) || !is_sure(2)) &&
        every_trial(trials.all(), &Trial::exited) && !probe(GeneratedInputs::all_probes))
        return false;
    inputs.limit_scale(1);
    refuse_if_unreadable(state);
    return true;
}

} // namespace searchlight
