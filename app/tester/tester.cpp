#include "app/tester/tester.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/io/system.hpp"
#include "app/tester/stages.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

constexpr int runs_for_a_wrong_answer = 16; // a wrong answer says more than the crash or timeout in hand
constexpr int full_size_runs = 4;
constexpr int naming_runs = 36;
constexpr double most_naming_seconds = 20;
constexpr std::chrono::seconds own_input_patience{5}; // the wait for that run once a small input fails
constexpr double proof_of_no_end = 10;                // seconds, at the least

// Faults are ranked from the one that tells most about the user's own input to the one that tells least.
enum class Relevance { failed_before, like_own, same_part, other_part, own_wrong, crash, own_crash, timeout };

// A failure did not show again by itself, so what the runs share cannot be trusted.
struct Disturbed : std::exception {};

class Tester {
public:
    Tester(const TestSetup& setup, const Limits& limits, Runner& runner, Manner manner,
           const std::function<void(const TestProgress&)>& show)
        : setup_(setup),
          show_(show),
          state_{
              setup, limits, runner, {setup, limits, runner, manner, [this](const TrialPtr& trial) { count(trial); }}} {
    }
    Tester(const Tester&) = delete;
    Tester& operator=(const Tester&) = delete;

    TestReport run() {
        try {
            const bool can_read = learn_to_read(state_, inputs_);
            recount();
            const std::optional<Fault> fault = can_read ? find_fault() : std::nullopt;
            if (!fault && !state_.reader.knows_any() && !state_.limits.expired())
                throw Untestable("the program ends well on too few inputs for its answers to be found");
            std::vector<Mistake> mistakes = fault ? name(*fault) : std::vector<Mistake>();
            state_.own_run.stop();
            TestReport report = report_of(state_, progress_.runs, fault, std::move(mistakes));
            if (!fault && inputs_.largest_scale() < 1)
                report.notes.emplace_back("Larger inputs made it slow, so they were left out.");
            return report;
        } catch (const Untestable&) {
            // What looks like one answer to every input may be a cache.
            if (any_trial(state_.trials.all(), [](const Trial& trial) { return !trial.run.fresh; }) && is_stale())
                throw Disturbed();
            throw;
        }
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

    // The first runs were counted before their answers could be read.
    void recount() {
        progress_.failed.clear();
        for (const TrialPtr& trial : state_.trials.all()) progress_.failed.push_back(!state_.faults(trial).empty());
        progress_.runs = static_cast<int>(progress_.failed.size());
    }

    // Whether the last input gives other values in a fresh run, which shares nothing with the others.
    bool is_stale() {
        const Trial& last = *state_.trials.all().back();
        const TrialPtr fresh = state_.trials.run_fresh(last.input);
        return fresh && !std::ranges::equal(last.values, fresh->values, {}, &PrintedValue::value, &PrintedValue::value);
    }

    [[nodiscard]] std::vector<Fault> on_own_input(bool with_crashes) const {
        auto faults = state_.faults(state_.own());
        // Being slow on a full-size input is no failure.
        std::erase_if(faults, [&](const Fault& fault) {
            return fault.kind == FailureKind::timeout || (fault.kind == FailureKind::crash && !with_crashes);
        });
        return faults;
    }

    [[nodiscard]] Relevance relevance(const Fault& fault) const {
        const bool is_own = fault.trial->is_own;
        if (fault.trial->input == setup_.first) return Relevance::failed_before;
        if (fault.kind == FailureKind::timeout) return Relevance::timeout;
        if (fault.kind == FailureKind::crash) return is_own ? Relevance::own_crash : Relevance::crash;
        if (is_own) return Relevance::own_wrong;
        const auto own = on_own_input(false);
        if (own.empty() || state_.fault_like(fault, state_.own())) return Relevance::like_own;
        return std::ranges::count(own, fault.part, &Fault::part) > 0 ? Relevance::same_part : Relevance::other_part;
    }

    // Many solvers switch to the example's parameters on a small input. This gives the size up to which the program
    // fails on every input, if it is right on all larger ones and on the user's own.
    [[nodiscard]] std::optional<std::int64_t> example_size() const {
        const TrialPtr largest = state_.largest_of_all_that_fail();
        const auto is_larger = [&](const Trial& trial) { return trial.size > largest->size && trial.exited(); };
        const bool holds = largest && on_own_input(true).empty() && any_trial(state_.trials.all(), is_larger);
        return holds ? std::optional(largest->size) : std::nullopt;
    }

    [[nodiscard]] std::optional<Fault> best_fault() const {
        if (example_size()) return std::nullopt;
        std::vector<Fault> all = on_own_input(true);
        for (const TrialPtr& trial : state_.trials.all())
            std::ranges::move(state_.faults(trial), std::back_inserter(all));
        const auto best = std::ranges::min_element(all, {}, [&](const Fault& fault) {
            // Where nothing ends, the run that was given the longest is the one to show.
            const bool brief = !state_.trials.any_finished() && fault.trial != state_.trials.all()[0];
            return std::tuple(relevance(fault), fault.kind, brief, fault.part,
                              state_.size(fault.trial->input, fault.part).rank);
        });
        return best == all.end() ? std::nullopt : std::optional(*best);
    }

    // Every generated input so far fails. If the user's own does not, the program may need inputs of that size.
    void try_full_size() {
        const auto as_large_as = state_.testing().as_large_as;
        const auto crashes = [&](const Trial& trial) { return trial.exited() && !state_.reader.ended_well(trial); };
        const bool always_crashes = every_trial(state_.trials.all(), crashes);
        if (!setup_.own || std::exchange(tried_full_size_, true) || (as_large_as == nullptr && !always_crashes)) return;
        state_.own_run.await();
        const TrialPtr& own = state_.own();
        if (!own || !state_.reader.ended_well(*own) || !on_own_input(true).empty()) return;
        if (as_large_as != nullptr && own->size > state_.largest_of_all_that_fail()->size) {
            const auto input = [&](int number) {
                return as_large_as(*setup_.own, state_.sampling(setup_.part, TestState::Series::search, number));
            };
            state_.trials.run_until(
                full_size_runs, input, [](const TrialPtr&) { return false; },
                setup_.run_limit.value_or(Trials::long_run_limit));
            if (always_crashes) state_.learn(nullptr);
            if (always_crashes && state_.reader.question) throw Untestable(*state_.reader.question);
            // The program has that size written in, so more small inputs would tell nothing.
            if (always_crashes) inputs_.skip_the_rest();
        }
        if (state_.limits.expired() || !every_trial(state_.trials.all(), crashes)) return;
        throw Untestable(
            fmt::format("the program ends well on your input, but {} on every other.{}\nLook for a size, a name "
                        "or an answer from your own input in its code.",
                        describe_end(state_.trials.all().back()->run), quoted_output(state_.trials.all().back()->run)));
    }

    // Goes on until there is a failure to report, or no input is left.
    void search() {
        enter(Stage::searching);
        for (bool more = true; more && !state_.limits.expired();) {
            if (state_.largest_of_all_that_fail() && !example_size()) try_full_size();
            if (best_fault()) return;
            const auto small = example_size();
            more = inputs_.try_until(setup_.runs, [&](const TrialPtr& trial) {
                return state_.faults(trial).empty() == (small && trial->size <= *small);
            });
        }
    }

    std::optional<Fault> find_fault() {
        while (!state_.limits.expired()) {
            search();
            if (best_fault()) {
                state_.own_run.await_until(state_.own_run.started() + own_input_patience);
            } else {
                state_.own_run.await_until(Clock::now() + std::chrono::milliseconds(300));
                if (state_.own_run.is_running()) enter(Stage::waiting);
                state_.own_run.await();
            }
            const auto found = best_fault();
            if (!found) break;
            if (relevance(*found) > Relevance::like_own && state_.trials.any_finished()) {
                enter(Stage::searching);
                const int end = on_own_input(false).empty() ? inputs_.next() + runs_for_a_wrong_answer : setup_.runs;
                inputs_.try_until(std::min(end, setup_.runs), [&](const TrialPtr& trial) {
                    return std::ranges::any_of(state_.faults(trial), [&](const Fault& fault) {
                        return relevance(fault) <= Relevance::like_own;
                    });
                });
            }
            const auto best = best_fault();
            if (auto small = best ? confirm_and_shrink(*best) : std::nullopt) return small;
        }
        // Time is up, but a wrong answer that no other run can have caused still counts.
        const auto found = best_fault();
        return found && found->kind == FailureKind::wrong && !state_.trials.may_be_disturbed(*found->trial)
                   ? found
                   : std::nullopt;
    }

    // Repeats the fault in a run that no other can disturb. Empty if time ran out.
    std::optional<Fault> confirmed(const Fault& fault) {
        if (!state_.trials.may_be_disturbed(*fault.trial)) return fault;
        auto again = state_.fault_like(fault, state_.trials.run_fresh(fault.trial->input));
        if (!again && !state_.limits.expired()) throw Disturbed();
        return again;
    }

    Fault shrunk(const Fault& fault) {
        progress_.sizes.clear();
        if (fault.trial->input == setup_.first) return fault;
        return shrink(state_, fault, [&](const Fault& smaller) {
            put_on_show(smaller.trial->input, smaller.part);
            if (progress_.sizes.empty() || progress_.sizes.back() != progress_.shown_size)
                progress_.sizes.push_back(progress_.shown_size);
            enter(Stage::shrinking);
        });
    }

    std::optional<Fault> confirm_and_shrink(const Fault& fault) {
        Trials& trials = state_.trials;
        if (!trials.any_finished()) return fault;
        trials.allow_for(*fault.trial);
        if (fault.kind != FailureKind::timeout) {
            const auto large = confirmed(fault);
            const auto small = large ? confirmed(shrunk(*large)) : std::nullopt;
            return small ? small : large;
        }
        // A program that is merely slow also times out. But shrinking leads to an input that it only just cannot
        // finish, so with more time it does, while an endless loop never does.
        const Fault small = shrunk(fault);
        const double seconds = setup_.run_limit.value_or(std::max(proof_of_no_end, 3 * trials.run_limit()));
        if (auto endless = state_.fault_like(small, trials.run_fresh(small.trial->input, seconds))) return endless;
        for (const TrialPtr& trial : trials.all()) {
            if (!trial->exited()) state_.only_slow.insert(trial);
        }
        inputs_.halve_scale();
        progress_.sizes.clear();
        return std::nullopt;
    }

    // Many mistakes agree on a few small inputs. So if any fits, the program is run on more and larger ones to tell
    // them apart.
    std::vector<Mistake> name(const Fault& fault) {
        const auto fitting = [&](const TrialPtr& own) {
            std::vector<TrialPtr> all = state_.trials.all();
            if (own) all.push_back(own);
            std::erase_if(all, [&](const TrialPtr& trial) { return state_.only_slow.contains(trial); });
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
        state_.own_run.stop();
        std::vector<Mistake> mistakes = fitting(state_.own());
        return state_.limits.expired() ? std::vector<Mistake>() : mistakes;
    }

    const TestSetup& setup_;
    const std::function<void(const TestProgress&)>& show_;
    TestProgress progress_;
    TestState state_;
    GeneratedInputs inputs_{state_};
    bool tried_full_size_ = false;
};

} // namespace

std::string TestProgress::text() const {
    const std::string so_far = counted(runs, "run");
    switch (stage) {
        case Stage::starting:
            return runs == 0 ? "Starting your program" : "Finding its answers: " + so_far;
        case Stage::searching:
            return "Trying small inputs: " + so_far;
        case Stage::waiting:
            return fmt::format("No failure in {}. Waiting for it to finish on yours", counted(runs, "generated input"));
        case Stage::shrinking:
            return fmt::format("It fails. Shrinking from {}: {}", shown_size, so_far);
        default:
            return "Trying the known mistakes: " + so_far;
    }
}

std::filesystem::path folder_for_failing_inputs() {
    return cache_folder().empty() ? "" : cache_folder() / "searchlight" / "failing";
}

Result<TestReport> test_program(TestSetup setup, const Limits& limits,
                                const std::function<void(const TestProgress&)>& show) {
    if (setup.puzzle->testing == nullptr) return refuse("programs for this puzzle cannot be tested");
    if (setup.part == 0 && setup.answers[1] == 0) setup.part = setup.puzzle->testing->usual_part(setup.tasks[0]);
    const auto runner = Runner::create(setup.program, setup.own ? OwnInput::of(*setup.own, setup.own_path) : OwnInput(),
                                       Runner::Where::apart, setup.memory);
    if (!runner) return std::unexpected(runner.error());
    try {
        try {
            return Tester(setup, limits, **runner, Manner::quick, show).run();
        } catch (const Disturbed&) {
            TestReport report = Tester(setup, limits, **runner, Manner::careful, show).run();
            report.notes.emplace_back(
                "Its runs seemed to affect each other, so the test began again with nothing shared.");
            return report;
        }
    } catch (const Untestable& refusal) {
        if (refusal.question) return TestReport{.question = refusal.question};
        return refuse(refusal.what());
    }
}

} // namespace searchlight
