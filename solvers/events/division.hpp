// Which events of a log belong to which part, going by the program's own lines and by what its events claim.
#pragma once

#include "solvers/events/part_claims.hpp"
#include "solvers/events/part_lines.hpp"

namespace searchlight::events {

// By how many events a line from the other stream may come early or late.
inline constexpr std::uint32_t stream_lag = 256;

struct Stretch {
    static constexpr int both_parts = 0;

    std::uint32_t from = 0; // counts events as a PartLine does
    int part = both_parts;

    bool operator==(const Stretch&) const = default;
};

// The first stretch starts the log, and each lasts until the next. There are none in a log that is not divided.
using Division = std::vector<Stretch>;

// As the lines alone suggest, for a log that is still growing.
Division divide_by_lines(const PartLines& lines, int part_asked);

// Of the divisions that the lines allow, the one with the fewest faults. It reads the log once for each, up to the
// first that has none. A log without such lines is divided only if that leaves no fault at all.
Division divide_by_claims(const LogText& text, const PartLines& lines, const CellNotation& notation, PartClaims& claims,
                          const Limits& limits);

} // namespace searchlight::events
