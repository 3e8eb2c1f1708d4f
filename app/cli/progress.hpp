#pragma once

#include <mutex>
#include <string>
#include <thread>

#include "app/cli/command.hpp"

namespace searchlight::cli {

// A line that says what is going on and for how long. It appears only on a terminal and only if the work is slow, and
// is wiped on destruction. Write nothing else to the terminal meanwhile.
class ProgressBar {
public:
    static constexpr std::string_view wipe = "\r\033[K";

    ProgressBar(const Streams& streams, std::string text);
    // This is cheap enough to call for every frame.
    void show(std::string text);

private:
    void tick(std::ostream& terminal, const std::stop_token& stop);

    std::mutex mutex_;
    std::string text_;
    std::jthread ticker_;
};

} // namespace searchlight::cli
