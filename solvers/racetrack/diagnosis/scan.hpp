// Finds, in a recording, the loops in which a program tries its pairs of cells.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "solvers/racetrack/measured_map.hpp"
#include "solvers/recording/table.hpp"

namespace searchlight::racetrack {

using CellPair = std::pair<Cell, Cell>;

// One sweep of a line over the pairs. A line that serves both parts has one for each.
struct Scan {
    const recording::Table* table = nullptr;
    std::vector<recording::Tick> rows;
    std::vector<CellPair> pairs; // by row; the first cell is that of the outer loop
    int longest = 0;             // of the pairs
    recording::Column start;     // a column of the first cell, and one of the second
    recording::Column end;
    bool swapped = false; // its cells are written with the row first
};

// Those of the task's part, in the order in which they begin.
std::vector<Scan> scans_in(const recording::Recording& recording, const std::vector<recording::Table>& tables,
                           const MeasuredMap& measured, const Task& task);

} // namespace searchlight::racetrack
