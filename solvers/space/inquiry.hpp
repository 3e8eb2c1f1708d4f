#pragma once

#include "solvers/recording/inquiry.hpp"
#include "solvers/space/claims.hpp"

namespace searchlight::space {

// Follows the cheapest way through a program's recording, by its cells and their costs. It needs a map.
void inquire(recording::Inquiry& inquiry, const SpaceClaims& claims);

} // namespace searchlight::space
