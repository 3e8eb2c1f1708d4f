#pragma once

#include <array>
#include <csignal>
#include <stop_token>
#include <thread>

namespace searchlight {

// While it lives, SIGINT, SIGTERM and SIGHUP request a stop instead of ending the program; the same signal again ends
// it at once. Declare it before whatever must be cleaned up: its destructor lets the signal take its course, so that a
// shell sees an interrupted command. One at a time.
class Interrupt {
public:
    Interrupt();
    Interrupt(const Interrupt&) = delete;
    Interrupt& operator=(const Interrupt&) = delete;
    ~Interrupt();

    [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

private:
    static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};

    std::array<struct sigaction, signals.size()> previous_{};
    std::stop_source source_;
    std::thread relay_;
};

} // namespace searchlight
