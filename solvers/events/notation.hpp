// Finds out how a log writes its cells.
#pragma once

#include "solvers/events/log_text.hpp"
#include "solvers/events/part_claims.hpp"

namespace searchlight::events {

// The notation under which a sample of a few hundred events fits best. The less usual a notation is, the more it has to
// explain, so that none hides a fault by chance. An `order` leaves only the shift to be found.
CellNotation choose_notation(const LogText& text, PartClaims& claims, std::optional<CellOrder> order,
                             const Limits& limits);

} // namespace searchlight::events
