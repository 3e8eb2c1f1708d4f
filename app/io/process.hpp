#pragma once

#include <sys/types.h>

#include <array>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "app/io/descriptor.hpp"
#include "app/io/forced_exit.hpp"
#include "solvers/text/diagnostic.hpp"

namespace searchlight {

bool on_path(std::string_view program);

// Another program, started without a shell, so its arguments are never interpreted. What it prints is captured. It is
// killed and reaped on destruction, and gets SIGTERM at a forced exit.
class Process {
public:
    enum class Input { none, pipe };

    // The first argument is the program, which is looked up on PATH.
    static Result<Process> start(const std::vector<std::string>& arguments, Input input = Input::none);

    // Blocks until the program has taken the bytes. If it has died this is an error, never SIGPIPE.
    Result<void> write(std::string_view bytes, const std::stop_token& cancel = {});

    void close_input() { input_.close(); }

    // Never blocks. The exit status once it has ended: as in a shell, 128 plus the signal if it was killed.
    std::optional<int> poll();
    // Closes its input and blocks until it ends; empty if cancelled first.
    std::optional<int> wait(const std::stop_token& cancel = {});

    // What has been collected by the calls above, up to a mebibyte of each.
    [[nodiscard]] const std::string& output() const { return captures_[0].text; }
    [[nodiscard]] const std::string& errors() const { return captures_[1].text; }
    [[nodiscard]] pid_t id() const { return child_->id; }

private:
    struct Child {
        pid_t id = 0; // until it has started
        std::optional<int> status;
        std::optional<Cleanup> cleanup; // until it is reaped, and its id may be another's
        ~Child();
    };
    struct Capture {
        Descriptor pipe;
        std::string text;
        void drain();
    };

    Process() = default;
    void await_activity();

    std::string program_;
    Descriptor input_;
    std::array<Capture, 2> captures_;
    std::unique_ptr<Child> child_;
};

} // namespace searchlight
