#pragma once

#include <algorithm>
#include <functional>

#include "app/tester/printed_values.hpp"

namespace searchlight {

// One run of the user's program on one input, beside the right answers.
struct Trial {
    const Testing* testing = nullptr;
    InputPtr input;
    bool is_own = false;
    std::int64_t size = 0;            // the first number of its InputSize
    std::array<Observation, 2> right; // by part, with the right answer as `given`
    ProgramRun run;                   // with only the last lines of what it printed
    std::vector<PrintedValue> values;

    [[nodiscard]] bool exited() const { return run.end == ProgramRun::End::exited; }
    [[nodiscard]] const Answer& answer(int part) const { return right[part - 1].given; }
    [[nodiscard]] Observation observed(int part, const Answer& given) const {
        return {input, right[part - 1].task, given};
    }
    // A path may stand for its length.
    [[nodiscard]] bool is_right(int part, const Answer& given) const {
        const auto* word = std::get_if<std::string>(&given);
        return given == answer(part) || (word != nullptr && Answer(std::ssize(*word)) == answer(part)) ||
               (testing->is_as_good != nullptr && testing->is_as_good(observed(part, given), answer(part)));
    }
};
using TrialPtr = std::shared_ptr<const Trial>;

template <class Holds>
bool every_trial(std::span<const TrialPtr> trials, const Holds& holds) {
    return std::ranges::all_of(trials, [&](const TrialPtr& trial) { return std::invoke(holds, *trial); });
}

template <class Holds>
bool any_trial(std::span<const TrialPtr> trials, const Holds& holds) {
    return !every_trial(trials, std::not_fn(holds));
}

} // namespace searchlight
