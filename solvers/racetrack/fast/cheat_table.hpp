// The cheats of a map as a histogram, a heat map and a table. The cheats themselves are never all stored: a
// page of the table is found by going through them again.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "solvers/racetrack/measured_map.hpp"

namespace searchlight::racetrack {

struct CheatFilter {
    int length = 2;
    int lowest = 1; // the range of savings, with both ends included
    int highest = max_saving;
    // The last pair that a scan has tried. Pairs that come later in reading order are left out.
    std::optional<std::pair<Cell, Cell>> until;

    bool operator==(const CheatFilter&) const = default;
    // Whether they differ at most in how far the scan has come.
    [[nodiscard]] bool same_cheats(const CheatFilter& other) const {
        return length == other.length && lowest == other.lowest && highest == other.highest;
    }
};

struct CheatTable {
    CheatFilter filter;
    std::vector<std::int64_t> histogram; // by saving, from 0 to the greatest, whatever the filter's range
    std::int64_t count = 0;              // of the cheats within the range
    std::vector<std::uint32_t> heat;     // by place: how many of those start there
    std::uint32_t hottest = 0;

    // Each of these functions gives nothing if the limits expire first.
    static std::optional<CheatTable> build(const MeasuredMap& measured, const CheatFilter& filter,
                                           const Limits& limits = {});
    // Some rows of the table, which lists the cheats within the range in the order of Cheat::beats.
    [[nodiscard]] std::optional<std::vector<Cheat>> page(const MeasuredMap& measured, std::int64_t first, int rows,
                                                         const Limits& limits = {}) const;
    // Cuts the map into about so many squares, and gives the best cheat that starts in each, in the same order.
    [[nodiscard]] std::optional<std::vector<Cheat>> best_of_each_area(const MeasuredMap& measured, int areas,
                                                                      const Limits& limits = {}) const;
    // The row of a cheat. It is none also if the table does not have the cheat.
    [[nodiscard]] std::optional<std::int64_t> row_of(const MeasuredMap& measured, const Cheat& cheat,
                                                     const Limits& limits = {}) const;

    [[nodiscard]] int greatest_saving() const { return static_cast<int>(histogram.size()) - 1; }
};

} // namespace searchlight::racetrack
