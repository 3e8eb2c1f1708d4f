#include "app/io/forced_exit.hpp"

#include <poll.h>
#include <semaphore.h>
#include <unistd.h>

#include <cerrno>
#include <ranges>
#include <tuple>

namespace searchlight {
namespace {

// Process-wide, because a signal handler is given no data, and an exit must clean up after every thread.
struct {
    sem_t news; // posted when the watcher has something to look at
    std::atomic<int> signal = 0;
    std::recursive_mutex mutex; // for `cleanups`, one of which may write a file and so make another
    std::list<std::function<void()>> cleanups;
} process_wide;

// A signal handler may do little more than post a semaphore, so the watcher's thread does the rest.
void on_signal(int number) {
    process_wide.signal = number;
    sem_post(&process_wide.news);
}

void run_cleanups() {
    process_wide.mutex.lock(); // for good, so that no other thread starts anything more
    // Cleanups run in reverse, as destructors do, so a program is ended before the folder that it runs in is removed.
    for (const auto& action : process_wide.cleanups | std::views::reverse) action();
}

// Gives false if there is no news by that time.
bool await_news(Clock::time_point time) {
    const auto nanoseconds = std::chrono::nanoseconds(time.time_since_epoch()).count();
    const timespec until{.tv_sec = nanoseconds / std::nano::den, .tv_nsec = nanoseconds % std::nano::den};
    while (sem_clockwait(&process_wide.news, CLOCK_MONOTONIC, &until) != 0) {
        if (errno != EINTR) return false;
    }
    return true;
}

} // namespace

ForcedExit::ForcedExit() {
    sem_init(&process_wide.news, 0, 0);
    watcher_ = std::thread(&ForcedExit::watch, this);
    struct sigaction action{};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    for (std::size_t i = 0; i < signals.size(); ++i) {
        sigaction(signals[i], nullptr, &previous_[i]);
        if (previous_[i].sa_handler != SIG_IGN) sigaction(signals[i], &action, nullptr); // as under nohup
    }
}

ForcedExit::~ForcedExit() {
    for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &previous_[i], nullptr);
    ended_ = true;
    sem_post(&process_wide.news);
    watcher_.join();
}

void ForcedExit::set_deadline(Clock::time_point deadline, int status, std::string message) {
    const std::scoped_lock lock(mutex_);
    deadline_ = {deadline, status, std::move(message)};
    sem_post(&process_wide.news);
}

void ForcedExit::watch() {
    Deadline deadline;
    // The grace counts from the end of the first wait, since the program may have been suspended past the deadline.
    while (await_news(deadline.time) || await_news(Clock::now() + grace)) {
        if (const int number = process_wide.signal; number != 0) {
            run_cleanups();
            raise(number);
            _exit(128 + number); // a container's first process survives a signal's default action
        }
        if (ended_) return;
        const std::scoped_lock lock(mutex_);
        deadline = deadline_;
    }
    run_cleanups();
    if (pollfd errors{STDERR_FILENO, POLLOUT}; poll(&errors, 1, 0) > 0)
        std::ignore = write(STDERR_FILENO, deadline.message.data(), deadline.message.size());
    _exit(deadline.status);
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
