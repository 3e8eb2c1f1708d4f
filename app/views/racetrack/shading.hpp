// What workers derive from the open map for the view to draw. All of it is immutable once made.
#pragma once

#include "app/views/common/cell_bytes.hpp"
#include "solvers/racetrack/fast/cheat_table.hpp"

namespace searchlight::racetrack {

using ui::CellBytesPtr;

struct ShadedMap {
    std::shared_ptr<const MeasuredMap> shared;
    const MeasuredMap& measured = *shared;
    int farthest_from_start = 0;
    int farthest_to_end = 0;
    CellBytesPtr from_start;
    CellBytesPtr to_end;
};
using ShadedMapPtr = std::shared_ptr<const ShadedMap>;

// A table of cheats, with its histogram in bins that are wide enough to draw.
struct SavingsHistogram {
    ShadedMapPtr shaded;
    CheatTable table;
    int bin_width = 0; // bin i holds the savings above i * bin_width, up to (i + 1) * bin_width
    std::vector<std::int64_t> bins;
    CellBytesPtr heat; // null for a scan that is under way
};
using SavingsHistogramPtr = std::shared_ptr<const SavingsHistogram>;

// The cheats that the map draws as jumps: all of a table's or, if those are too many, a subset.
struct Jumps {
    SavingsHistogramPtr savings;
    bool by_area = false;      // the subset has the best from each area, not the best of all
    std::vector<Cheat> cheats; // the best last, so that it lies on top

    [[nodiscard]] bool all() const { return std::ssize(cheats) == savings->table.count; }
};

// A cheat with its routes.
struct Highlight {
    ShadedMapPtr shaded;
    Cheat cheat;
    std::vector<Cell> honest;  // where the honest car is at each picosecond
    std::vector<Cell> cheater; // where the cheater is
    CellBytesPtr route;
};
using HighlightPtr = std::shared_ptr<const Highlight>;

// The first three give null if they are stopped.
ShadedMapPtr shade_map(const MapPtr& map, const Limits& limits);
SavingsHistogramPtr count_savings(const ShadedMapPtr& shaded, const CheatFilter& filter, int bin_width,
                                  const std::stop_token& stop);
std::shared_ptr<const Jumps> choose_jumps(const SavingsHistogramPtr& savings, bool by_area,
                                          const std::stop_token& stop);
HighlightPtr make_highlight(const ShadedMapPtr& shaded, const Cheat& cheat);

} // namespace searchlight::racetrack
