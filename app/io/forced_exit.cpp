#include "app/io/forced_exit.hpp"

#include <ranges>

#include "app/io/interruptions.hpp"

namespace searchlight {
namespace {

// Process-wide, because an exit must clean up after every thread.
struct {
    std::recursive_mutex mutex; // for `cleanups`, one of which may write a file and so make another
    std::list<std::function<void()>> cleanups;
} process_wide;

void run_cleanups() {
    process_wide.mutex.lock(); // for good, so that no other thread starts anything more
    // Cleanups run in reverse, as destructors do, so a program is ended before the folder that it runs in is removed.
    for (const auto& action : process_wide.cleanups | std::views::reverse) action();
}

} // namespace

ForcedExit::ForcedExit() {
    interruptions::listen();
    watcher_ = std::thread(&ForcedExit::watch, this);
}

ForcedExit::~ForcedExit() {
    interruptions::stop_listening();
    ended_ = true;
    interruptions::wake();
    watcher_.join();
}

void ForcedExit::set_deadline(Clock::time_point deadline, int status, std::string message) {
    const std::scoped_lock lock(mutex_);
    deadline_ = {deadline, status, std::move(message)};
    interruptions::wake();
}

void ForcedExit::watch() {
    Deadline deadline;
    // The grace counts from the end of the first wait, since the program may have been suspended past the deadline.
    while (interruptions::await(deadline.time) || interruptions::await(Clock::now() + grace)) {
        if (interruptions::has_come()) {
            run_cleanups();
            interruptions::exit_as_interrupted();
        }
        if (ended_) return;
        const std::scoped_lock lock(mutex_);
        deadline = deadline_;
    }
    run_cleanups();
    interruptions::exit_at_once(deadline.status, deadline.message);
}

Cleanup::Cleanup(std::function<void()> action, const std::function<void()>& start) {
    const std::scoped_lock lock(process_wide.mutex);
    start();
    action_ = process_wide.cleanups.insert(process_wide.cleanups.end(), std::move(action));
}

Cleanup::~Cleanup() {
    const std::scoped_lock lock(process_wide.mutex);
    process_wide.cleanups.erase(action_);
}

} // namespace searchlight
