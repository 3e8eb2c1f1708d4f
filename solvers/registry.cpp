#include "solvers/registry.hpp"

#include "solvers/racetrack/puzzle.hpp"
#include "solvers/valves/puzzle.hpp"
#include "solvers/vault/puzzle.hpp"

namespace searchlight {

Puzzles all_puzzles() { return {&racetrack::puzzle(), &vault::puzzle(), &valves::puzzle()}; }

} // namespace searchlight
