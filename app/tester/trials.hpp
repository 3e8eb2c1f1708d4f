// Runs the program on many inputs at once, each within a time that follows from the runs so far, and remembers them.
#pragma once

#include <atomic>
#include <map>
#include <stdexcept>

#include "app/tester/tester.hpp"
#include "app/tester/trial.hpp"

namespace searchlight {

// The program cannot be tested, for the reason given.
struct Untestable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Each function throws Untestable if the program cannot be started.
class Trials {
public:
    // `on_trial` hears of each new run of `run_until`, one at a time.
    Trials(const TestSetup& setup, const Limits& limits, std::function<void(const TrialPtr&)> on_trial);

    // Tries input(0), input(1) and so on, skipping any that is null, until `wanted` holds for one. Gives the index of
    // the first for which it does, or else `count`. `input` is called from several threads, and `wanted` by one at a
    // time.
    int run_until(int count, const std::function<InputPtr(int)>& input,
                  const std::function<bool(const TrialPtr&)>& wanted);
    // Runs it afresh, and does not remember it. Null if it was cut short, or the right answer is out of reach.
    TrialPtr run_alone(const InputPtr& input, const std::string& text, const std::function<bool(double)>& is_over_time);
    // Likewise, as it was run before, for at most so long.
    TrialPtr run_again(const Trial& trial, double seconds);

    // Of a program that has yet to finish a run, and may be building itself.
    static constexpr double first_run_limit = 20;
    [[nodiscard]] double run_limit() const;
    // Lets later runs take as long as this one.
    void allow_for(const Trial& trial);
    // Whether it took far longer than the quickest run.
    [[nodiscard]] bool was_slow(const Trial& trial) const;
    [[nodiscard]] bool any_finished() const { return slowest_ > 0; }

    // The first few runs are watched, to see how the program takes its input.
    void stop_watching();
    // Forgets them, to start again in the user's own folder. False if that would change nothing, or the copy is needed.
    bool start_again_in_place();
    [[nodiscard]] std::string advice() const { return runner_->advice(); }
    [[nodiscard]] int jobs() const { return jobs_; }
    // With the line ends of the user's own file, on which a bug may depend.
    [[nodiscard]] std::string text_of(const InputPtr& input) const;
    [[nodiscard]] TrialPtr find(const InputPtr& input) const;
    // In the order of their inputs, whichever finished first.
    [[nodiscard]] const std::vector<TrialPtr>& all() const { return all_; }

private:
    TrialPtr run(const InputPtr& input, const std::string& text, const std::function<bool(double)>& is_over_time,
                 const std::function<bool()>& is_unwanted);

    const TestSetup& setup_;
    const Limits& limits_;
    std::function<void(const TrialPtr&)> on_trial_;
    std::unique_ptr<Runner> runner_;
    ValueFinder finder_;
    int jobs_ = 0;
    bool watching_ = true;
    std::string own_text_;
    std::atomic<double> slowest_ = 0; // seconds, of the runs that finished
    std::atomic<bool> all_timed_out_ = false;
    std::atomic<double> quickest_ = first_run_limit;
    std::vector<TrialPtr> all_;
    std::map<std::string, TrialPtr> by_text_;
};

} // namespace searchlight
