// Ends the program on a signal or at a deadline, whatever it is doing. Nothing is unwound, so no wait, driver or
// library can hold it up.
#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>

#include "solvers/engine/limits.hpp"

namespace searchlight {

// A program has only one of these. While it lives, an interruption such as Ctrl+C runs every Cleanup and then ends the
// program as usual, so that a shell sees an interrupted command.
class ForcedExit {
public:
    // Time for a search to notice its limit and print its best, with enough left of a second for the exit itself.
    static constexpr std::chrono::milliseconds grace{700};

    ForcedExit();
    ForcedExit(const ForcedExit&) = delete;
    ForcedExit& operator=(const ForcedExit&) = delete;
    ~ForcedExit();

    // If the program is still running `grace` after the deadline, it prints the message and exits with the status.
    void set_deadline(Clock::time_point deadline, int status, std::string message = {});

private:
    struct Deadline {
        Clock::time_point time = Clock::time_point::max();
        int status = 0;
        std::string message;
    };

    void watch();

    std::mutex mutex_;
    Deadline deadline_;
    std::atomic<bool> ended_ = false;
    std::thread watcher_;
};

// What a forced exit does in place of a destructor, for something that would outlive the program. The action runs on
// another thread.
class Cleanup {
public:
    // No forced exit comes between `start`, which makes the thing, and the action being in place.
    explicit Cleanup(std::function<void()> action, const std::function<void()>& start = [] {});
    Cleanup(const Cleanup&) = delete;
    Cleanup& operator=(const Cleanup&) = delete;
    ~Cleanup();

private:
    std::list<std::function<void()>>::iterator action_;
};

} // namespace searchlight
