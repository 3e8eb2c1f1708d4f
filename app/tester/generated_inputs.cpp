#include "app/tester/generated_inputs.hpp"

#include <algorithm>

namespace searchlight {

double GeneratedInputs::scale_of(int number) const {
    const double grown = static_cast<double>(number) / state_.setup.runs;
    const double planned = number < all_probes
                               ? (number < first_probes ? 0.06 * number : 0.05 * (number - first_probes + 2))
                           : number % 2 == 0 ? grown
                                             : grown / 4;
    return std::min(planned, largest_scale());
}

InputPtr GeneratedInputs::input(int number) const {
    const TestSetup& setup = state_.setup;
    if (number == 1 && setup.first) return setup.first;
    return state_.testing().sample(state_.sampling(setup.part, TestState::Series::search, number), scale_of(number));
}

bool GeneratedInputs::try_until(int end, const std::function<bool(const TrialPtr&)>& wanted) {
    const int from = next_;
    std::mutex mutex;
    std::map<InputPtr, double> scales;
    int timeouts = 0;
    const auto next_input = [&](int index) {
        const double scale = scale_of(from + index);
        InputPtr made = input(from + index);
        const std::scoped_lock lock(mutex);
        scales[made] = scale;
        return made;
    };
    const int found = state_.trials.run_until(end - from, next_input, [&](const TrialPtr& trial) {
        const std::scoped_lock lock(mutex);
        if (state_.trials.was_slow(*trial) && scales.contains(trial->input))
            largest_scale_ = std::min(largest_scale(), 0.8 * scales[trial->input]);
        return wanted(trial) || (!trial->exited() && ++timeouts == most_timeouts);
    });
    next_ = std::max(from, std::min(end, from + found + 1));
    return from < end;
}

} // namespace searchlight
