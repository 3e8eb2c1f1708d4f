#include "app/io/interrupt.hpp"

#include <semaphore.h>

#include <atomic>

namespace searchlight {
namespace {

// A handler may post a semaphore but not request a stop, so a thread does that for it.
sem_t wake_relay;
std::atomic<int> caught = 0;

void on_signal(int signal) {
    caught = signal;
    sem_post(&wake_relay);
}

} // namespace

Interrupt::Interrupt() {
    caught = 0;
    sem_init(&wake_relay, 0, 0);
    relay_ = std::thread([this] {
        while (sem_wait(&wake_relay) != 0) {
        }
        if (caught != 0) source_.request_stop();
    });
    struct sigaction action{};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    for (std::size_t i = 0; i < signals.size(); ++i) {
        sigaction(signals[i], nullptr, &previous_[i]);
        if (previous_[i].sa_handler != SIG_IGN) sigaction(signals[i], &action, nullptr); // as under nohup
    }
}

Interrupt::~Interrupt() {
    for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &previous_[i], nullptr);
    sem_post(&wake_relay);
    relay_.join();
    sem_destroy(&wake_relay);
    if (caught != 0) raise(caught);
}

} // namespace searchlight
