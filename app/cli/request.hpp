// The options of every command that takes a file, and the way from them to an input and a task.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/command.hpp"

namespace searchlight::cli {

inline constexpr double default_time_limit = 60;

// Apart from FILE. The puzzles' parameters are among them.
std::vector<Option> common_options(const Puzzles& puzzles);

// What the user asked for; whatever they left out is empty. Each function throws Failure.
class Request {
public:
    // Checks all that can be checked without the file.
    explicit Request(const Call& call);

    std::optional<std::string> file;
    const Puzzle* puzzle = nullptr;
    std::optional<int> part;
    std::string algorithm;
    Parameters overrides;
    std::optional<double> time_limit;
    // They run from the start of the command, for `time_limit` or else the default.
    Limits limits;

    // The file, as messages name it.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::string read() const;
    // Refuses to write over the input.
    void protect_input(const std::string& output) const;
    // Also prints the warnings, and refuses a parameter of another puzzle.
    [[nodiscard]] Loaded load(std::string_view bytes) const;
    // The task of a part, checked against `algorithm` and the input.
    [[nodiscard]] Task task(const Loaded& loaded, int of_part) const;
    // The algorithm that was named, or else the puzzle's default.
    [[nodiscard]] std::string_view algorithm_of(const Puzzle& chosen) const;

    // Ends the command with a diagnostic about the file.
    [[noreturn]] void fail(const Diagnostic& diagnostic) const;
    // Says which limit stopped the command, and gives its exit status.
    [[nodiscard]] Exit conclude(Stop stop) const;

private:
    const Call& call_;
};

// Ends the command if reading or writing `file` failed.
void require(const Result<void>& result, std::string_view file);

// "time" or "memory", as JSON names it.
std::string_view stop_name(Stop stop);

} // namespace searchlight::cli
