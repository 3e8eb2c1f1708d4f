#pragma once

#include <sys/types.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>
#include <map>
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
    static constexpr std::size_t kept_at_each_end = 1 << 20; // bytes, of each stream

    // How to start a program that is not trusted to behave. It has no controlling terminal, and whatever it starts is
    // killed with it. It does not outlive the thread that starts it.
    struct Isolation {
        std::filesystem::path input; // a file, so that /dev/stdin can be opened too
        std::filesystem::path folder;
        std::map<std::string, std::string> variables;  // the whole environment
        std::vector<std::filesystem::path> open_files; // to be read, from descriptor 3 on
        // If set, it gets each stream as it comes, 0 for output and 1 for errors, and nothing is captured. Each goes
        // through a pseudo-terminal, since most programs hold back what they print into a pipe.
        std::function<void(int, std::string_view)> on_output;
        // Is given the beginning of each line. A line for which it holds is neither captured nor counted.
        bool (*ignores_line)(std::string_view) = nullptr;
    };

    // The first argument is the program, which is looked up on PATH.
    static Result<Process> start(const std::vector<std::string>& arguments, Input input = Input::none,
                                 const Isolation* isolation = nullptr);

    // Blocks until the program has taken the bytes. If it has died this is an error, never SIGPIPE.
    Result<void> write(std::string_view bytes, const std::stop_token& cancel = {});

    void close_input() { input_.close(); }

    // Sends SIGTERM, which, unlike destruction, lets the program clean up.
    void ask_to_end() const;

    // Never blocks. The exit status once it has ended: as in a shell, 128 plus the signal if it was killed.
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
    [[nodiscard]] std::size_t memory() const;
    [[nodiscard]] pid_t id() const { return child_->id; }

private:
    struct Child {
        pid_t id = 0; // 0 until it has started
        bool isolated = false;
        std::optional<int> status;
        std::optional<Cleanup> cleanup; // dropped once it is reaped, since its id may then be reused
        void end() const;
        ~Child();
    };
    struct Capture {
        Descriptor pipe;
        std::string head;
        std::string tail;
        std::size_t total = 0;
        std::function<void(std::string_view)> on_output;
        bool (*ignores_line)(std::string_view) = nullptr;
        bool at_line_start = true;
        bool ignoring = false;
        void drain();
        void keep(std::string_view bytes);
        [[nodiscard]] std::string text() const;
    };

    Process() = default;

    std::string program_;
    Descriptor input_;
    std::array<Capture, 2> captures_;
    std::unique_ptr<Child> child_;
};

} // namespace searchlight
