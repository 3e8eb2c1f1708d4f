#pragma once

#include "solvers/valves/cave.hpp"

namespace searchlight::valves {

// A cave of `options.size` valves. About a quarter are junctions, of which at most 15 have flow in the style
// "official", and at most 64 in the style "large".
Cave generate_cave(const GeneratorOptions& options);

// "AA", "AB", ... for 0, 1, ...; after "ZZ" comes "AAA".
std::string nth_name(int number);

} // namespace searchlight::valves
