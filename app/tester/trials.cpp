#include "app/tester/trials.hpp"

#include <algorithm>
#include <future>

namespace searchlight {
namespace {

template <class T>
T or_untestable(Result<T> result) {
    if (!result) throw Untestable(result.error().cause);
    return std::move(*result);
}

// The file itself if it differs from the plain form only in how lines end. A program cannot be expected to read a web
// page, say.
std::string text_for_program(const TestSetup& setup) {
    if (!setup.own) return "\n";
    const auto bare = [](std::string text) {
        std::erase(text, '\r');
        return text.substr(0, text.find_last_not_of('\n') + 1);
    };
    return bare(setup.own_bytes) == bare(setup.own->text()) ? setup.own_bytes : setup.own->text();
}

} // namespace

Trials::Trials(const TestSetup& setup, const Limits& limits, std::function<void(const TrialPtr&)> on_trial)
    : setup_(setup),
      limits_(limits),
      on_trial_(std::move(on_trial)),
      finder_(or_untestable(ValueFinder::create(*setup.puzzle->testing, setup.match))),
      own_text_(text_for_program(setup)) {
    const InputPtr example = load(setup.puzzle->info.example, {}, setup.puzzle)->input;
    OwnInput own = OwnInput::of(setup.own ? *setup.own : *example, setup.own_path);
    if (!setup.own) own.word.clear();
    runner_ = or_untestable(Runner::create(setup.program, own));
    constexpr unsigned most_by_default = 8;
    const int cores = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 2U, most_by_default));
    jobs_ = std::min(setup.jobs > 0 ? setup.jobs : cores, runner_->most_at_once());
}

std::string Trials::text_of(const InputPtr& input) const {
    if (input == setup_.own) return own_text_;
    const std::string plain = input->text();
    const std::string_view line_end = own_text_.contains("\r\n") ? "\r\n" : "\n";
    std::string text;
    for (const char& c : plain.substr(0, plain.size() - 1)) text += c == '\n' ? line_end : std::string_view(&c, 1);
    return text + own_text_.substr(own_text_.find_last_not_of("\r\n") + 1);
}

double Trials::run_limit() const {
    if (setup_.run_limit) return *setup_.run_limit;
    const double slowest = slowest_;
    if (!any_finished()) return all_timed_out_ ? 3 : first_run_limit;
    return std::max(2.0, std::min(20 * slowest, 3 * slowest + 10));
}

void Trials::allow_for(const Trial& trial) {
    if (!trial.exited()) return;
    slowest_ = std::max(slowest_.load(), trial.run.seconds);
    quickest_ = std::min(quickest_.load(), trial.run.seconds);
}

bool Trials::was_slow(const Trial& trial) const { return trial.exited() && trial.run.seconds > 0.5 + 3 * quickest_; }

void Trials::stop_watching() {
    watching_ = false;
    runner_->drop_copies_if_unchanged();
}

bool Trials::start_again_in_place() {
    if (!runner_->drop_copies_if_unread()) return false;
    all_.clear();
    by_text_.clear();
    slowest_ = 0;
    quickest_ = first_run_limit;
    return true;
}

TrialPtr Trials::find(const InputPtr& input) const {
    const auto found = by_text_.find(input->text());
    return found == by_text_.end() ? nullptr : found->second;
}

TrialPtr Trials::run(const InputPtr& input, const std::string& text, const std::function<bool(double)>& is_over_time,
                     const std::function<bool()>& is_unwanted) {
    if (limits_.expired()) return nullptr;
    auto trial = std::make_shared<Trial>(input);
    const std::vector<Solution> solutions = setup_.puzzle->solve(input, setup_.tasks, limits_);
    for (const int part : {1, 2}) {
        if (!solutions[part - 1].exact && setup_.part != 3 - part) return nullptr;
        trial->right[part - 1] = {input, setup_.tasks[part - 1], solutions[part - 1].answer};
    }
    bool cut_short = false;
    const auto must_stop = [&](double seconds) {
        cut_short = limits_.expired() || is_unwanted();
        return cut_short || is_over_time(seconds);
    };
    auto run = runner_->run({text, must_stop, watching_}, limits_.cancel);
    if (cut_short || limits_.cancel.stop_requested()) return nullptr;
    trial->run = or_untestable(std::move(run));
    trial->values = finder_.find(trial->run, *input);
    trial->run.output = last_lines(trial->run.output);
    trial->run.errors = last_lines(trial->run.errors);
    return trial;
}

TrialPtr Trials::run_alone(const InputPtr& input, const std::string& text,
                           const std::function<bool(double)>& is_over_time) {
    return run(input, text, is_over_time, [] { return false; });
}

TrialPtr Trials::run_again(const Trial& trial, double seconds) {
    return run_alone(trial.input, text_of(trial.input), [&](double so_far) { return so_far > seconds; });
}

int Trials::run_until(int count, const std::function<InputPtr(int)>& input,
                      const std::function<bool(const TrialPtr&)>& wanted) {
    std::atomic<int> next = 0;
    std::atomic<int> first_wanted = count;
    std::mutex mutex;
    std::map<int, TrialPtr> fresh;
    const auto work = [&] {
        for (int index = next++; index < first_wanted && !limits_.expired(); index = next++) {
            const InputPtr tried = input(index);
            if (!tried) continue;
            std::unique_lock lock(mutex);
            TrialPtr trial = find(tried);
            if (!trial) {
                lock.unlock();
                trial = run(
                    tried, text_of(tried), [&](double seconds) { return seconds > run_limit(); },
                    [&] { return index > first_wanted; });
                if (!trial) continue;
                lock.lock();
                by_text_[tried->text()] = fresh[index] = trial;
                allow_for(*trial);
                on_trial_(trial);
            }
            if (index < first_wanted && wanted(trial)) first_wanted = index;
        }
    };
    std::vector<std::future<void>> workers;
    workers.reserve(jobs_);
    for (int job = 0; job < std::min(jobs_, count); ++job) workers.push_back(std::async(std::launch::async, work));
    for (auto& worker : workers) worker.get();
    for (const auto& [index, trial] : fresh) all_.push_back(trial);
    all_timed_out_ = !all_.empty() && !any_finished();
    return first_wanted;
}

} // namespace searchlight
