// What a program holds each time that it runs one line. The meaning of a variable is learned from its whole column,
// since one match may be chance.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solvers/kit/grid.hpp"
#include "solvers/recording/recording.hpp"

namespace searchlight::recording {

// A variable, or an item or a field within one.
struct Column {
    const Recording* recording = nullptr;
    Name name = 0;
    std::vector<std::uint8_t> path;   // from the variable to the item
    std::string label;                // "x", "state[1]" or "node.cost"
    const CodeLine* origin = nullptr; // the line that assigns the variable
    bool varies = false;

    // A value of no kind, if there is none at that tick.
    [[nodiscard]] const Value& at(Tick tick) const;
    [[nodiscard]] std::optional<std::int64_t> number(Tick tick) const {
        const Value& value = at(tick);
        return value.is_number() ? std::optional(value.number) : std::nullopt;
    }
};

// Two columns that may be the coordinates of a cell, or an offset.
struct ColumnPair {
    Column first;
    Column second;
    char family = 0;      // the same for pairs whose names are alike, such as x, y and dx, dy
    bool swapped = false; // the first is the row

    [[nodiscard]] std::optional<Cell> at(Tick tick) const;
    [[nodiscard]] ColumnPair turned(bool swap) const { return {first, second, family, swap}; }
};

struct Table {
    const CodeLine* line = nullptr;
    std::vector<Tick> rows;   // the ticks at which the line assigns anything
    std::vector<Tick> sample; // a few hundred of them, spread over all
    std::vector<Column> columns;

    // The share of the sample for which something holds.
    template <class Holds>
    [[nodiscard]] double share(const Holds& holds) const {
        return static_cast<double>(std::ranges::count_if(sample, holds)) / static_cast<double>(sample.size());
    }

    // Those of which at least one column varies.
    [[nodiscard]] std::vector<ColumnPair> pairs() const;
};

// A table for each line that assigns anything, in the order of their first rows. Variables that are left over from a
// later line of an earlier round are no columns.
std::vector<Table> tables_of(const Recording& recording);

// At most so many of the ticks. They are spread evenly, but at no fixed stride, which could keep in step with a loop.
std::vector<Tick> sample_of(std::span<const Tick> ticks, std::size_t most = 400);

} // namespace searchlight::recording
