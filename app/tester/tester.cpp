#include "app/tester/tester.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "app/io/system.hpp"
#include "app/tester/stages.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

// The answers are recognised from the first few inputs. More are run if that fails.
constexpr int first_probes = 8;
constexpr int all_probes = 18;
constexpr int runs_for_a_wrong_answer = 16; // a wrong answer says more than the crash or timeout in hand
constexpr int full_size_runs = 4;
constexpr int naming_runs = 36;
constexpr double most_naming_seconds = 20;
constexpr std::chrono::seconds own_input_patience{5};
constexpr double proof_of_no_end = 10; // seconds, at the least
constexpr int most_shrinking_runs = 3000;
constexpr double most_shrinking_seconds = 90;
// While an input is too large to check by hand, other random suggestions may get further.
constexpr int most_retries = 8;
constexpr double most_retry_seconds = 15;

// Faults are ranked from the one that tells most about the user's own input to the one that tells least.
enum class Relevance { failed_before, like_own, same_part, other_part, own_wrong, crash, own_crash, timeout };

// A failure did not show again by itself, so what the runs share cannot be trusted.
struct Disturbed : std::exception {};

// The puzzle's smaller inputs, smallest first and without repeats.
std::vector<InputPtr> suggestions(const Trials& trials, const Fault& fault, int retry) {
    constexpr int seeds_of_a_retry = 1000;
    const Sampling sampling = trials.sampling(fault.part, Trials::Series::shrinking, retry * seeds_of_a_retry);
    const InputSize now = trials.setup.size(fault.trial->input, fault.part);
    std::map<std::pair<InputSize, std::string>, InputPtr> by_size;
    for (const InputPtr& input : trials.setup.testing().smaller(fault.trial->input, sampling)) {
        if (InputSize size = trials.setup.size(input, fault.part); size < now)
            by_size.emplace(std::pair(std::move(size), input->text()), input);
    }
    std::vector<InputPtr> inputs;
    inputs.reserve(by_size.size());
    for (const auto& [size, input] : by_size) inputs.push_back(input);
    return inputs;
}

class Tester {
public:
    Tester(const TestSetup& setup, const Limits& limits, Runner& runner, Manner manner,
           const std::function<void(const TestProgress&)>& show)
        : setup_(setup),
          show_(show),
          trials_(setup, limits, runner, manner, [this](const TrialPtr& trial) { count(trial); }) {}
    Tester(const Tester&) = delete;
    Tester& operator=(const Tester&) = delete;

