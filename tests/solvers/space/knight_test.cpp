// What a puzzle gets from nothing but a space, tried on the manual's example.
#include "tests/support/knight.hpp"

#include <gmock/gmock.h>

#include <sstream>

#include "solvers/engine/review.hpp"
#include "solvers/engine/totals.hpp"
#include "tests/support/contract.hpp"
#include "tests/support/logs.hpp"

namespace searchlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Problem small_problem(Random& random) {
    const int side = random.between(1, 7);
    const int x = random.below(side);
    const int y = random.below(side);
    return {fmt::format("Knight {} {} {}", side, x, y), random.between(1, 2)};
}

// Lowers each square's cost from its neighbours', as often as there are squares.
Answer brute_force(const Input& input, const Task& task) {
    constexpr std::int64_t far = 1'000'000;
    std::istringstream words(input.text().substr(6));
    int side = 0;
    int x = 0;
    int y = 0;
    words >> side >> x >> y;
    const int squares = side * side;
    std::vector<std::int64_t> costs(squares, far);
    costs[0] = 0;
    for (int i = 0; i < squares * squares * squares; ++i) {
        const int from = i / squares % squares;
        const int to = i % squares;
        if (std::abs((from % side - to % side) * (from / side - to / side)) != 2) continue;
        costs[to] = std::min(costs[to], costs[from] + (task.part == 1 ? 1 : 1 + to / side));
    }
    return costs[y * side + x] == far ? Answer() : costs[y * side + x];
}

Reference reference() {
    return {{{{"Knight 8 7 7", 1}, 6}, {{"Knight 8 1 1", 1}, 4}, {{"Knight 3 1 1", 1}, {}}, {{"Knight 5 4 0", 2}, 3}},
            small_problem,
            brute_force};
}

INSTANTIATE_TEST_SUITE_P(Knight, Contract, testing::ValuesIn(subjects(knight::puzzle(), reference())), subject_name);

Question on_board(int part = 1) {
    return {&knight::puzzle(), parsed(knight::puzzle(), "Knight 5 4 0"), knight::puzzle().task(part)};
}

TEST(Space, TheManualShowsTheWholeExample) {
    const std::filesystem::path docs = std::filesystem::path(SEARCHLIGHT_SOURCE_DIR) / "docs";
    EXPECT_THAT(file_text(docs / "adding-a-puzzle.md"), HasSubstr(file_text(docs / "examples/knight.cpp")));
}

TEST(Space, BreadthFirstIsExactOnlyWhereEachMoveCostsOne) {
    const AlgorithmInfo& bfs = *knight::puzzle().algorithm("bfs");
    EXPECT_TRUE(run_algorithm(on_board(1), bfs, {}).solution.exact);
    EXPECT_FALSE(run_algorithm(on_board(2), bfs, {}).solution.exact);
}

TEST(Memory, AStateBeyondThoseKnownByNameIsNotCalledUnreachable) {
    const Question large{&knight::puzzle(), parsed(knight::puzzle(), "Knight 1000 1 2"), knight::puzzle().task(1)};
    EXPECT_THAT(checked(large, "@visit 999,999\n")->warnings.at(0).cause, HasSubstr("only the 500,000 cheapest"));
}

TEST(Space, TheDefaultSolverStopsAtItsMemoryLimit) {
    const Solution stopped =
        solved(knight::puzzle(), parsed(knight::puzzle(), "Knight 1000 999 999"), 1, {}, {.memory = 8 << 20});
    EXPECT_EQ(stopped.stop, Stop::memory);
    EXPECT_FALSE(stopped.exact);
}

