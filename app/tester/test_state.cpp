#include "app/tester/test_state.hpp"

#include <algorithm>
#include <utility>

namespace searchlight {

Sampling TestState::sampling(int part, Series series, int number) const {
    constexpr std::uint64_t inputs_of_a_series = 1'000'003;
    return {task(part), (setup.seed * 3 + std::to_underlying(series)) * inputs_of_a_series + number, setup.wild};
}

std::vector<Fault> TestState::faults(const TrialPtr& trial) const {
    return trial && !excused.contains(trial) ? faults_of(trial, reader, setup) : std::vector<Fault>();
}

std::optional<Fault> TestState::fault_like(const Fault& model, const TrialPtr& trial) const {
    const auto found = faults(trial);
    const auto same = std::ranges::find_if(found, [&](const Fault& fault) { return fault.is_like(model); });
    return same == found.end() ? std::nullopt : std::optional(*same);
}

std::optional<Fault> TestState::repeat(const Fault& fault, double seconds) {
    const TrialPtr again = trials.run_again(*fault.trial, seconds);
    if (auto same = fault_like(fault, again)) return same;
    if (limits.expired()) return std::nullopt;
    excused.insert(fault.trial);
    if (again) trials.allow_for(*again);
    erratic = erratic || fault.kind != FailureKind::timeout;
    return std::nullopt;
}

} // namespace searchlight
