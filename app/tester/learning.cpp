#include "app/tester/learning.hpp"

#include <algorithm>

namespace searchlight {
namespace {

// Runs the inputs up to number `end`, and learns afresh from all the runs so far.
void probe(TestState& state, GeneratedInputs& inputs, int end) {
    inputs.try_until(end, [](const TrialPtr&) { return false; });
    if (state.limits.expired()) return;
    if (state.trials.all().empty()) throw Untestable("with these parameters, no small input can be made and solved");
    state.reader = AnswerReader::learn(state.trials.all(), state.testing(), state.setup.part,
                                       !state.setup.match.empty(), state.limits);
}

// A program that never ends, or that solves the user's own input every time, should cost one wait, not several.
bool more_probes_may_help(const TestState& state) {
    return state.trials.any_finished() &&
           (state.reader.output_varies ||
            !every_trial(state.trials.all(), [](const Trial& trial) { return trial.run.ignored_input; }));
}

// A bare number beside an answer, which was never right and differs when the input does not, is a time or the like.
void forget_what_is_no_answer(TestState& state) {
    AnswerReader& reader = state.reader;
    for (const int part : {1, 2}) {
        if (!reader.knows(part) || reader.was_right[part - 1] || !reader.was_right[2 - part] ||
            reader.places[part - 1]->kind.label > 0)
            continue;
        const Trial& before = *state.trials.all().back();
        const TrialPtr again = state.trials.run_again(before, state.trials.run_limit());
        const PrintedValue* first = reader.read(before, part);
        const PrintedValue* second = again ? reader.read(*again, part) : nullptr;
        if (first != nullptr && second != nullptr && first->value != second->value) reader.places[part - 1].reset();
    }
}

} // namespace

bool learn_to_read(TestState& state, GeneratedInputs& inputs) {
    constexpr int first_probes = GeneratedInputs::first_probes;
    constexpr int all_probes = GeneratedInputs::all_probes;
    const TestSetup& setup = state.setup;
    const AnswerReader& reader = state.reader;
    Trials& trials = state.trials;

    const int at_once = std::min(trials.jobs(), first_probes);
    probe(state, inputs, at_once);
    // It may need something above its folder, which the copy lacks.
    if (every_trial(trials.all(), [](const Trial& trial) { return trial.exited() && trial.run.status != 0; }) &&
        trials.start_again_in_place()) {
        inputs.start_again();
        probe(state, inputs, at_once);
    }
    const bool endless =
        every_trial(trials.all(), [](const Trial& trial) { return !trial.exited() && !trial.run.ignored_input; });
    if (endless) {
        inputs.limit_scale(0);
        probe(state, inputs, inputs.next() + GeneratedInputs::most_timeouts);
    }
    if (more_probes_may_help(state)) probe(state, inputs, endless ? inputs.next() + first_probes : first_probes);
    const bool unsure = setup.part > 0 ? !reader.knows(setup.part) : !reader.knows(1) || !reader.knows(2);
    if (unsure && more_probes_may_help(state) && every_trial(trials.all(), &Trial::exited))
        probe(state, inputs, reader.was_ever_right() ? std::min(all_probes, setup.runs) : all_probes);
    inputs.limit_scale(1);
    if (state.limits.expired()) return false;

    forget_what_is_no_answer(state);
    if (state.limits.expired()) return false;
    if (const auto cause = why_untestable(trials.all(), reader, setup, trials.advice())) throw Untestable(*cause);
    trials.stop_watching();
    return true;
}

} // namespace searchlight
