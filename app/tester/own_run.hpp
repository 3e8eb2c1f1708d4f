#pragma once

#include <future>

#include "app/tester/trials.hpp"

namespace searchlight {

// The run on the user's own input. It goes on beside the others, since it may take a minute.
class OwnRun {
public:
    explicit OwnRun(Trials& trials) : trials_(trials) {}
    OwnRun(const OwnRun&) = delete;
    OwnRun& operator=(const OwnRun&) = delete;
    ~OwnRun() { stopped_ = true; }

    void start() {
        started_ = Clock::now();
        running_ = std::async(std::launch::async, [this] { return trials_.run_own(stopped_); });
        if (trials_.runs_alone()) await();
    }
    void await() {
        if (running_.valid()) trial_ = running_.get();
    }
    void await_until(Clock::time_point time) {
        if (running_.valid() && running_.wait_until(time) == std::future_status::ready) await();
    }
    // Ends the run. What it has printed by now is still judged.
    void stop() {
        stopped_ = true;
        await();
    }

    [[nodiscard]] Clock::time_point started() const { return started_; }
    [[nodiscard]] bool is_running() const { return running_.valid(); }
    // Null until it has been awaited, and if the user gave no input.
    [[nodiscard]] const TrialPtr& trial() const { return trial_; }

private:
    Trials& trials_;
    TrialPtr trial_;
    Clock::time_point started_;
    std::atomic<bool> stopped_ = false;
    std::future<TrialPtr> running_; // last, so that it ends before what it uses
};

} // namespace searchlight
