// Lines up the values that several runs printed, and measures each column against the right answers.
#pragma once

#include "app/tester/answer_reader.hpp"

namespace searchlight {

// One place in the output, and what each run printed there.
struct Column {
    // How the column compares with the right answers to one part.
    struct Fit {
        bool possible = true;      // false if it holds numbers where the answer is a path
        bool often_right = false;  // it is right more often than chance would explain
        bool always_right = false; // it is right in every run that printed it
        bool same_size = true;     // it always has the answer's size, as a path's length does
        double distance = 0;       // the median logarithm of the ratio, without its sign
    };

    AnswerPlace place;
    std::vector<const PrintedValue*> values; // by trial; null where it is missing
    std::ptrdiff_t position = 0;             // in the output
    bool in_a_list = false;                  // it is part of a list whose length changes with the input
    bool changes = false;
    bool always_nothing = false; // every value is 0, -1 or none
    bool is_steady = true;       // it is the same on the same input, which a timing is not
    std::array<Fit, 2> fits;

    [[nodiscard]] const Fit& fit(int part) const { return fits[part - 1]; }
    // The largest value, which is the easiest for the user to recognise.
    [[nodiscard]] const PrintedValue& sample() const;
};

// Gives the columns in the order printed. The reader says which runs ended well.
std::vector<Column> columns_of(std::span<const TrialPtr> trials, const Trial* again, const AnswerReader& reader);

// Null if the run printed nothing there. A run that did not end well has no end to count from.
const PrintedValue* value_at(const Trial& trial, const ValueKind& kind, std::optional<int> before,
                             std::optional<int> after);

} // namespace searchlight
