#pragma once

#include "app/tester/test_state.hpp"

namespace searchlight {

// The numbered inputs on which a failure is looked for. The odd ones stay small. The even ones grow, until they make
// the program slow.
class GeneratedInputs {
public:
    // The first few inputs are probes, from which the answers are recognised. More probes are run if that fails.
    static constexpr int first_probes = 8;
    static constexpr int all_probes = 18;
    static constexpr int most_timeouts = 4; // in one call of try_until

    explicit GeneratedInputs(TestState& state) : state_(state) {}

    // Runs the next inputs until a trial is wanted, or up to number `end`. Gives false if no input was left.
    bool try_until(int end, const std::function<bool(const TrialPtr&)>& wanted);
    [[nodiscard]] int next() const { return next_; }
    void skip_the_rest() { next_ = std::max(next_, state_.setup.runs); }
    // Null if none can be made.
    [[nodiscard]] InputPtr input(int number) const;

    // Scales are those of Testing::sample.
    [[nodiscard]] double largest_scale() const { return largest_scale_; }
    void limit_scale(double largest) { largest_scale_ = largest; }
    // Limits the scale to half of what the growing inputs have reached.
    void halve_scale() { largest_scale_ = scale_of(next_ / 2 * 2) / 2; }

private:
    [[nodiscard]] double scale_of(int number) const;

    TestState& state_;
    int next_ = 0;
    std::atomic<double> largest_scale_ = 1;
};

} // namespace searchlight
