// Runs the program on many inputs at once, each within a time that follows from the runs so far. It remembers and
// judges the runs.
#pragma once

#include <atomic>
#include <future>
#include <map>
#include <stdexcept>

#include "app/tester/fault.hpp"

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
    static constexpr int most_timeouts = 4; // in one call of run_until

    // `on_trial` hears of each new run of `run_until`, one at a time.
    Trials(const TestSetup& setup, const Limits& limits, Runner& runner, Manner manner,
           std::function<void(const TrialPtr&)> on_trial);
    ~Trials() { own_stopped_ = true; }

    // The first run has time to build the program, and is watched to see whether it reads its input.
    TrialPtr run_first(const InputPtr& input);
    // Learns from that run how long a build takes. The run is judged only if it did not end.
    void start_from(const TrialPtr& first);
    // Tries input(0), input(1) and so on, skipping any that is null, until `wanted` holds for one or a few have timed
    // out. Gives the index at which it stopped, or else `count`. `input` is called from several threads, and `wanted`
    // by one at a time. Without `seconds`, each run has the usual limit.
    int run_until(int count, const std::function<InputPtr(int)>& input,
                  const std::function<bool(const TrialPtr&, int)>& wanted = {}, std::optional<double> seconds = {});
    // This run sees nothing that other runs wrote, and is not remembered.
    TrialPtr run_fresh(const InputPtr& input, std::optional<double> seconds = {});
    // A fresh run in which chance has a new say, on any spelling of the input.
    TrialPtr run_anew(const InputPtr& input, const std::string& text);

    // A fresh run too. Any number of threads may call it at once.
    TrialPtr run_with(PythonTool tool, const InputPtr& input, double seconds);
    // The trial, had its run gone in this other way.
    [[nodiscard]] TrialPtr with_run(const Trial& model, ProgramRun run) const;

    // The run on the user's own input goes on beside the others, since it may take a minute.
    void start_own();
    // Gives false if that run is still going at the time given.
    bool await_own(std::optional<Clock::time_point> until = {});
    // Ends that run. What it has printed by now is still judged.
    void stop_own();
    // Null until it has been awaited, and if the user gave no input.
    [[nodiscard]] const TrialPtr& own() const { return own_; }

    // A null trial has no faults.
    [[nodiscard]] std::vector<Fault> faults(const TrialPtr& trial) const {
        return trial ? faults_of(trial, reader, setup) : std::vector<Fault>();
    }
    [[nodiscard]] std::optional<Fault> fault_like(const Fault& model, const TrialPtr& trial) const;
    // The largest failing trial, if all generated inputs up to its size fail and no larger one does. Otherwise null.
    [[nodiscard]] TrialPtr largest_of_all_that_fail() const;
    // Drops the trials that timed out, once the program has proved to be only slow.
    void forget_timeouts();

    [[nodiscard]] int jobs() const { return jobs_; }
    [[nodiscard]] double run_limit() const;
    // For an input of full size.
    [[nodiscard]] double long_limit() const { return setup.run_limit.value_or(long_run_limit); }
    // Lets later runs take as long as this one.
    void allow_for(const Trial& trial);
    // Whether the trial took far longer than the quickest run.
    [[nodiscard]] bool was_slow(const Trial& trial) const;
    [[nodiscard]] bool any_finished() const { return any_finished_; }
    // Whether another run may be to blame for how this one went.
    [[nodiscard]] bool may_be_disturbed(const Trial& trial) const;

    // The input's text with the line ends of the user's own file, since a bug may depend on those.
    [[nodiscard]] std::string text_of(const InputPtr& input) const;
    [[nodiscard]] TrialPtr find(const InputPtr& input) const;
    // The remembered trials, in the order of their inputs rather than the order in which they finished.
    [[nodiscard]] const std::vector<TrialPtr>& all() const { return all_; }

    // Each stage draws its own series of inputs.
    enum class Series { search, naming, shrinking, refuting };
    [[nodiscard]] Sampling sampling(int part, Series series, int number) const;

    const TestSetup& setup;
    const Limits& limits;
    Runner& runner;
    AnswerReader reader;

private:
    TrialPtr run(const InputPtr& input, Runner::RunRequest request, const std::function<bool()>& is_unwanted = {});
    TrialPtr run_within(double seconds, const InputPtr& input, Runner::RunRequest request);
    [[nodiscard]] double limit_for(const InputPtr& input) const;
    [[nodiscard]] bool is_over(const ProgramRun& run, double seconds) const;
    [[nodiscard]] bool keeps_builds() const { return manner_ == Manner::quick && build_seconds_ > 0; }
    [[nodiscard]] bool runs_alone() const { return manner_ == Manner::careful && runner.uses_copies(); }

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
    TrialPtr own_;
    std::atomic<bool> own_stopped_ = false;
    std::future<TrialPtr> own_running_; // last, so that it ends before what it uses
};

} // namespace searchlight
