#include "app/cli/progress.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <ostream>

namespace searchlight::cli {

ProgressBar::ProgressBar(const Streams& streams, std::string text) : text_(std::move(text)) {
    if (!streams.terminal) return;
    ticker_ = std::jthread([this, &terminal = streams.err](const std::stop_token& stop) { tick(terminal, stop); });
}

void ProgressBar::show(std::string text) {
    const std::lock_guard lock(mutex_);
    text_ = std::move(text);
}

void ProgressBar::tick(std::ostream& terminal, const std::stop_token& stop) {
    const auto start = Clock::now();
    std::condition_variable_any alarm;
    std::unique_lock lock(mutex_);
    bool shown = false;
    while (!alarm.wait_for(lock, stop, std::chrono::milliseconds(300), [&] { return stop.stop_requested(); })) {
        const auto elapsed = std::chrono::duration_cast<std::chrono::seconds>(Clock::now() - start);
        terminal << fmt::format("{}{} ({} s)", wipe, text_, elapsed.count()) << std::flush;
        shown = true;
    }
    if (shown) terminal << wipe << std::flush;
}

} // namespace searchlight::cli
