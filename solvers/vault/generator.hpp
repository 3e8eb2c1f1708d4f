#pragma once

#include <string>

#include "solvers/engine/puzzle.hpp"

namespace searchlight::vault {

GeneratorInfo generator_info();

// A passcode that has a path through the 4x4 grid.
std::string generate(const GeneratorOptions& options);

} // namespace searchlight::vault
