// The part of running another program that each system does in its own way. Process is what callers use.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/text/diagnostic.hpp"

namespace searchlight {

bool on_path(std::string_view program);
// Whether the program is a shell that reads all its arguments together, as one script.
bool joins_its_arguments(std::string_view program);
// "Segmentation fault"; null unless the status says that the program crashed or was killed.
const char* crash_name(int status);

// How to start a program that is not trusted to behave. It has no controlling terminal, and whatever it starts is
// killed with it. It does not outlive the thread that starts it.
struct Isolation {
    std::filesystem::path input; // a file, so that /dev/stdin can be opened too
    std::filesystem::path folder;
    std::map<std::string, std::string> variables;  // the whole environment
    std::vector<std::filesystem::path> open_files; // to be read, from descriptor 3 on
    // If set, it gets each stream as it comes, 0 for output and 1 for errors, and nothing is captured. Each goes
    // through a pseudo-terminal if the system has them, since most programs hold back what they print into a pipe.
    std::function<void(int, std::string_view)> on_output;
    // Is given the beginning of each line. A line for which it holds is neither captured nor counted.
    bool (*ignores_line)(std::string_view) = nullptr;
};

// A program that has been started. Only `await_activity` and the destructor, which ends the program, ever wait.
class Child {
public:
    // A refusal gives only the cause.
    static Result<std::unique_ptr<Child>> start(const std::vector<std::string>& arguments, bool has_input_pipe,
                                                const Isolation* isolation);
    virtual ~Child() = default;

    // Some of what has come on the stream, 0 for output and 1 for errors. It is valid until the next call.
    virtual std::string_view read(int stream) = 0;
    // How many of the bytes were taken; the rest must be offered again. Empty if the program has closed its input.
    virtual std::optional<std::size_t> write(std::string_view bytes) = 0;
    virtual void close_input() = 0;
    virtual void await_activity() = 0;

    virtual std::optional<int> status() = 0;
    virtual void ask_to_end() = 0;
    [[nodiscard]] virtual std::size_t memory() const = 0;
    [[nodiscard]] virtual int id() const = 0;
};

} // namespace searchlight