TEST(SpaceClaims, JudgeStatesByTheirNames) {
    EXPECT_EQ(first_false(on_board(), "@visit 0,0 cost=0\n@visit (2, 1) cost=1\n@queue [2, 1] cost=3\n@found 4 0\n"),
              "");
    EXPECT_EQ(first_false(on_board(), "@visit 4,2 cost=1\n"), "Line 1 gives (4, 2) the cost 1, but the least is 2.");
    EXPECT_EQ(first_false(on_board(), "@found 2,1\n"), "Line 1 finds (2, 1), which is no goal.");
    EXPECT_THAT(checked(on_board(), "@visit 9,9\n")->warnings[0].cause,
                HasSubstr("neither a state that can be reached"));
}

TEST(SpaceClaims, PlaceATracesStepByItsCells) {
    const auto trace = checked(on_board(), R"({"step":1,"kind":"queue","place":"2,1","other":"0,0"})");
    EXPECT_THAT(trace->warnings, testing::IsEmpty());
    EXPECT_EQ(trace->events.size(), 1U);
    EXPECT_THAT(checked(on_board(), "@visit 2,1 0,0\n")->warnings.at(0).cause, HasSubstr("neither a state"));
}

TEST(SpaceClaims, JudgeWaysByTheirMoves) {
    EXPECT_EQ(first_false(on_board(2), "@visit ESE cost=2\n@found ['ese', 'ene'] cost=3\n"), "");
    EXPECT_THAT(first_false(on_board(2), "@visit ESE cost=1\n"), HasSubstr("its moves cost 2"));
    EXPECT_THAT(first_false(on_board(), "@visit ESE, NNE\n"), HasSubstr("at (2, 1), which has no move 'NNE'"));
    EXPECT_THAT(first_false(on_board(), "@found ESE\n"), HasSubstr("ends at (2, 1), short of the goal"));
    EXPECT_THAT(first_false(on_board(), "@found ESE, ENE, SSW\n"), HasSubstr("must end there"));
}

TEST(SpaceClaims, ShowWhereAProgramLeftTheBestWay) {
    EXPECT_THAT(checked(on_board(), "@visit 0,0\n@visit 1,2\n")->unclaimed.shown.caption.full,
                HasSubstr("goes on from (0, 0) by ESE"));
    EXPECT_EQ(checked(on_board(), "@visit 0,0\n@visit 2,1\n@found 4,0\n")->unclaimed.shown.caption.full, "");
}

TEST(SpaceClaims, CheckPastedWays) {
    const auto review = [](std::string_view work) { return review_work(on_board(), *read_text(work), {}, {}).value(); };
    EXPECT_TRUE(review("ESE\nENE\n").correct);
    EXPECT_TRUE(review("ese ene").correct);
    EXPECT_THAT(review("SSE, NNE, SSE, NNE").findings[0].caption.full, HasSubstr("legal, but it is not the shortest"));
    EXPECT_EQ(review("ESE, NNE").first_wrong.value().discrepancy.witness.marks.places.at(0).place, 7U);
}

TEST(SpaceTesting, SamplesGrowHaveAWayAndShrink) {
    const Testing& jobs = *knight::puzzle().testing;
    const Sampling sampling{knight::puzzle().task(1)};
    const InputPtr large = jobs.sample(sampling, 1);
    EXPECT_TRUE(solved(knight::puzzle(), large, 1).score());
    EXPECT_TRUE(jobs.size(jobs.sample(sampling, 0), sampling.task).easy);
    EXPECT_FALSE(jobs.size(large, sampling.task).easy);
    EXPECT_TRUE(std::ranges::any_of(jobs.smaller(large, sampling),
                                    [&](const InputPtr& input) { return jobs.size(input, sampling.task).easy; }));
}

TEST(SpaceTesting, WorkingsListTheRightWay) {
    const Question question = on_board(2);
    EXPECT_THAT(
        knight::puzzle().testing->workings({question.input, question.task, 4}, {}).lines,
        ElementsAre("A cheapest way has cost 3: ESE, ENE.", "From (0, 0): ESE, for 2", "From (2, 1): ENE, for 1"));
}

} // namespace
} // namespace searchlight::test
