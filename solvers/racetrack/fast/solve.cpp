#include "solvers/racetrack/fast/solve.hpp"
#include "solvers/racetrack/puzzle.hpp"

#include <algorithm>

#include "solvers/racetrack/fast/corridor.hpp"

namespace searchlight::racetrack {

std::optional<std::vector<Solution>> solve_corridor(const Map& map, std::span<const Rules> questions,
                                                    const Limits& limits) {
    int reach = 0;
    for (const Rules& rules : questions) {
        if (rules.minimum + 2 * rules.length > 256) return std::nullopt;
        reach = std::max(reach, rules.length);
    }
    const auto corridor = trace_corridor(map, reach);
    if (!corridor) return std::nullopt;
    std::vector<Solution> solutions;
    for (const Rules& rules : questions) {
        const auto count = count_cheats(*corridor, rules, limits);
        Tally tally{.count = count.value_or(0)};
        const bool whole = count && corridor->path.find_best(rules, limits, tally);
        solutions.push_back(solution(corridor->path.size - 1, tally, whole));
    }
    return solutions;
}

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
