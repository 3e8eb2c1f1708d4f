#include "app/io/forced_exit.hpp"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <ranges>
#include <tuple>

namespace searchlight {
namespace {

// A signal handler may do little more than write to a pipe, so a thread reads that and does the rest. A byte is the
// number of a signal, or one of these.
constexpr char deadline_changed = 0;
constexpr char program_ended = 127;

// Process-wide, because a signal handler is given no data, and an exit must clean up after every thread.
struct {
    std::atomic<int> watcher_pipe = -1;
    std::recursive_mutex mutex; // for `cleanups`, one of which may write a file and so make another
    std::list<std::function<void()>> cleanups;
} process_wide;

void tell_watcher(int message) {
    const int error = errno;
    const auto byte = static_cast<char>(message);
    std::ignore = write(process_wide.watcher_pipe, &byte, 1);
    errno = error;
}

void run_cleanups() {
    process_wide.mutex.lock(); // for good, so that no other thread starts anything more
    // Cleanups run in reverse, as destructors do, so a program is ended before the folder that it runs in is removed.
    for (const auto& action : process_wide.cleanups | std::views::reverse) action();
}

bool becomes_ready(int descriptor, short events, Clock::duration timeout) {
    constexpr std::chrono::hours longest_poll{1};
    const auto wait = std::clamp<Clock::duration>(timeout, {}, longest_poll);
    pollfd watched{descriptor, events};
    return poll(&watched, 1, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(wait).count())) > 0;
}

} // namespace

ForcedExit::ForcedExit() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
    // The pipe must not take the number of a standard stream that the caller has closed.
    receiver_ = Descriptor(fcntl(Descriptor(ends[0]).get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    sender_ = Descriptor(fcntl(Descriptor(ends[1]).get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    process_wide.watcher_pipe = sender_.get();
    watcher_ = std::thread(&ForcedExit::watch, this);
    struct sigaction action{};
    action.sa_handler = tell_watcher;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    for (std::size_t i = 0; i < signals.size(); ++i) {
        sigaction(signals[i], nullptr, &previous_[i]);
        if (previous_[i].sa_handler != SIG_IGN) sigaction(signals[i], &action, nullptr); // as under nohup
    }
}

ForcedExit::~ForcedExit() {
    for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &previous_[i], nullptr);
    tell_watcher(program_ended);
    watcher_.join();
}

void ForcedExit::set_deadline(Clock::time_point deadline, int status, std::string message) {
    const std::scoped_lock lock(mutex_);
    deadline_ = {deadline, status, std::move(message)};
    tell_watcher(deadline_changed);
}

void ForcedExit::watch() {
    Deadline deadline;
    for (bool overdue = false; !overdue || Clock::now() < deadline.time;) {
        if (!overdue && Clock::now() >= deadline.time) {
            // The grace counts from now, since the program may have been suspended past the deadline.
            overdue = true;
            deadline.time = Clock::now() + grace;
        }
        char message = 0;
        if (!becomes_ready(receiver_.get(), POLLIN, deadline.time - Clock::now()) ||
            read(receiver_.get(), &message, 1) != 1)
            continue;
        if (message == program_ended) return;
        if (message != deadline_changed) {
            run_cleanups();
            raise(message);
            _exit(128 + message); // a container's first process survives a signal's default action
        }
        const std::scoped_lock lock(mutex_);
        deadline = deadline_;
        overdue = false;
    }
    run_cleanups();
    if (becomes_ready(STDERR_FILENO, POLLOUT, {})) {
        std::ignore = write(STDERR_FILENO, deadline.message.data(), deadline.message.size());
    }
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
