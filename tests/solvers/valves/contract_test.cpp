#include "tests/support/contract.hpp"

#include "solvers/valves/algorithms/state.hpp"
#include "solvers/valves/puzzle.hpp"
#include "tests/solvers/valves/reference.hpp"

namespace searchlight::test {
namespace {

Problem small_problem(Random& random) {
    // Now and then a cave just too big for Floyd-Warshall.
    const bool big = random.chance(5);
    const int size = big ? static_cast<int>(valves::most_for_floyd_warshall) + 1 : random.between(1, 9);
    const int flowing = random.between(0, big ? 3 : 5);
    const auto cave = valves::awkward_cave(random, size, flowing, random.chance(20) ? valves::max_rate : 25);
    Problem problem{.text = cave.text(), .part = random.between(1, 2)};
    problem.overrides["minutes"] = random.between(0, 16);
    if (random.chance(30)) problem.overrides["agents"] = random.between(1, 4);
    if (random.chance(30)) problem.overrides["start"] = cave[random.below(cave.size())].name;
    if (random.chance(70)) problem.overrides["beam-width"] = random.between(1, 4);
    return problem;
}

Reference reference() {
    const std::string example(valves::puzzle().info.example);
    return {.published = {{{example, 1}, 1651},
                          {{example, 2}, 1707},
                          {{example, 1, {{"minutes", 1000}}}, 80221},
                          {{example, 2, {{"minutes", 1000}}}, 80601},
                          {{example, 2, {{"agents", 3}}}, 1794},
                          {{example, 2, {{"minutes", 2}}}, 0}},
            .small_problem = small_problem,
            .brute_force = [](const Input& input, const Task& task) -> Answer {
                const auto& cave = input.as<valves::Cave>();
                return valves::brute_force(cave, valves::rules_of(cave, task));
            }};
}

INSTANTIATE_TEST_SUITE_P(Valves, Contract, testing::ValuesIn(subjects(valves::puzzle(), reference())), subject_name);

} // namespace
} // namespace searchlight::test
