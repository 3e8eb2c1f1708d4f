#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight::knight {

// The manual's example, docs/examples/knight.cpp.
const Puzzle& puzzle();

} // namespace searchlight::knight
