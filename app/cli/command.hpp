// What a command is, and what it is given. A command describes its options in a table and reads them by name.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "app/io/forced_exit.hpp"
#include "solvers/engine/puzzle.hpp"

namespace searchlight::cli {

enum class Exit { done = 0, failed = 1, usage = 2, limit = 3, fault_found = 4 };

// Ends a command. The message goes to standard error.
struct Failure : std::runtime_error {
    Failure(Exit status, const std::string& message) : std::runtime_error(message), exit(status) {}
    Exit exit;
};

[[noreturn]] void bad_usage(const std::string& cause);

struct Streams {
    std::ostream& out;
    std::ostream& err;
    bool terminal = false; // `err` is one
};

struct Option {
    std::string name;  // "json" for --json; in capitals, "FILE", it is positional
    std::string value; // how the help names its value: "N"; empty for a flag
    std::string help;
    bool required = false;
    char letter = 0; // 'o' for -o
};

constexpr bool is_positional(std::string_view name) { return name[0] >= 'A' && name[0] <= 'Z'; }

// One use of a command. It holds only the options that the user gave; a value out of range is bad usage.
struct Call {
    const Puzzles& puzzles;
    Streams streams;
    ForcedExit* forced_exit = nullptr; // null when the command is not the whole program
    std::map<std::string, std::vector<std::string>, std::less<>> given;
    std::vector<std::string> program; // the user's own, and its arguments: what follows `--`

    [[nodiscard]] bool has(std::string_view name) const { return given.contains(name); }
    // These give an option's value: the last one, if it was given several times.
    [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
    [[nodiscard]] std::optional<std::int64_t> number(std::string_view name, std::int64_t lowest,
                                                     std::int64_t highest) const;
    // Seconds are above zero, and may have a fraction.
    [[nodiscard]] std::optional<double> seconds(std::string_view name, double highest) const;
    [[nodiscard]] std::optional<std::string> choice(std::string_view name,
                                                    const std::vector<std::string_view>& choices) const;
    // Null if the option was not given.
    [[nodiscard]] const Puzzle* puzzle(std::string_view name) const;

    // An option that would do nothing is bad usage. `when` ends the message, as in "with --bare".
    void forbid(std::initializer_list<std::string_view> names, std::string_view when) const;

    // Writes a line on standard error: "searchlight: text".
    void note(std::string_view text) const;
};

// Whether a command takes FILE, and with it the options of app/cli/request.hpp.
enum class TakesFile { no, optional, required };

struct Command {
    std::string name; // empty for the one that runs when none is named
    std::string summary;
    TakesFile file = TakesFile::no;
    std::vector<Option> options;
    std::function<Exit(const Call&)> run;
    bool takes_program = false;
};

} // namespace searchlight::cli
