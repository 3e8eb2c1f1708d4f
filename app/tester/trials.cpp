#include "app/tester/trials.hpp"

#include <algorithm>
#include <utility>

namespace searchlight {
namespace {

template <class T>
T or_untestable(Result<T> result) {
    if (!result) throw Untestable(result.error().cause);
    return std::move(*result);
}

// The program gets the user's own bytes if they differ from the plain form only in their line ends. Otherwise it gets
// the plain form, since it cannot be expected to read a web page, say.
std::string text_for_program(const TestSetup& setup) {
    if (!setup.own) return "\n";
    const auto bare = [](std::string text) {
        std::erase(text, '\r');
        return std::string(without_line_end(text));
    };
    return bare(setup.own_bytes) == bare(setup.own->text()) ? setup.own_bytes : setup.own->text();
}

} // namespace

Trials::Trials(const TestSetup& setup, const Limits& limits, Runner& runner, Manner manner,
               std::function<void(const TrialPtr&)> on_trial)
    : setup(setup),
      limits(limits),
      runner(runner),
      manner_(manner),
      on_trial_(std::move(on_trial)),
      finder_(or_untestable(ValueFinder::create(setup.testing(), setup.match))),
      own_text_(text_for_program(setup)) {
    constexpr unsigned most_by_default = 8;
    const int cores = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 2U, most_by_default));
    jobs_ = runs_alone() ? 1 : std::min(setup.jobs > 0 ? setup.jobs : cores, runner.most_at_once());
}

std::string Trials::text_of(const InputPtr& input) const {
    if (input == setup.own) return own_text_;
    const std::string_view line_end = own_text_.contains("\r\n") ? "\r\n" : "\n";
    return replaced(without_line_end(input->text()), "\n", line_end) +
           own_text_.substr(without_line_end(own_text_).size());
}

double Trials::run_limit() const {
    if (setup.run_limit) return *setup.run_limit;
    if (!any_finished()) return 3;
    const double slowest = slowest_ > 0 ? slowest_.load() : build_seconds_;
    return std::max(2.0, std::min(20 * slowest, 3 * slowest + 10));
}

bool Trials::is_over(const ProgramRun& run, double seconds) const {
    // The other runs may be building at the same time.
    return run.seconds > seconds + (run.fresh ? (jobs_ + 2) * build_seconds_ : 0);
}

void Trials::allow_for(const Trial& trial) {
    if (!trial.exited()) return;
    any_finished_ = true;
    if (trial.run.fresh && keeps_builds()) return;
    slowest_ = std::max(slowest_.load(), trial.run.seconds);
    quickest_ = std::min(quickest_.load(), trial.run.seconds);
}

bool Trials::was_slow(const Trial& trial) const {
    return trial.exited() && !(trial.run.fresh && keeps_builds()) && trial.run.seconds > 0.5 + 3 * quickest_;
}

bool Trials::may_be_disturbed(const Trial& trial) const {
    return !trial.run.fresh || (runner.uses_copies() && !runs_alone());
}

TrialPtr Trials::find(const InputPtr& input) const {
    const auto found = by_text_.find(input->text());
    return found == by_text_.end() ? nullptr : found->second;
}

TrialPtr Trials::run(const InputPtr& input, Runner::RunRequest request, const std::function<bool()>& is_unwanted) {
    if (limits.expired()) return nullptr;
    const Testing& testing = setup.testing();
    Trial trial{&testing, input, input == setup.own, testing.size(input, setup.tasks[0]).rank[0]};
    const std::vector<Solution> solutions = setup.puzzle->solve(input, setup.tasks, limits);
    for (const int part : {1, 2}) {
        if (!solutions[part - 1].exact && setup.part != 3 - part) return nullptr;
        trial.right[part - 1] = {input, setup.tasks[part - 1], solutions[part - 1].answer};
    }
    bool cut_short = false;
    request.must_stop = [&, is_over_time = std::move(request.must_stop)](const ProgramRun& run) {
        cut_short = limits.expired() || (is_unwanted && is_unwanted());
        return cut_short || is_over_time(run);
    };
    auto run = runner.run(request, limits.cancel);
    if (cut_short || limits.cancel.stop_requested()) return nullptr;
    return with_run(trial, or_untestable(std::move(run)));
}

TrialPtr Trials::run_first(const InputPtr& input) {
    constexpr double longest_build = 180;
    const double left = std::chrono::duration<double>(limits.deadline - Clock::now()).count();
    const auto is_over_time = [&](const ProgramRun& run) {
        const double limit = long_limit();
        if (run.read_at || setup.program.takes_text()) return run.seconds > run.read_at.value_or(0) + limit;
        return run.seconds > std::min(longest_build, 0.6 * left);
    };
    return run(input, {.text = text_of(input), .must_stop = is_over_time, .watched = true});
}

