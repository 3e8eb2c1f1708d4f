#include <gmock/gmock.h>

#include "solvers/engine/run.hpp"
#include "solvers/racetrack/algorithms/search.hpp"
#include "solvers/racetrack/map.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "tests/solvers/racetrack/reference.hpp"
#include "tests/support/contract.hpp"

namespace searchlight::test {
namespace {

using namespace racetrack;

Problem small_problem(Random& random) {
    const int length = random.chance(50) ? 2 : random.between(1, 12);
    const Rules rules{length, random.between(1, 4)};
    const int width = random.between(1, 8);
    const int height = random.between(2, 8);
    const std::string text = random.chance(50)
                                 ? scattered_map(random, width, height)
                                 : generated(puzzle().info.generator.styles[width % 3], 9, random.next())->text();
    return {text, 1, overrides(rules)};
}

Reference reference() {
    const std::string example(example_map);
    return {.published = {{{example, 1, {}}, std::int64_t{0}},
                          {{example, 1, overrides({2, 1})}, std::int64_t{44}},
                          {{example, 1, overrides({2, 64})}, std::int64_t{1}},
                          {{example, 2, overrides({20, 50})}, std::int64_t{285}},
                          {{"S.#.E\n..#..\n", 1, overrides({2, 1})}, Answer()}},
            .small_problem = small_problem,
            .brute_force = [](const Input& input, const Task& task) {
                const auto cheats = brute_force(input.as<Map>(), Rules::of(task));
                return cheats ? Answer(std::ssize(*cheats)) : Answer();
            }};
}

INSTANTIATE_TEST_SUITE_P(Racetrack, Contract, testing::ValuesIn(subjects(puzzle(), reference())), subject_name);

// Runs to the step that discovers a cheat of the example.
std::string discovery(std::string_view algorithm, Cell from, Cell to) {
    const MapPtr map = map_of(example_map);
    Run run(puzzle().search(map, puzzle().task(1, overrides({2, 20})), algorithm));
    while (run.advance()) {
        if (run.search().discovers(run.step(), {map->place(from), map->place(to)})) return run.sentence().full;
    }
    return "never";
}

TEST(RacetrackSearch, FindsTheStepOfASelectedPair) {
    EXPECT_EQ(discovery("diamond", {7, 7}, {5, 7}),
              "Cheat (7, 7) to (5, 7) saves 64: 84 honest - (18 from S + 2 jumped + 0 to E).");
    EXPECT_EQ(discovery("diamond", {7, 1}, {9, 1}),
              "(7, 1) to (9, 1) saves 12: 84 honest - (12 from S + 2 jumped + 58 to E). The minimum saving is 20.");
    EXPECT_EQ(discovery("diamond", {1, 3}, {5, 7}), "never");
    EXPECT_EQ(discovery("all-pairs", {1, 3}, {5, 7}), "(1, 3) to (5, 7) takes 8 moves, and a cheat may take only 2.");
    EXPECT_EQ(discovery("remove-wall", {7, 7}, {5, 7}),
              "Opening (6, 7) saves 64: 84 honest - 20 through it. It counts.");
}

TEST(RacetrackSearch, TriesEveryOrderedPairOnce) {
    searchlight::Run run(puzzle().search(map_of(example_map), puzzle().task(2, {{"min-saving", 50}}), "all-pairs"));
    run_to_end(run, {});
    EXPECT_EQ(run.sentence().full, "Done: 285 cheats save at least 50, of 7,140 pairs tried.");
}

TEST(RacetrackSearch, FloodsGiveTheDistancesThatViewsShow) {
    const MapPtr map = generated("loops", 21);
    searchlight::Run run(puzzle().search(map, puzzle().task(1), "diamond"));
    int visits = 0;
    while (run.advance() && run.step().phase != phase::scan) {
        if (run.step().kind != kind::visit) continue;
        ASSERT_TRUE(run.marks().numbers.has(run.step().place));
        ASSERT_EQ(run.step().value, run.marks().numbers.values[run.step().place]);
        ++visits;
    }
    EXPECT_EQ(visits, 2 * std::ranges::count(map->track, 1));
    EXPECT_FALSE(run.state().as<SearchState>()->flood.under_way());
}

TEST(RacetrackSearch, RemoveWallCountsWallsNotPairs) {
    const MapPtr map = map_of("..S#\n.##E\n.##.\n....");
    searchlight::Run run(puzzle().search(map, puzzle().task(1, {{"min-saving", 1}}), "remove-wall"));
    run_to_end(run, {});
    EXPECT_EQ(brute_force(*map, {2, 1})->size(), 1);
    EXPECT_EQ(run.search().outcome(run.state()).answer, Answer(std::int64_t{0}));
    EXPECT_FALSE(puzzle().validate(puzzle().task(2), "remove-wall"));
    EXPECT_TRUE(puzzle().validate(puzzle().task(1), "remove-wall"));
}

TEST(RacetrackSearch, SuggestsAMinimumOnlyWhereThePresetShowsNothing) {
    const auto suggestion = puzzle().suggest(map_of(example_map), puzzle().task(1));
    ASSERT_TRUE(suggestion);
    EXPECT_EQ(suggestion->parameter, "min-saving");
    EXPECT_EQ(suggestion->value, Value(std::int64_t{20}));
    EXPECT_FALSE(puzzle().suggest(map_of(example_map), puzzle().task(1, overrides({2, 64}))));
    EXPECT_FALSE(puzzle().suggest(map_of("S..E"), puzzle().task(1)));
}

TEST(RacetrackSearch, IsNotPreparedPastItsLimit) {
    const MapPtr map = generated("loops", 601);
    EXPECT_EQ(puzzle().search(map, puzzle().task(1), "diamond", Limits().within(0)), nullptr);
    EXPECT_NE(puzzle().search(map, puzzle().task(1), "diamond"), nullptr);
}

} // namespace
} // namespace searchlight::test
