// Finds out how a log writes its cells.
#pragma once

#include "solvers/events/log_text.hpp"
#include "solvers/events/part_claims.hpp"

namespace searchlight::events {

// Gives the notation under which a sample of a few hundred events fits best. An unusual notation has to fit much better
// than a usual one, so that it hides no fault by chance. If `order` is given, only the shift is chosen.
CellNotation choose_notation(const LogText& text, PartClaims& claims, std::optional<CellOrder> order,
                             const Limits& limits);

} // namespace searchlight::events
