// Checks a path that the user found.
#pragma once

#include <string>
#include <vector>

#include "solvers/vault/fast/solve.hpp"

namespace searchlight::vault {

// The moves on a line, in either letter case and with any spaces, commas or arrows between them.
Result<std::string> read_moves(const Line& line);

// The verdict on a path for a part, which gives neither the right path nor its length away.
Review assess(const Maze& maze, int part, const std::string& path, const Traversal& right);

Result<Review> review_path(const Maze& maze, int part, const Text& work, const Limits& limits);

} // namespace searchlight::vault
