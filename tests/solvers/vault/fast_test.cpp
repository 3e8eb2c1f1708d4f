#include "solvers/vault/fast/solve.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "solvers/vault/evidence.hpp"
#include "solvers/vault/passcode.hpp"
#include "solvers/vault/puzzle.hpp"
#include "tests/solvers/vault/reference.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::vault {
namespace {

// Holds the fast solver against the reference, on each vector target that this machine has.
void expect_same_on_every_target(const Maze& maze, const reference::Tree& tree) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(testing::Message() << hwy::TargetName(target) << ' ' << maze.passcode << ' ' << maze.grid.width
                                        << 'x' << maze.grid.height);
        hwy::SetSupportedTargetsForTest(target);
        const Traversal found = traverse(maze, Goal::both, {});
        EXPECT_EQ(found.shortest, tree.shortest);
        EXPECT_EQ(found.longest, tree.longest);
        EXPECT_EQ(found.paths, tree.paths);
        EXPECT_EQ(found.stop, Stop::none);
        EXPECT_EQ(traverse(maze, Goal::shortest, {}).shortest, tree.shortest);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(VaultFast, MatchesOpenSslOnThePublishedTrees) {
    for (const char* passcode : {"hijkl", "ihgpwlah", "kglvqrro", "ulqzkmiv"}) {
        expect_same_on_every_target({.passcode = passcode}, *reference::explore(passcode, 4, 4));
    }
}

TEST(VaultFast, MatchesOpenSslAcrossBlockEdges) {
    Random random(1);
    for (const int length : {1, 2, 3, 4, 54, 55, 56, 57, 63, 64, 65, 119, 120, 127, 128, 1023, 1024}) {
        for (int found = 0; found < 2;) {
            // Wide enough for several batches, and deep enough to cross a block's end.
            const Maze maze{.passcode = reference::random_word(random, length), .grid = {4, length < 3 ? 2 : 4}};
            const std::int64_t paths = traverse(maze, Goal::both, {}).paths;
            if (paths < (length < 3 ? 3 : 2'000) || paths > 6'000) continue;
            expect_same_on_every_target(maze, *reference::explore(maze.passcode, 4, maze.grid.height));
            ++found;
        }
    }
}

TEST(VaultFast, MatchesOpenSslOnAnyGridAndAnyBytes) {
    Random random(2);
    int with_path = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        Maze maze{.passcode = std::string(random.between(1, 70), ' ')};
        for (char& c : maze.passcode) c = static_cast<char>(random.below(256));
        maze.grid.width = random.between(1, trial % 4 == 0 ? max_side : 3);
        maze.grid.height = random.between(maze.grid.width == 1 ? 2 : 1, trial % 4 == 1 ? max_side : 3);
        const auto tree = reference::explore(maze.passcode, maze.grid.width, maze.grid.height, 1000);
        if (!tree) continue;
        with_path += tree->shortest ? 1 : 0;
        expect_same_on_every_target(maze, *tree);
    }
    EXPECT_GT(with_path, 100);
}

// With most doors open the levels soon outgrow a slice, and this passcode makes a block end in such a level.
TEST(VaultFast, MatchesOpenSslInLevelsOfSeveralSlices) {
    const Maze maze{.passcode = std::string(51, 'w'), .grid = {8, 8}, .lowest_open_digit = 4};
    const auto tree = reference::explore(maze.passcode, 8, 8, 1'000'000, {.lowest_open = '4', .stops_at_first = true});
    const Traversal found = traverse(maze, Goal::shortest, {});
    EXPECT_GT(found.paths, 250'000);
    EXPECT_EQ(found.paths, tree.value().paths);
    EXPECT_EQ(found.shortest, tree.value().shortest);
}

TEST(VaultFast, ABigGridKeepsPartOneExactAndBoundsPartTwo) {
    const InputPtr input = std::make_shared<const Passcode>("ulqzkmiv");
    const Parameters big{{"width", 6}, {"height", 6}};
    const std::array tasks{puzzle().task(1, big), puzzle().task(2, big)};
    const auto solutions = puzzle().solve(input, tasks, {.memory = 8 << 20});
    EXPECT_TRUE(solutions[0].exact);
    EXPECT_EQ(solutions[0].answer, test::solved(puzzle(), input, 1, big).answer);
    EXPECT_FALSE(solutions[1].exact);
    EXPECT_EQ(solutions[1].stop, Stop::memory);
    EXPECT_TRUE(solutions[1].text().starts_with("at least "));
    const Walk walk = replay(Maze::of(*input, tasks[1]), static_cast<const PathEvidence&>(*solutions[1].evidence).path);
    EXPECT_EQ(walk.end, Walk::End::arrived);
    EXPECT_EQ(solutions[1].answer, Answer(static_cast<std::int64_t>(walk.moves())));
}

TEST(VaultFast, StopsAtItsDeadlineAndWhenCancelled) {
    const Maze maze{.passcode = "ulqzkmiv", .grid = {6, 6}};
    EXPECT_EQ(traverse(maze, Goal::both, Limits{}.within(0.005)).solution(2).stop, Stop::time);
    std::stop_source source;
    source.request_stop();
    const Solution cancelled = traverse(maze, Goal::shortest, {.cancel = source.get_token()}).solution(1);
    EXPECT_FALSE(cancelled.exact);
    EXPECT_EQ(cancelled.text(), "none found yet");
}

TEST(VaultFast, SolvesTasksOnDifferentGridsTogether) {
    const Parameters tall{{"width", 3}, {"height", 6}};
    const std::array tasks{puzzle().task(2), puzzle().task(1, tall), puzzle().task(2, tall), puzzle().task(1)};
    std::vector<std::string> answers;
    for (const auto& solution : puzzle().solve(std::make_shared<const Passcode>("ihgpwlah"), tasks, {}))
        answers.push_back(solution.text());
    EXPECT_EQ(answers, (std::vector<std::string>{"370", "DDRLRDDDR", "43", "DDRRRD"}));
}

} // namespace
} // namespace searchlight::vault
