#include "app/tester/stages.hpp"

namespace searchlight {
namespace {

constexpr int most_shrinking_runs = 3000;
constexpr int most_shrinking_timeouts = 4;
constexpr double most_shrinking_seconds = 90;
// While an input is too large to check by hand, other random suggestions may get further.
constexpr int most_retries = 8;
constexpr double most_retry_seconds = 15;

// The puzzle's smaller inputs, smallest first and without repeats.
std::vector<InputPtr> suggestions(const TestState& state, const Fault& fault, int retry) {
    constexpr int seeds_of_a_retry = 1000;
    const Sampling sampling = state.sampling(fault.part, TestState::Series::shrinking, retry * seeds_of_a_retry);
    const InputSize now = state.size(fault.trial->input, fault.part);
    std::map<std::pair<InputSize, std::string>, InputPtr> by_size;
    for (const InputPtr& input : state.testing().smaller(fault.trial->input, sampling)) {
        if (InputSize size = state.size(input, fault.part); size < now)
            by_size.emplace(std::pair(std::move(size), input->text()), input);
    }
    std::vector<InputPtr> inputs;
    inputs.reserve(by_size.size());
    for (const auto& [size, input] : by_size) inputs.push_back(input);
    return inputs;
}

} // namespace

Fault shrink(TestState& state, Fault fault, const std::function<void(const Fault&)>& show) {
    Limits budget = state.limits.within(most_shrinking_seconds);
    const Limits retry_budget = state.limits.within(most_retry_seconds);
    std::set<TrialPtr> counted(state.trials.all().begin(), state.trials.all().end());
    int runs = 0;
    int timeouts = 0;
    const auto spent = [&] {
        return budget.expired() || runs >= most_shrinking_runs || timeouts >= most_shrinking_timeouts;
    };
    const auto ends_round = [&](const TrialPtr& trial) {
        if (counted.insert(trial).second) {
            ++runs;
            timeouts += trial->exited() ? 0 : 1;
        }
        return state.fault_like(fault, trial) || spent();
    };

    show(fault);
    for (int retry = 0; !spent();) {
        const std::vector<InputPtr> inputs = suggestions(state, fault, retry);
        const auto count = static_cast<int>(inputs.size());
        const int index = state.trials.run_until(count, [&](int i) { return inputs[i]; }, ends_round);
        if (const auto found =
                index < count ? state.fault_like(fault, state.trials.find(inputs[index])) : std::nullopt) {
            show(fault = *found);
        } else if (state.size(fault.trial->input, fault.part).easy || ++retry > most_retries) {
            break;
        } else {
            budget = retry_budget;
        }
    }
    return fault;
}

} // namespace searchlight
