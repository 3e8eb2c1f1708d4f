// Runs the program on many inputs at once, each within a time that follows from the runs so far, and remembers them.
#pragma once

#include <atomic>
#include <map>
#include <stdexcept>

#include "app/tester/tester.hpp"
#include "app/tester/trial.hpp"

namespace searchlight {

// The program cannot be tested, for the reason given or until the question is answered.
struct Untestable : std::runtime_error {
    using std::runtime_error::runtime_error;
    explicit Untestable(AnswerQuestion asked) : std::runtime_error(""), question(std::move(asked)) {}

    std::optional<AnswerQuestion> question;
};

// Quick runs go side by side, and keep what a slow build has made. Careful ones share nothing.
enum class Manner { quick, careful };

// Each function throws Untestable if the program cannot be started. A trial is null if it was cut short, or if the
// right answer is out of reach.
class Trials {
public:
    // The seconds allowed on the user's own input, and on the first input once the program has read it.
    static constexpr double long_run_limit = 60;

    // `on_trial` hears of each new run of `run_until`, one at a time.
    Trials(const TestSetup& setup, const Limits& limits, Runner& runner, Manner manner,
           std::function<void(const TrialPtr&)> on_trial);

    // The first run has time to build the program, and is watched to see whether it reads its input.
    TrialPtr run_first(const InputPtr& input);
    // Learns from that run how long a build takes. The run is judged only if it did not end.
    void start_from(const TrialPtr& first);
    // Tries input(0), input(1) and so on, skipping any that is null, until `wanted` holds for one. Gives the index of
    // the first for which it does, or else `count`. `input` is called from several threads, and `wanted` by one at a
    // time. Without `seconds`, each run has the usual limit.
    int run_until(int count, const std::function<InputPtr(int)>& input,
                  const std::function<bool(const TrialPtr&)>& wanted, std::optional<double> seconds = {});
    // These two runs see nothing that other runs wrote, and are not remembered.
    TrialPtr run_fresh(const InputPtr& input, std::optional<double> seconds = {},
                       const std::optional<std::string>& text = {});
    TrialPtr run_own(const std::atomic<bool>& stopped);

    [[nodiscard]] double run_limit() const;
    // Lets later runs take as long as this one.
    void allow_for(const Trial& trial);
    // Whether the trial took far longer than the quickest run.
    [[nodiscard]] bool was_slow(const Trial& trial) const;
    [[nodiscard]] bool any_finished() const { return any_finished_; }
    // Whether another run may be to blame for how this one went.
    [[nodiscard]] bool may_be_disturbed(const Trial& trial) const;
    [[nodiscard]] bool keeps_builds() const { return manner_ == Manner::quick && build_seconds_ > 0; }
    [[nodiscard]] bool runs_alone() const { return manner_ == Manner::careful && runner_.uses_copies(); }

    // The input's text with the line ends of the user's own file, since a bug may depend on those.
    [[nodiscard]] std::string text_of(const InputPtr& input) const;
    [[nodiscard]] TrialPtr find(const InputPtr& input) const;
    // The remembered trials, in the order of their inputs rather than the order in which they finished.
    [[nodiscard]] const std::vector<TrialPtr>& all() const { return all_; }

private:
    TrialPtr run(const InputPtr& input, Runner::RunRequest request, const std::function<bool()>& is_unwanted = {});
    [[nodiscard]] bool is_over(const ProgramRun& run, double seconds) const;

    const TestSetup& setup_;
    const Limits& limits_;
    Runner& runner_;
    Manner manner_;
    std::function<void(const TrialPtr&)> on_trial_;
    ValueFinder finder_;
    int jobs_ = 0;
    std::string own_text_;
    double build_seconds_ = 0; // 0 if the first run was quick
    std::atomic<bool> any_finished_ = false;
    // The extremes, in seconds, of the runs that finished and had no build to do.
    std::atomic<double> slowest_ = 0;
    std::atomic<double> quickest_ = long_run_limit;
    std::vector<TrialPtr> all_;
    std::map<std::string, TrialPtr> by_text_;
};

} // namespace searchlight
