// A whole Puzzle from a space. S derives from Space or from SpaceOf<T>, and is made of an InputPtr and a Task.
#pragma once

#include "solvers/engine/puzzle.hpp"
#include "solvers/space/claims.hpp"
#include "solvers/space/inquiry.hpp"
#include "solvers/space/numbered.hpp"
#include "solvers/space/patterns.hpp"
#include "solvers/space/search.hpp"
#include "solvers/space/testing.hpp"

namespace searchlight::space {

template <class S>
SpacePtr make_space(const InputPtr& input, const Task& task) {
    if constexpr (std::derived_from<S, Space>) {
        return std::make_shared<const S>(input, task);
    } else {
        return std::make_shared<const Numbered<typename S::Value>>(std::make_unique<const S>(input, task));
    }
}

template <class S, Algorithm algorithm>
std::shared_ptr<const Search> search(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return std::make_shared<const SpaceSearch>(make_space<S>(input, task), algorithm);
}

template <class S>
std::vector<Solution> solve(const InputPtr& input, std::span<const Task> tasks, const Limits& limits) {
    std::vector<Solution> solutions;
    for (const Task& task : tasks) {
        const SpacePtr space = make_space<S>(input, task);
        auto [way, stop] = space->best(limits.shared_by(tasks.size() - solutions.size()));
        Solution& solution = solutions.emplace_back(space->solution(std::move(way)));
        solution.stop = stop;
        solution.exact = stop == Stop::none;
    }
    return solutions;
}

template <class S>
std::vector<AlgorithmInfo> every_algorithm() {
    using enum Algorithm;
    return {{"dijkstra", search<S, dijkstra>, "A priority queue by the cost so far"},
            {"a-star", search<S, a_star>, "A priority queue by the cost so far plus an estimate of the rest"},
            {.name = "bfs",
             .make = search<S, bfs>,
             .summary = "A queue, level by level; it finds the fewest moves, whatever they cost",
             .exact = false,
             .is_exact_on = [](const InputPtr& input, const Task& task) { return S(input, task).counts_moves; }},
            {"dfs", search<S, dfs>, "One way at a time, stepping back from each dead end, until one arrives", false},
            {"greedy", search<S, greedy>, "A priority queue by the estimate alone, until a way arrives", false}};
}

// Fills in each job that is not given. It needs `parse`, `generate` and the info, and is called once for each S.
template <class S>
const Puzzle& puzzle_of(Puzzle given, Testing given_testing = {}) {
    static Testing testing = given_testing;
    static Puzzle puzzle = std::move(given);
    const auto fill = [](auto& job, auto usual) {
        if (job == nullptr) job = usual;
    };
    if (puzzle.info.algorithms.empty()) puzzle.info.algorithms = every_algorithm<S>();
    if (puzzle.info.work_unit.empty()) puzzle.info.work_unit = "states expanded";
    if (puzzle.claims == nullptr) puzzle.info.work_help = "The names of the moves of a way";
    fill(puzzle.solve, solve<S>);
    fill(puzzle.places, [](const InputPtr& input, const Task& task) { return S(input, task).places(); });
    fill(puzzle.claims, [](const InputPtr& input, const Task& task, const Limits&) -> std::shared_ptr<const Claims> {
        return std::make_shared<const SpaceClaims>(make_space<S>(input, task));
    });

    fill(puzzle.testing, &testing);
    fill(testing.sample, [](const Sampling& sampling, double scale) { return sample(puzzle, sampling, scale); });
    fill(testing.smaller,
         [](const InputPtr& input, const Sampling& sampling) { return smaller(testing, input, sampling); });
    fill(testing.size,
         [](const InputPtr& input, const Task& task) { return size(make_space<S>(input, task), *input); });
    fill(testing.workings, [](const Observation& failure, const Limits& limits) {
        const auto claims = puzzle.claims(failure.input, failure.task, limits);
        const auto* own = dynamic_cast<const SpaceClaims*>(claims.get());
        return own != nullptr
                   ? workings(*own, failure.given, limits)
                   : workings(SpaceClaims(make_space<S>(failure.input, failure.task)), failure.given, limits);
    });
    fill(testing.fitting_mistakes, [](std::span<const Observation>, const Limits&) { return std::vector<Mistake>(); });
    fill(testing.patterns, []() -> const Patterns& {
        static const WayPatterns patterns(puzzle, make_space<S>, "way");
        return patterns;
    });
    fill(testing.inquire, [](recording::Inquiry& inquiry, const Limits&) {
        inquire(inquiry, SpaceClaims(make_space<S>(inquiry.failure.input, inquiry.failure.task)));
    });
    return puzzle;
}

} // namespace searchlight::space
