#include "app/tester/tester.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "app/tester/learning.hpp"
#include "app/tester/naming.hpp"
#include "app/tester/report.hpp"
#include "app/tester/shrinking.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

constexpr int runs_for_a_wrong_answer = 16; // after a crash or a timeout, which says less
constexpr int naming_runs = 36;
constexpr double most_naming_seconds = 20;
constexpr double own_input_limit = 60;                // seconds
constexpr std::chrono::seconds own_input_patience{5}; // once a small input has failed
constexpr double proof_of_no_end = 10;                // seconds, at the least

// From what tells most about the user's own input to what tells least.
enum class Relevance { failed_before, like_own, same_part, other_part, own_wrong, crash, own_crash, timeout };

class Tester {
public:
    Tester(const TestSetup& setup, const Limits& limits, const std::function<void(const TestProgress&)>& show)
        : setup_(setup),
          show_(show),
          state_{setup, limits, {setup, limits, [this](const TrialPtr& trial) { count(trial); }}} {}
    Tester(const Tester&) = delete;
    Tester& operator=(const Tester&) = delete;
    ~Tester() { own_time_is_up_ = true; }

    TestReport run() {
        std::optional<Fault> fault;
        const bool can_read = learn_to_read(state_, inputs_);
        recount();
        if (can_read) {
            start_own_input();
            fault = find_fault();
        }
        std::vector<Mistake> mistakes = fault ? name(*fault) : std::vector<Mistake>();
        end_own_input();
        TestReport report = report_of(state_, fault, std::move(mistakes));
        report.runs = progress_.runs;
        if (!fault && inputs_.largest_scale() < 1)
            report.notes.emplace_back("Larger inputs made it slow, so they were left out.");
        return report;
    }

private:
    using Stage = TestProgress::Stage;

    void enter(Stage stage) {
        progress_.stage = stage;
        show_(progress_);
    }
    void put_on_show(const InputPtr& input, int part) {
        progress_.shown = {setup_.puzzle, input, state_.task(part)};
        progress_.shown_size = state_.size(input, part).text;
    }
    void count(const TrialPtr& trial) {
        ++progress_.runs;
        progress_.failed.push_back(!state_.faults(trial).empty());
        if (progress_.stage <= Stage::searching) put_on_show(trial->input, setup_.part);
        show_(progress_);
    }

    // The first runs were counted before their answers could be read, and some may since have been forgotten.
    void recount() {
        progress_.failed.clear();
        for (const TrialPtr& trial : state_.trials.all()) progress_.failed.push_back(!state_.faults(trial).empty());
        progress_.runs = static_cast<int>(progress_.failed.size());
    }

    // It runs beside the small inputs, since it may take minutes.
    void start_own_input() {
        if (!setup_.own || !state_.trials.any_finished()) return;
        own_started_ = Clock::now();
        own_run_ = std::async(std::launch::async, [this] {
            const auto is_over_time = [&](double so_far) {
                return own_time_is_up_ || so_far > setup_.run_limit.value_or(own_input_limit);
            };
            return state_.trials.run_alone(setup_.own, state_.trials.text_of(setup_.own), is_over_time);
        });
    }
    // With no time given, until it ends.
    void await_own_input(std::optional<Clock::time_point> until) {
        if (!own_run_.valid() || (until && own_run_.wait_until(*until) != std::future_status::ready)) return;
        const TrialPtr& own = state_.own = own_run_.get();
        // Where every generated input crashed, this is the only output to learn from.
        if (own && !state_.reader.knows_any() && own->ended_well(0)) {
            state_.reader = AnswerReader::learn({&own, 1}, state_.testing(), setup_.part, false, state_.limits);
        }
    }
    // What it has printed by now is still judged.
    void end_own_input() {
        own_time_is_up_ = true;
        await_own_input({});
    }

    [[nodiscard]] std::vector<Fault> wrong_on_own_input() const {
        auto faults = state_.faults(state_.own);
        std::erase_if(faults, [](const Fault& fault) { return fault.kind != FailureKind::wrong; });
        return faults;
    }

    [[nodiscard]] Relevance relevance(const Fault& fault) const {
        const bool is_own = fault.trial == state_.own;
        if (fault.trial->input == setup_.first) return Relevance::failed_before;
        if (fault.kind == FailureKind::timeout) return Relevance::timeout;
        if (fault.kind == FailureKind::crash) return is_own ? Relevance::own_crash : Relevance::crash;
        if (is_own) return Relevance::own_wrong;
        const auto own = wrong_on_own_input();
        if (own.empty() || state_.fault_like(fault, state_.own)) return Relevance::like_own;
        return std::ranges::count(own, fault.part, &Fault::part) > 0 ? Relevance::same_part : Relevance::other_part;
    }

    [[nodiscard]] std::vector<Fault> all_faults() const {
        // That it is slow on a full-size input is no failure.
        std::vector<Fault> all = state_.own && state_.own->exited() ? state_.faults(state_.own) : wrong_on_own_input();
        for (const TrialPtr& trial : state_.trials.all())
            std::ranges::move(state_.faults(trial), std::back_inserter(all));
        return all;
    }

    [[nodiscard]] std::optional<Fault> best_fault() const {
        const std::vector<Fault> all = all_faults();
        const auto best = std::ranges::min_element(all, {}, [&](const Fault& fault) {
            // Where nothing ends, the run that was given the longest is the one to show.
            const bool brief = !state_.trials.any_finished() && fault.trial != state_.trials.all()[0];
            return std::tuple(relevance(fault), fault.kind, brief, fault.part,
                              state_.size(fault.trial->input, fault.part).rank);
        });
        return best == all.end() ? std::nullopt : std::optional(*best);
    }

