// Lines up the values that several runs printed, and measures each column against the right answers.
#pragma once

#include "app/tester/answer_reader.hpp"

namespace searchlight {

// One place in the output, and what each run printed there.
struct Column {
    // How it compares with the right answers to one part.
    struct Fit {
        bool possible = true;      // a number is no path
        bool often_right = false;  // more often than by chance
        bool always_right = false; // on at least one run that printed it
        bool same_size = true;     // always, as a path and its length are
        double distance = 0;       // the median logarithm of the ratio, without its sign
    };

    AnswerPlace place;
    std::vector<const PrintedValue*> values; // by trial; null where it is missing
    std::ptrdiff_t position = 0;             // in the output
    bool in_a_list = false;                  // whose length changes with the input, as a tally's does
    bool changes = false;
    bool always_nothing = false; // as 0 and None are
    bool is_steady = true;       // the same on the same input, which a time is not
    std::array<Fit, 2> fits;

    [[nodiscard]] const Fit& fit(int part) const { return fits[part - 1]; }
    // The largest, which is the easiest to recognise.
    [[nodiscard]] const PrintedValue& sample() const;
};

// In the order printed. The reader says which runs ended well.
std::vector<Column> columns_of(std::span<const TrialPtr> trials, const Trial* again, const AnswerReader& reader);

// Null if the run printed nothing there. A run that did not end well has no end to count from.
const PrintedValue* value_at(const Trial& trial, const ValueKind& kind, std::optional<int> before,
                             std::optional<int> after);

} // namespace searchlight
