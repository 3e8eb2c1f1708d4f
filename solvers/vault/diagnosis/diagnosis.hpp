#pragma once

#include <algorithm>
#include <string>

#include "solvers/vault/fast/solve.hpp"
#include "solvers/vault/puzzle.hpp"

namespace searchlight::vault {

// The moves on a line, in either letter case and with any spaces, commas or arrows between them.
Result<std::string> read_moves(const Line& line);

// Limits for a search that may well be endless: a few megabytes are enough for any that is not.
inline Limits with_little_memory(Limits limits) {
    limits.memory = std::min<std::size_t>(limits.memory, 32 << 20);
    return limits;
}

// Where a replayed path ends, and why. The moves to the vault are secret if they may be the answer to part 2.
Witness witness_of(const Maze& maze, const std::string& path, const Walk& walk, const Limits& limits);

// The verdict on a path for a part.
Review review_moves(const Maze& maze, int part, const std::string& path, const Traversal& right, const Limits& limits);

} // namespace searchlight::vault
