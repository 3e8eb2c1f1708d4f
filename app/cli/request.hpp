// The options of every command that takes a file, and the way from them to an input and a task.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/command.hpp"

namespace searchlight::cli {

// These are all but FILE. The puzzles' parameters are among them.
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
    SearchBudget budget;
    // These are the budget, counted from the start of the command.
    Limits limits;

    // Ends the program soon after the time limit, even if the command is busy or blocked then.
    void enforce_time_limit() const;
    // The file, as messages name it.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::string read() const;
    // Refuses to write over the file, also when it is standard input, or over another that the command reads.
    void protect_input(const std::string& output, const std::filesystem::path& referred = {}) const;
    // Parses the input, prints its warnings, and refuses a parameter of another puzzle.
    [[nodiscard]] Loaded load(std::string_view bytes, bool beside_events = false) const;
    // The task of a part, checked against `algorithm` and the input.
    [[nodiscard]] Task task(const Loaded& loaded, int of_part) const;

    // Events need no FILE. Without one, this refuses the options that are about it.
    void forbid_options_without_file() const;
    // Refuses a parameter that only an algorithm other than these would read.
    void forbid_unread_parameters(const Puzzle& of_puzzle, std::initializer_list<std::string_view> algorithms) const;

    // Ends the command with a diagnostic about the file.
    [[noreturn]] void fail(const Diagnostic& diagnostic) const;
    // Says which limit stopped the command, and gives its exit status.
    [[nodiscard]] Exit report_stop(Stop stop) const;

private:
    [[nodiscard]] std::string limit_message(Stop stop) const;

    const Call& call_;
};

// Ends the command if reading or writing `file` failed.
void require(const Result<void>& result, std::string_view file);

} // namespace searchlight::cli