void Trials::start_from(const TrialPtr& first) {
    constexpr double worth_keeping = 0.5; // seconds
    const double seconds = first->exited() ? first->run.seconds : first->run.read_at.value_or(0);
    build_seconds_ = seconds > worth_keeping ? seconds : 0;
    allow_for(*first);
    if (!first->exited()) all_.push_back(by_text_[first->input->text()] = first);
}

double Trials::limit_for(const InputPtr& input) const { return input == setup.own ? long_limit() : run_limit(); }

TrialPtr Trials::run_within(double seconds, const InputPtr& input, Runner::RunRequest request) {
    request.must_stop = [&](const ProgramRun& run) { return is_over(run, seconds); };
    return run(input, std::move(request));
}

TrialPtr Trials::run_fresh(const InputPtr& input, std::optional<double> seconds) {
    return run_within(seconds.value_or(limit_for(input)), input, {.text = text_of(input)});
}

TrialPtr Trials::run_anew(const InputPtr& input, const std::string& text) {
    return run_within(limit_for(input), input, {.text = text, .repeatable = false});
}

TrialPtr Trials::run_with(PythonTool tool, const InputPtr& input, double seconds) {
    return run_within(seconds, input, {.text = text_of(input), .tool = std::move(tool)});
}

TrialPtr Trials::with_run(const Trial& model, ProgramRun run) const {
    auto trial = std::make_shared<Trial>(model);
    trial->values = finder_.find(run, *model.input, model.right);
    run.output = last_lines(run.output);
    run.errors = last_lines(run.errors);
    trial->run = std::move(run);
    return trial;
}

void Trials::start_own() {
    if (!setup.own) return;
    own_running_ = std::async(std::launch::async, [this] {
        const double limit = long_limit();
        return run(setup.own, {own_text_, [&](const ProgramRun& run) { return own_stopped_ || is_over(run, limit); }});
    });
    if (runs_alone()) await_own();
}

bool Trials::await_own(std::optional<Clock::time_point> until) {
    if (own_running_.valid() && (!until || own_running_.wait_until(*until) == std::future_status::ready))
        own_ = own_running_.get();
    return !own_running_.valid();
}

void Trials::stop_own() {
    own_stopped_ = true;
    await_own();
}

int Trials::run_until(int count, const std::function<InputPtr(int)>& input,
                      const std::function<bool(const TrialPtr&, int)>& wanted, std::optional<double> seconds) {
    std::atomic<int> next = 0;
    std::atomic<int> first_wanted = count;
    std::mutex mutex;
    std::map<int, TrialPtr> fresh;
    int timeouts = 0;
    const auto work = [&] {
        for (int index = next++; index < first_wanted && !limits.expired(); index = next++) {
            const InputPtr tried = input(index);
            if (!tried) continue;
            std::unique_lock lock(mutex);
            TrialPtr trial = find(tried);
            if (!trial) {
                lock.unlock();
                const auto is_over_time = [&](const ProgramRun& run) {
                    return is_over(run, seconds.value_or(run_limit()));
                };
                trial = run(tried, {.text = text_of(tried), .must_stop = is_over_time, .keeps_build = keeps_builds()},
                            [&] { return index > first_wanted; });
                if (!trial) continue;
                lock.lock();
                by_text_[tried->text()] = fresh[index] = trial;
                allow_for(*trial);
                on_trial_(trial);
                timeouts += trial->exited() ? 0 : 1;
            }
            if (index < first_wanted && ((wanted && wanted(trial, index)) || timeouts >= most_timeouts))
                first_wanted = index;
        }
    };
    std::vector<std::future<void>> workers;
    workers.reserve(jobs_);
    for (int job = 0; job < std::min(jobs_, count); ++job) workers.push_back(std::async(std::launch::async, work));
    for (auto& worker : workers) worker.get();
    for (const auto& [index, trial] : fresh) all_.push_back(trial);
    return first_wanted;
}

void Trials::forget_timeouts() {
    std::erase_if(all_, [](const TrialPtr& trial) { return !trial->exited(); });
    std::erase_if(by_text_, [](const auto& entry) { return !entry.second->exited(); });
}

std::optional<Fault> Trials::fault_like(const Fault& model, const TrialPtr& trial) const {
    const auto found = faults(trial);
    const auto same = std::ranges::find_if(found, [&](const Fault& fault) { return fault.is_like(model); });
    return same == found.end() ? std::nullopt : std::optional(*same);
}

TrialPtr Trials::largest_of_all_that_fail() const {
    TrialPtr largest;
    std::int64_t smallest_right = std::numeric_limits<std::int64_t>::max();
    for (const TrialPtr& trial : all_) {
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

Sampling Trials::sampling(int part, Series series, int number) const {
    constexpr std::uint64_t inputs_of_a_series = 1'000'003;
    return {setup.task(part),
            (setup.seed * 3 + std::to_underlying(series) % 3) * inputs_of_a_series + number +
                (series == Series::refuting ? inputs_of_a_series / 2 : 0),
            setup.wild, setup.own};
}

} // namespace searchlight
