// Picks out of a program's output all that could be an answer.
#pragma once

#include <optional>

#include "app/tester/regex.hpp"
#include "app/tester/runner.hpp"
#include "solvers/engine/puzzle.hpp"

namespace searchlight {

// What a value has in common with the same value of another run.
struct ValueKind {
    bool on_errors = false; // on standard error
    int label = 0;          // the part that its line or heading names
    bool direct = false;    // nothing stands between that label and it
    bool bare = false;      // its line has only values
    std::string words;      // the words before it on its line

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

    // Gives the values in the order printed, keeping only the first and last few of each kind. Dots are read as
    // separators of thousands if more of the right answers appear that way.
    [[nodiscard]] std::vector<PrintedValue> find(const ProgramRun& run, const Input& input,
                                                 std::span<const Observation> right) const;
    static constexpr int values_at_each_end = 3;

private:
    [[nodiscard]] std::vector<std::string> lines_of(std::string_view text) const;
    void add_values(const std::vector<std::string>& lines, bool on_errors, bool dotted, std::string_view quote,
                    std::vector<PrintedValue>& found) const;

    Regex value_;
    std::optional<Regex> match_;
};

// The last few lines, without colours or control characters.
std::string last_lines(std::string_view text);

} // namespace searchlight
