// The fast solver. A single corridor, as in the official inputs, is walked once and its cheats are counted without
// being tried (corridor.cpp). Any other map is flooded from both ends and swept with vectors (sweep.cpp).
#include "solvers/racetrack/fast/solve.hpp"
#include "solvers/racetrack/puzzle.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "solvers/kit/threads.hpp"
#include "solvers/racetrack/fast/best_cheat.hpp"
#include "solvers/racetrack/fast/corridor.hpp"
#include "solvers/racetrack/fast/sweep.hpp"

namespace searchlight::racetrack {
namespace {

std::optional<std::vector<Solution>> solve_corridor(const Map& map, std::span<const Rules> questions,
                                                    const Limits& limits) {
    if (!std::ranges::all_of(questions, Corridor::suits)) return std::nullopt;
    const auto corridor = Corridor::trace(map, std::ranges::max(questions, {}, &Rules::length).length);
    if (!corridor) return std::nullopt;
    const int honest = corridor->path.size - 1;
    const BestCheatFinder finder(corridor->path);
    std::vector<Solution> solutions;
    for (const Rules& rules : questions) {
        const auto count = corridor->count(rules, limits);
        Tally tally{.count = count.value_or(0)};
        const bool whole = count && finder.find(rules, limits, tally);
        solutions.push_back(whole ? solution(honest, tally) : stopped_solution(honest, tally));
    }
    return solutions;
}

Solution solve_by_sweep(const Sweep& sweep, const Rules& rules, const Limits& limits) {
    std::atomic<int> next_tile = 0;
    std::mutex merging;
    Tally tally;
    bool stopped = false;
    run_on_threads(std::ssize(sweep.measured.map->track) * diamond_area(rules.length), limits, [&] {
        LimitPoller poller(limits);
        Tally own;
        bool in_time = true;
        for (int tile = next_tile++; in_time && tile < std::ssize(sweep.nearest); tile = next_tile++) {
            in_time = sweep.count_tile(tile, rules, poller, own);
        }
        const std::scoped_lock lock(merging);
        tally.count += own.count;
        if (own.best) tally.consider(*own.best);
        stopped = stopped || !in_time;
    });
    if (tally.best) tally.best = sweep.measured.tally_from(tally.best->from, {rules.length, tally.best->saving}).best;
    return stopped ? stopped_solution(sweep.measured.honest, tally) : solution(sweep.measured.honest, tally);
}

} // namespace

std::vector<Solution> solve(const MapPtr& map, std::span<const Rules> questions, const Limits& limits) {
    if (questions.empty()) return {};
    if (auto solutions = solve_corridor(*map, questions, limits)) return std::move(*solutions);

    const auto measured = MeasuredMap::measure(map, limits);
    if (!measured) return std::vector(questions.size(), stopped_solution(std::nullopt, {}));
    if (!measured->has_route()) return std::vector(questions.size(), solution(std::nullopt, {}));
    const Sweep sweep(*measured, limits);
    std::vector<Solution> solutions;
    for (const Rules& rules : questions) solutions.push_back(solve_by_sweep(sweep, rules, limits));
    return solutions;
}

std::vector<Solution> solve(const InputPtr& input, std::span<const Task> tasks, const Limits& limits) {
    std::vector<Rules> questions(tasks.size());
    std::ranges::transform(tasks, questions.begin(), Rules::of);
    return solve(as_map(input), questions, limits);
}

} // namespace searchlight::racetrack
