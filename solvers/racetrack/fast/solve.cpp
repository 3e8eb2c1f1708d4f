#include "solvers/racetrack/fast/solve.hpp"
#include "solvers/racetrack/puzzle.hpp"

#include <algorithm>

namespace searchlight::racetrack {

std::vector<Solution> solve(const MapPtr& map, std::span<const Rules> questions, const Limits& limits) {
    if (auto solutions = solve_corridor(*map, questions, limits)) return std::move(*solutions);

    const auto measured = MeasuredMap::measure(map, limits);
    if (!measured) return std::vector(questions.size(), Solution{.exact = false, .stop = Stop::time});
    if (!measured->has_route()) return std::vector(questions.size(), solution(std::nullopt, {}));
    return solve_by_sweep(*measured, questions, limits);
}

std::vector<Solution> solve(const InputPtr& input, std::span<const Task> tasks, const Limits& limits) {
    std::vector<Rules> questions(tasks.size());
    std::ranges::transform(tasks, questions.begin(), Rules::of);
    return solve(as_map(input), questions, limits);
}

} // namespace searchlight::racetrack