    TestReport run() {
        try {
            const bool can_read = learn_to_read();
            progress_.runs = static_cast<int>(trials_.all().size()); // only those that were kept
            const std::optional<Fault> fault = can_read ? find_fault() : std::nullopt;
            if (!fault && !trials_.reader.knows_any() && !trials_.limits.expired())
                throw Untestable("the program ends well on too few inputs for its answers to be found");
            std::vector<Mistake> mistakes = fault ? name(*fault) : std::vector<Mistake>();
            trials_.stop_own();
            TestReport report = report_of(trials_, progress_.runs, fault, std::move(mistakes));
            if (fault) look_closer(*fault, report);
            if (!fault && largest_scale_ < 1)
                report.notes.emplace_back("Larger inputs made it slow, so they were left out.");
            return report;
        } catch (const Untestable&) {
            // What looks like one answer to every input may be a cache.
            if (any_trial(trials_.all(), [](const Trial& trial) { return !trial.run.fresh; }) && is_stale())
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
        progress_.shown = {setup_.puzzle, input, setup_.task(part)};
        progress_.shown_size = setup_.size(input, part).text;
    }
    void count(const TrialPtr& trial) {
        ++progress_.runs;
        if (progress_.stage <= Stage::searching) put_on_show(trial->input, setup_.part);
        show_(progress_);
    }

    // Of the numbered inputs, the odd ones stay small, and the even ones grow until they make the program slow.
    [[nodiscard]] double scale_of(int number) const {
        const double grown = static_cast<double>(number) / setup_.runs / (number % 2 == 0 ? 1 : 4);
        const double probing = number < first_probes ? 0.06 * number : 0.05 * (number - first_probes + 2);
        return std::min(number < all_probes ? probing : grown, largest_scale_.load());
    }
    [[nodiscard]] InputPtr numbered_input(int number) const {
        if (number == 1 && setup_.first) return setup_.first;
        return setup_.testing().sample(trials_.sampling(setup_.part, Trials::Series::search, number), scale_of(number));
    }

    // Runs the next inputs until a trial is wanted, or up to number `end`. Gives false if no input was left.
    bool try_until(int end, const std::function<bool(const TrialPtr&)>& wanted = {}) {
        const int from = next_input_;
        std::vector<double> scales(std::max(end - from, 0));
        const auto input = [&](int index) {
            scales[index] = scale_of(from + index);
            return numbered_input(from + index);
        };
        const int found = trials_.run_until(end - from, input, [&](const TrialPtr& trial, int index) {
            if (trials_.was_slow(*trial)) largest_scale_ = std::min(largest_scale_.load(), 0.8 * scales[index]);
            return wanted && wanted(trial);
        });
        next_input_ = std::max(from, std::min(end, from + found + 1));
        return from < end;
    }

    // Runs the first inputs, until it is known where the answers are. False if time ran out first.
    bool learn_to_read() {
        const TrialPtr first = first_run(trials_, numbered_input(0));
        if (!first) return false;
        trials_.start_from(first);
        AnswerReader& reader = trials_.reader;
        const auto probe = [&](int end) {
            try_until(end);
            if (!trials_.limits.expired())
                reader = AnswerReader::learn(trials_.all(), first.get(), setup_, trials_.limits);
            return !trials_.limits.expired();
        };
        if (!first->exited()) {
            largest_scale_ = 0;
            if (!probe(Trials::most_timeouts)) return false;
            if (!trials_.any_finished()) return true;
        }
        patient_until_ = Clock::now() + own_input_patience;
        trials_.start_own();
        if (!probe(next_input_ + first_probes)) return false;
        const auto is_sure = [&](int part) { return reader.knows(part) || setup_.part == 3 - part; };
        const bool is_settled = setup_.answers == std::array{0, 0} && !reader.question && is_sure(1) && is_sure(2);
        if (!is_settled && every_trial(trials_.all(), &Trial::exited) && !probe(all_probes)) return false;
        largest_scale_ = 1;
        refuse_if_unreadable(trials_);
        return true;
    }

    // Whether the last input gives other values in a fresh run, which shares nothing with the others.
    bool is_stale() {
        const Trial& last = *trials_.all().back();
        const TrialPtr fresh = trials_.run_fresh(last.input);
        return fresh && !std::ranges::equal(last.values, fresh->values, {}, &PrintedValue::value, &PrintedValue::value);
    }

    [[nodiscard]] std::vector<Fault> on_own_input(bool with_crashes) const {
        auto faults = trials_.faults(trials_.own());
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
        if (own.empty() || trials_.fault_like(fault, trials_.own())) return Relevance::like_own;
        return std::ranges::count(own, fault.part, &Fault::part) > 0 ? Relevance::same_part : Relevance::other_part;
    }

    // Many solvers switch to the example's parameters on a small input. This gives the size up to which the program
    // fails on every input, if it is right on all larger ones and on the user's own.
    [[nodiscard]] std::optional<std::int64_t> example_size() const {
        const TrialPtr largest = trials_.largest_of_all_that_fail();
        const auto is_larger = [&](const Trial& trial) { return trial.size > largest->size && trial.exited(); };
        const bool holds = largest && on_own_input(true).empty() && any_trial(trials_.all(), is_larger);
        return holds ? std::optional(largest->size) : std::nullopt;
    }

    [[nodiscard]] std::optional<Fault> best_fault() const {
        if (example_size()) return std::nullopt;
        std::vector<Fault> all = on_own_input(true);
        for (const TrialPtr& trial : trials_.all()) std::ranges::move(trials_.faults(trial), std::back_inserter(all));
        const auto best = std::ranges::min_element(all, {}, [&](const Fault& fault) {
            // Where nothing ends, the run that was given the longest is the one to show.
            const bool brief = !trials_.any_finished() && fault.trial != trials_.all()[0];
            return std::tuple(relevance(fault), fault.kind, brief, fault.part,
                              setup_.size(fault.trial->input, fault.part).rank);
        });
        return best == all.end() ? std::nullopt : std::optional(*best);
    }

    // Every generated input so far fails. If the user's own does not, the program may need inputs of that size.
    void try_full_size() {
        const auto as_large_as = setup_.testing().as_large_as;
        const auto crashes = [&](const Trial& trial) { return trial.exited() && !trials_.reader.ended_well(trial); };
        const bool always_crashes = every_trial(trials_.all(), crashes);
        if (!setup_.own || std::exchange(tried_full_size_, true) || (as_large_as == nullptr && !always_crashes)) return;
        trials_.await_own();
        const TrialPtr& own = trials_.own();
        if (!own || !trials_.reader.ended_well(*own) || !on_own_input(true).empty()) return;
        if (as_large_as != nullptr && own->size > trials_.largest_of_all_that_fail()->size) {
            const auto input = [&](int number) {
                return as_large_as(*setup_.own, trials_.sampling(setup_.part, Trials::Series::search, number));
            };
            trials_.run_until(full_size_runs, input, {}, trials_.long_limit());
            if (always_crashes) {
                trials_.reader = AnswerReader::learn(trials_.all(), nullptr, setup_, trials_.limits);
                if (trials_.reader.question) throw Untestable(*trials_.reader.question);
                // The program has that size written in, so more small inputs would tell nothing.
                next_input_ = std::max(next_input_, setup_.runs);
            }
        }
        if (trials_.limits.expired() || !every_trial(trials_.all(), crashes)) return;
        throw Untestable(
            fmt::format("the program ends well on your input, but {} on every other.{}\nLook for a size, a name "
                        "or an answer from your own input in its code.",
                        describe_end(trials_.all().back()->run), quoted_output(trials_.all().back()->run)));
    }

    // Goes on until there is a failure to report, or no input is left.
    void search() {
        enter(Stage::searching);
        for (bool more = true; more && !trials_.limits.expired();) {
            if (trials_.largest_of_all_that_fail() && !example_size()) try_full_size();
            if (best_fault()) return;
            const auto small = example_size();
            more = try_until(setup_.runs, [&](const TrialPtr& trial) {
                return trials_.faults(trial).empty() == (small && trial->size <= *small);
            });
        }
    }

    std::optional<Fault> find_fault() {
        while (!trials_.limits.expired()) {
            search();
            if (best_fault()) {
                trials_.await_own(patient_until_);
            } else if (!trials_.await_own(Clock::now() + std::chrono::milliseconds(300))) {
                enter(Stage::waiting);
                trials_.await_own();
            }
            const auto found = best_fault();
            if (!found) break;
            if (relevance(*found) > Relevance::like_own && trials_.any_finished()) {
                enter(Stage::searching);
                const int end = on_own_input(false).empty() ? next_input_ + runs_for_a_wrong_answer : setup_.runs;
                try_until(std::min(end, setup_.runs), [&](const TrialPtr& trial) {
                    return std::ranges::any_of(trials_.faults(trial), [&](const Fault& fault) {
                        return relevance(fault) <= Relevance::like_own;
                    });
                });
            }
            const auto best = best_fault();
            if (auto small = best ? confirm_and_shrink(*best) : std::nullopt) return small;
        }
        // Time is up, but a wrong answer that no other run can have caused still counts.
        const auto found = best_fault();
        return found && found->kind == FailureKind::wrong && !trials_.may_be_disturbed(*found->trial) ? found
                                                                                                      : std::nullopt;
    }

    // Repeats the fault in a run that no other can disturb. Empty if time ran out.
    std::optional<Fault> confirmed(const Fault& fault) {
        if (!trials_.may_be_disturbed(*fault.trial)) return fault;
        auto again = trials_.fault_like(fault, trials_.run_fresh(fault.trial->input));
        if (!again && !trials_.limits.expired()) throw Disturbed();
        return again;
    }

    // Moves on to the smallest of the puzzle's suggestions that fails in the same way, until none does or the runs or
    // the time for it are spent.
    Fault shrunk(Fault fault) {
        if (fault.trial->input == setup_.first) return fault;
        Limits budget = trials_.limits.within(most_shrinking_seconds);
        const Limits retry_budget = trials_.limits.within(most_retry_seconds);
        const std::size_t runs_before = trials_.all().size();
        const auto runs_left = [&] {
            return most_shrinking_runs - static_cast<int>(trials_.all().size() - runs_before);
        };
        const auto timeouts = [&] {
            return std::ranges::count(trials_.all() | std::views::drop(runs_before), false, &Trial::exited);
        };
        const auto ends_round = [&](const TrialPtr& trial, int) {
            return trials_.fault_like(fault, trial) || budget.expired();
        };

        for (int retry = 0; !budget.expired() && runs_left() > 0 && timeouts() < Trials::most_timeouts;) {
            put_on_show(fault.trial->input, fault.part);
            enter(Stage::shrinking);
            const std::vector<InputPtr> inputs = suggestions(trials_, fault, retry);
            const int count = std::min(static_cast<int>(inputs.size()), runs_left());
            const int index = trials_.run_until(count, [&](int i) { return inputs[i]; }, ends_round);
            if (const auto found =
                    index < count ? trials_.fault_like(fault, trials_.find(inputs[index])) : std::nullopt) {
                fault = *found;
            } else if (setup_.size(fault.trial->input, fault.part).easy || ++retry > most_retries) {
                break;
            } else {
                budget = retry_budget;
            }
        }
        return fault;
    }

    std::optional<Fault> confirm_and_shrink(const Fault& fault) {
        if (!trials_.any_finished()) return fault;
        trials_.allow_for(*fault.trial);
        if (fault.kind != FailureKind::timeout) {
            const auto large = confirmed(fault);
            const auto small = large ? confirmed(shrunk(*large)) : std::nullopt;
            return small ? small : large;
        }
        // A program that is merely slow also times out. But shrinking leads to an input that it only just cannot
        // finish, so with more time it does, while an endless loop never does.
        const Fault small = shrunk(fault);
        const double seconds = setup_.run_limit.value_or(std::max(proof_of_no_end, 3 * trials_.run_limit()));
        if (auto endless = trials_.fault_like(small, trials_.run_fresh(small.trial->input, seconds))) return endless;
        trials_.forget_timeouts();
        largest_scale_ = scale_of(next_input_ / 2 * 2) / 2;
        return std::nullopt;
    }

    // Many mistakes agree on a few small inputs. So if any fits, the program is run on more and larger ones to tell
    // them apart.
    std::vector<Mistake> name(const Fault& fault) {
        const auto fitting = [&](const TrialPtr& own) {
            std::vector<TrialPtr> all = trials_.all();
            if (own) all.push_back(own);
            return name_mistakes(fault, all, trials_.reader, setup_.testing(), trials_.limits);
        };
        enter(Stage::naming);
        if (trials_.limits.expired() || fitting(nullptr).empty()) return {};
        const Limits budget = trials_.limits.within(most_naming_seconds);
        const auto input = [&](int number) {
            return setup_.testing().sample(trials_.sampling(fault.part, Trials::Series::naming, number),
                                           std::min(0.6 * number / naming_runs, largest_scale_.load()));
        };
        trials_.run_until(naming_runs, input,
                          [&](const TrialPtr& trial, int) { return budget.expired() || trials_.was_slow(*trial); });
        trials_.stop_own();
        std::vector<Mistake> mistakes = fitting(trials_.own());
        return trials_.limits.expired() ? std::vector<Mistake>() : mistakes;
    }

    // These runs come after the verdict, and change nothing of it.
    void look_closer(const Fault& fault, TestReport& report) {
        TestFailure& failure = *report.failure;
        if (failure.mistakes.empty()) {
            enter(Stage::refuting);
            failure.pattern = find_pattern(trials_, fault, largest_scale_);
        }
        enter(Stage::recording);
        const Witness known = failure.pattern            ? failure.pattern->witness
                              : failure.mistakes.empty() ? Witness()
                                                         : failure.mistakes[0].witness;
        failure.recorded = record_failure(trials_, fault, known.evidence.get());
        if (!failure.recorded.note.empty()) report.notes.push_back(failure.recorded.note);
    }

    const TestSetup& setup_;
    const std::function<void(const TestProgress&)>& show_;
    TestProgress progress_;
    Trials trials_;
    int next_input_ = 0;
    std::atomic<double> largest_scale_ = 1; // as Testing::sample takes it
    Clock::time_point patient_until_; // the end of the wait for the run on the user's input, once a small one fails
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
        case Stage::refuting:
            return "Looking for what its failures have in common: " + so_far;
        case Stage::recording:
            return "Looking for the line";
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
