// Which events of a log belong to which part, going by the program's own lines and by what its events claim.
#pragma once

#include "solvers/events/part_claims.hpp"
#include "solvers/events/part_lines.hpp"

namespace searchlight::events {

// Standard output and standard error arrive out of step, so a `Part 1` line may be this many events early or late.
inline constexpr std::uint32_t stream_lag = 256;

struct Stretch {
    static constexpr int both_parts = 0;

    std::uint32_t from = 0; // its first event, counting unreadable ones too
    int part = both_parts;

    bool operator==(const Stretch&) const = default;
};

// The first stretch starts the log, and each lasts until the next. A log that is not divided has no stretches.
using Division = std::vector<Stretch>;

// The division that the program's own lines suggest. It serves for a log that is still growing.
Division divide_by_lines(const PartLines& lines, int part_asked);

// Tries each division that the lines allow, and gives the one with the fewest faults. Each try reads the log once. A
// log without such lines is divided only if that leaves no fault at all.
Division divide_by_claims(const LogText& text, const PartLines& lines, const CellNotation& notation, PartClaims& claims,
                          const Limits& limits);

} // namespace searchlight::events
