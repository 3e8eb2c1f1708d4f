#include "app/tester/test_state.hpp"

#include <algorithm>
#include <utility>

namespace searchlight {

Sampling TestState::sampling(int part, Series series, int number) const {
    constexpr std::uint64_t inputs_of_a_series = 1'000'003;
    return {task(part), (setup.seed * 3 + std::to_underlying(series)) * inputs_of_a_series + number, setup.wild,
            setup.own};
}

std::vector<Fault> TestState::faults(const TrialPtr& trial) const {
    return trial && !only_slow.contains(trial) ? faults_of(trial, reader, setup) : std::vector<Fault>();
}

std::optional<Fault> TestState::fault_like(const Fault& model, const TrialPtr& trial) const {
    const auto found = faults(trial);
    const auto same = std::ranges::find_if(found, [&](const Fault& fault) { return fault.is_like(model); });
    return same == found.end() ? std::nullopt : std::optional(*same);
}

TrialPtr TestState::largest_of_all_that_fail() const {
    TrialPtr largest;
    std::int64_t smallest_right = std::numeric_limits<std::int64_t>::max();
    for (const TrialPtr& trial : trials.all()) {
        if (only_slow.contains(trial)) continue;
        if (faults(trial).empty()) {
            smallest_right = std::min(smallest_right, trial->size);
        } else if (!trial->exited()) {
            return nullptr;
        } else if (!largest || trial->size > largest->size) {
            largest = trial;
        }
    }
    return largest && largest->size < smallest_right ? largest : nullptr;
}

} // namespace searchlight
