#include "app/io/interruptions.hpp"

#include <poll.h>
#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <tuple>

namespace searchlight::interruptions {
namespace {

constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

// Process-wide, because a signal handler is given no data.
struct {
    sem_t news;
    std::atomic<int> signal = 0;
    std::array<struct sigaction, signals.size()> previous;
} listener;

// A signal handler may do little more than post a semaphore.
void on_signal(int number) {
    listener.signal = number;
    wake();
}

} // namespace

void listen() {
    sem_init(&listener.news, 0, 0);
    struct sigaction action{};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    for (std::size_t i = 0; i < signals.size(); ++i) {
        sigaction(signals[i], nullptr, &listener.previous[i]);
        if (listener.previous[i].sa_handler != SIG_IGN) sigaction(signals[i], &action, nullptr); // as under nohup
    }
}

void stop_listening() {
    for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &listener.previous[i], nullptr);
}

bool await(Clock::time_point time) {
    const auto nanoseconds = std::chrono::nanoseconds(time.time_since_epoch()).count();
    const timespec until{.tv_sec = nanoseconds / std::nano::den, .tv_nsec = nanoseconds % std::nano::den};
    while (sem_clockwait(&listener.news, CLOCK_MONOTONIC, &until) != 0) {
        if (errno != EINTR) return false;
    }
    return true;
}

void wake() { sem_post(&listener.news); }

bool has_come() { return listener.signal != 0; }

void exit_as_interrupted() {
    raise(listener.signal);
    _exit(128 + listener.signal); // a container's first process survives a signal's default action
}

void exit_at_once(int status, std::string_view message) {
    if (pollfd errors{STDERR_FILENO, POLLOUT}; poll(&errors, 1, 0) > 0)
        std::ignore = write(STDERR_FILENO, message.data(), message.size());
    _exit(status);
}

} // namespace searchlight::interruptions
