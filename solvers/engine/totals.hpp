// What it takes an algorithm to run to its end.
#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight {

struct Totals {
    Solution solution;
    std::int64_t steps = 0;
    std::int64_t work = 0;
    std::optional<std::int64_t> work_until_best; // none if it found nothing
    std::size_t largest_frontier = 0;
};

// If a limit stops it, the solution says so, and the totals are those so far.
Totals run_algorithm(const Question& question, const AlgorithmInfo& algorithm, const Limits& limits);

} // namespace searchlight
