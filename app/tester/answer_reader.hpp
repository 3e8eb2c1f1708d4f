// Learns from a few runs where in its output a program prints each answer. Of the values that change with the input, it
// takes the one that is often right, or is labelled with the part. One that is always wrong and has no label is taken
// only on other evidence, since taking a count of states for an answer would accuse a right program.
#pragma once

#include "app/tester/trial.hpp"

namespace searchlight {

// A value's place among those of its kind. The place from the start holds even if the program dies halfway.
struct AnswerPlace {
    ValueKind kind;
    std::optional<int> before;
    std::optional<int> after;

    [[nodiscard]] const PrintedValue* in(const Trial& trial, int usual_status) const;
};

struct AnswerReader {
    std::array<std::optional<AnswerPlace>, 2> places; // by part
    int usual_status = 0;
    std::array<bool, 2> was_right{}; // by part: more often than by chance
    // By part, if it is not known: a line that names the part, and ends in the same value whatever the input.
    std::array<std::string, 2> constant_lines;
    bool output_varies = false;

    // `part` is 0 for both. With `trusting`, the user has pointed at the answers, so any value will do.
    static AnswerReader learn(std::span<const TrialPtr> trials, const Testing& testing, int part, bool trusting,
                              const Limits& limits);

    [[nodiscard]] bool was_ever_right() const { return was_right[0] || was_right[1]; }
    [[nodiscard]] bool knows(int part) const { return places[part - 1].has_value(); }
    [[nodiscard]] bool knows_any() const { return knows(1) || knows(2); }
    // Null if the run did not print it.
    [[nodiscard]] const PrintedValue* read(const Trial& trial, int part) const {
        return knows(part) ? places[part - 1]->in(trial, usual_status) : nullptr;
    }
};

} // namespace searchlight