    bool search_for(Relevance least, int end) {
        enter(Stage::searching);
        return inputs_.try_until(end, [&](const TrialPtr& trial) {
            return std::ranges::any_of(state_.faults(trial),
                                       [&](const Fault& fault) { return relevance(fault) <= least; });
        });
    }

    std::optional<Fault> find_fault() {
        while (!state_.limits.expired()) {
            while (all_faults().empty() && !state_.limits.expired() && search_for(Relevance::timeout, setup_.runs)) {
            }
            if (all_faults().empty()) {
                enter(Stage::waiting);
                await_own_input({});
            } else {
                await_own_input(
                    std::min(own_started_ + own_input_patience, state_.limits.deadline - std::chrono::seconds(5)));
            }
            const auto found = best_fault();
            if (!found) break;
            if (relevance(*found) > Relevance::like_own && state_.trials.any_finished()) {
                search_for(Relevance::like_own, wrong_on_own_input().empty()
                                                    ? std::min(setup_.runs, inputs_.next() + runs_for_a_wrong_answer)
                                                    : setup_.runs);
            }
            if (auto small = confirm_and_shrink(*best_fault())) return small;
        }
        return std::nullopt;
    }

    // A program that is merely slow also times out. But shrinking leads to an input that it only just cannot finish, so
    // with more time it does, while an endless loop never does.
    std::optional<Fault> confirm_and_shrink(Fault fault) {
        Trials& trials = state_.trials;
        const bool may_be_slow = fault.kind == FailureKind::timeout &&
                                 fault.trial->run.end == ProgramRun::End::over_time && !setup_.run_limit &&
                                 trials.any_finished();
        trials.allow_for(*fault.trial);
        if (!may_be_slow &&
            !state_.repeat(fault, trials.any_finished() || setup_.run_limit ? trials.run_limit() : proof_of_no_end))
            return std::nullopt;
        progress_.sizes.clear();
        if (fault.trial->input != setup_.first && trials.any_finished()) {
            fault = shrink(state_, fault, !may_be_slow, [&](const Fault& smaller) {
                put_on_show(smaller.trial->input, smaller.part);
                if (progress_.sizes.empty() || progress_.sizes.back() != progress_.shown_size)
                    progress_.sizes.push_back(progress_.shown_size);
                enter(Stage::shrinking);
            });
        }
        if (!may_be_slow) return fault;
        if (auto endless = state_.repeat(fault, std::max(proof_of_no_end, 3 * trials.run_limit()))) return endless;
        for (const TrialPtr& trial : trials.all()) {
            if (!trial->exited()) state_.excused.insert(trial);
        }
        inputs_.halve_scale();
        progress_.sizes.clear();
        return std::nullopt;
    }

    // On a few small inputs many mistakes agree, so any that fits is put to more, and larger, ones.
    std::vector<Mistake> name(const Fault& fault) {
        const auto fitting = [&](const TrialPtr& own) {
            std::vector<TrialPtr> all = state_.trials.all();
            if (own) all.push_back(own);
            std::erase_if(all, [&](const TrialPtr& trial) { return state_.excused.contains(trial); });
            return name_mistakes(fault, all, state_.reader, state_.testing(), state_.limits);
        };
        enter(Stage::naming);
        if (state_.limits.expired() || fitting(nullptr).empty()) return {};
        const Limits budget = state_.limits.within(most_naming_seconds);
        const auto input = [&](int number) {
            return state_.testing().sample(state_.sampling(fault.part, TestState::Series::naming, number),
                                           std::min(0.6 * number / naming_runs, inputs_.largest_scale()));
        };
        int timeouts = 0;
        state_.trials.run_until(naming_runs, input, [&](const TrialPtr& trial) {
            return budget.expired() || state_.trials.was_slow(*trial) || (!trial->exited() && ++timeouts == 2);
        });
        end_own_input();
        std::vector<Mistake> mistakes = fitting(state_.own);
        return state_.limits.expired() ? std::vector<Mistake>() : mistakes;
    }

    const TestSetup& setup_;
    const std::function<void(const TestProgress&)>& show_;
    TestState state_;
    TestProgress progress_;
    GeneratedInputs inputs_{state_};

    Clock::time_point own_started_;
    std::atomic<bool> own_time_is_up_ = false;
    std::future<TrialPtr> own_run_; // last, so that it ends before what it uses
};

} // namespace

std::string TestProgress::text() const {
    const std::string so_far = counted(runs, "run");
    switch (stage) {
        case Stage::starting:
            return "Finding its answers: " + so_far;
        case Stage::searching:
            return "Trying small inputs: " + so_far;
        case Stage::waiting:
            return "Waiting for it to finish on your input, after " + so_far;
        case Stage::shrinking:
            return fmt::format("It fails. Shrinking from {}: {}", shown_size, so_far);
        default:
            return "Trying the known mistakes: " + so_far;
    }
}

Result<TestReport> test_program(const TestSetup& setup, const Limits& limits,
                                const std::function<void(const TestProgress&)>& show) {
    if (setup.puzzle->testing == nullptr) return refuse("programs for this puzzle cannot be tested");
    try {
        return Tester(setup, limits, show).run();
    } catch (const Untestable& refusal) {
        return refuse(refusal.what());
    }
}

} // namespace searchlight
