// Picks out of a program's output all that could be an answer.
#pragma once

#include <optional>

#include "app/tester/pattern.hpp"
#include "app/tester/runner.hpp"
#include "solvers/engine/puzzle.hpp"

namespace searchlight {

// What a value has in common with the same value of another run.
struct ValueKind {
    bool on_errors = false; // on standard error
    bool split = false;     // a comma between digits is taken to part two numbers, not thousands
    int label = 0;          // the part that its line or heading names
    std::string words;      // those before it on its line

    auto operator<=>(const ValueKind&) const = default;
};

struct PrintedValue {
    Answer value;
    ValueKind kind;
    // How many of its kind come before and after it.
    int before = 0;
    int after = 0;
    std::string line;
};

class ValueFinder {
public:
    // With a `match`, only what that regular expression or its groups capture is looked at.
    static Result<ValueFinder> create(const Testing& testing, const std::string& match);

    // In the order printed. Of a kind, only the first and last few are kept.
    [[nodiscard]] std::vector<PrintedValue> find(const ProgramRun& run, const Input& input) const;

private:
    [[nodiscard]] std::vector<std::string> lines_of(std::string_view text) const;
    void add_values(std::string_view text, const ValueKind& common, std::string_view quote,
                    std::vector<PrintedValue>& found) const;

    Pattern value_;
    std::optional<Pattern> match_;
};

// The last few lines, without colours or control characters.
std::string last_lines(std::string_view text);

} // namespace searchlight
