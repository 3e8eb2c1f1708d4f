#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "app/io/child.hpp"

namespace searchlight {

// Another program, started without a shell, so its arguments are never interpreted. What it prints is captured. It is
// killed and reaped on destruction, and is asked to end at a forced exit.
class Process {
public:
    enum class Input { none, pipe };
    static constexpr std::size_t kept_at_each_end = 1 << 20; // bytes, of each stream

    // The first argument is the program, which is looked up on PATH.
    static Result<Process> start(const std::vector<std::string>& arguments, Input input = Input::none,
                                 const Isolation* isolation = nullptr);

    // Blocks until the program has taken the bytes. If it has died this is an error, never SIGPIPE.
    Result<void> write(std::string_view bytes, const std::stop_token& cancel = {});

    void close_input() { child_->close_input(); }

    // Unlike destruction, this lets the program clean up.
    void ask_to_end() const { child_->ask_to_end(); }

    // Never blocks. The exit status once it has ended, as a shell gives it.
    std::optional<int> poll();
    // Closes its input and blocks until it ends; empty if cancelled first.
    std::optional<int> wait(const std::stop_token& cancel = {});

    // Waits a few milliseconds at most, for output or room for input.
    void await_activity();

    // What has been collected by the calls above. Of a long text only both ends are kept, with a line that says so.
    [[nodiscard]] std::string output() const { return captures_[0].text(); }
    [[nodiscard]] std::string errors() const { return captures_[1].text(); }
    [[nodiscard]] std::size_t bytes_printed() const { return captures_[0].total + captures_[1].total; }
    [[nodiscard]] bool was_cut() const {
        return std::max(captures_[0].total, captures_[1].total) > 2 * kept_at_each_end;
    }
    // The bytes that an isolated program holds, with all that it has started.
    [[nodiscard]] std::size_t memory() const { return child_->memory(); }
    [[nodiscard]] int id() const { return child_->id(); }

private:
    struct Capture {
        std::string head;
        std::string tail;
        std::size_t total = 0;
        std::function<void(std::string_view)> on_output;
        bool (*ignores_line)(std::string_view) = nullptr;
        bool at_line_start = true;
        bool ignoring = false;
        void keep(std::string_view bytes);
        [[nodiscard]] std::string text() const;
    };

    Process() = default;
    void drain();

    std::string program_;
    std::array<Capture, 2> captures_;
    std::unique_ptr<Child> child_;
};

} // namespace searchlight
