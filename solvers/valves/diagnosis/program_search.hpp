// Finds, in a recording, the line at which a program takes up the states of its search, and what its variables mean.
#pragma once

#include <optional>
#include <vector>

#include "solvers/kit/shortest_ways.hpp"
#include "solvers/recording/table.hpp"
#include "solvers/valves/plan.hpp"

namespace searchlight::valves {

// How a program writes a valve: by its name if this is empty, and otherwise as an index into it.
using Numbering = std::vector<Place>;

// The valve that a value is, or whose object it is.
Place valve_in(const recording::Value& value, const Cave& cave, const Numbering& numbering);

// A moment of a plan, as a program may hold it.
struct Progress {
    std::vector<Visit> opened;
    int minute = 0;
};

// A column that follows from the openings so far, such as the pressure or the set of open valves.
struct HistoryColumn {
    enum class Kind : std::uint8_t { total, released, flow, open, shut };

    const recording::Column* column = nullptr;
    Kind kind = Kind::total;
    Numbering bits;    // of a set that is a number
    bool lags = false; // it leaves out the opening at which the agent stands
};

struct ProgramSearch {
    const Cave* cave = nullptr;
    Rules rules;
    const recording::Table* table = nullptr;
    std::vector<recording::Tick> rows; // those of the part
    Numbering numbering;
    std::vector<const recording::Column*> places;
    std::vector<const recording::Column*> clocks;
    int first_clock = 0;
    int direction = 1;         // -1 if the clock counts down
    bool by_minute = false;    // it has a state for each minute, rather than for each opening
    bool has_arrivals = false; // it has a state on arrival at a valve, and another once that is open
    int early = 0;             // 1 if it has a valve on arrival, a minute before that is open
    std::vector<HistoryColumn> history;

    [[nodiscard]] Place place(recording::Tick row, std::size_t column = 0) const {
        return valve_in(places[column]->at(row), *cave, numbering);
    }
    [[nodiscard]] int minute(recording::Tick row, std::size_t column = 0) const {
        return direction * (static_cast<int>(clocks[column]->number(row).value_or(-1000)) - first_clock);
    }
    [[nodiscard]] bool agrees(recording::Tick row, const HistoryColumn& column, const Progress& progress) const;
    // The rows that have an agent at one of the valves in that minute, after those openings.
    [[nodiscard]] std::vector<recording::Tick> rows_at(std::span<const Place> valves, const Progress& progress) const;
};

std::optional<ProgramSearch> search_in(const std::vector<recording::Table>& tables, const Cave& cave, const Task& task,
                                       const Limits& limits);

} // namespace searchlight::valves
