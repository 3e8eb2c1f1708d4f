// Tells which of the values that a program prints are its answers, from its first runs. docs/own-solver/testing.md has
// the rule.
#pragma once

#include "app/tester/tester.hpp"
#include "app/tester/trial.hpp"

namespace searchlight {

// A value's place among those of its kind, from the start, from the end, or both.
struct AnswerPlace {
    ValueKind kind;
    std::optional<int> before;
    std::optional<int> after;
};

struct AnswerReader {
    std::array<std::optional<AnswerPlace>, 2> places; // by part
    std::optional<AnswerQuestion> question;           // set if the user has to say which value is an answer
    // For a part whose answer was not found: a line that names the part, but holds the same value whatever the input.
    std::array<std::string, 2> constant_lines;
    // A status that every generated input ends with, and that is no crash.
    int usual_status = 0;
    bool asserts_own_answer = false; // that status comes from asserting the user's own answer

    // `again` is another run on the first trial's input, or null.
    static AnswerReader learn(std::span<const TrialPtr> trials, const Trial* again, const TestSetup& setup,
                              const Limits& limits);

    [[nodiscard]] bool knows(int part) const { return places[part - 1].has_value(); }
    [[nodiscard]] bool knows_any() const { return knows(1) || knows(2); }
    [[nodiscard]] bool ended_well(const Trial& trial) const {
        return trial.exited() &&
               (trial.run.status == 0 || (trial.run.status == usual_status && !(asserts_own_answer && trial.is_own)));
    }
    // The run's answer to a part. Null if the run did not print it.
    [[nodiscard]] const PrintedValue* read(const Trial& trial, int part) const;
};

} // namespace searchlight
