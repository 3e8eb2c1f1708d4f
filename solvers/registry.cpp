#include "solvers/registry.hpp"

#include "solvers/racetrack/puzzle.hpp"
#include "solvers/valves/puzzle.hpp"
#include "solvers/vault/puzzle.hpp"

namespace searchlight {

// A puzzle of one file needs no header.
namespace grid {
const Puzzle& puzzle();
}

Puzzles all_puzzles() { return {&racetrack::puzzle(), &vault::puzzle(), &valves::puzzle(), &grid::puzzle()}; }

} // namespace searchlight
