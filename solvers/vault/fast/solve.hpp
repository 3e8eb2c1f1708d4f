#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "solvers/engine/limits.hpp"
#include "solvers/vault/maze.hpp"

namespace searchlight::vault {

enum class Goal { shortest, both };

constexpr Goal goal_of(int part) { return part == 1 ? Goal::shortest : Goal::both; }

// What one traversal of the tree of paths found.
struct Traversal {
    std::optional<std::string> shortest; // exact whenever there is one
    std::optional<std::string> longest;  // of those seen; on a tie, the first in the order U, D, L, R
    std::int64_t paths = 0;              // in the levels that were searched, the empty path included
    Stop stop = Stop::none;

    [[nodiscard]] Solution solution(int part) const;
};

Traversal traverse(const Maze& maze, Goal goal, const Limits& limits);

} // namespace searchlight::vault
