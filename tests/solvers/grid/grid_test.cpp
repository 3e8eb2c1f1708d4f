#include <gmock/gmock.h>

#include <set>

#include "solvers/engine/totals.hpp"
#include "solvers/grid/fast.hpp"
#include "solvers/registry.hpp"
#include "tests/support/contract.hpp"
#include "tests/support/logs.hpp"

namespace searchlight::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const Puzzle& grid() { return *find_puzzle(all_puzzles(), "grid"); }

// With walls, free cells, and ends that may be missing, walled in or the same cell.
Problem small_problem(Random& random, bool with_turns) {
    constexpr std::array<std::string_view, 4> mixes{"....#", "..#0123459", "123456789", "0001#"};
    const std::string_view mix = mixes[random.below(mixes.size())];
    const int width = random.between(1, 7);
    std::string cells(static_cast<std::size_t>(width) * random.between(1, 6), '.');
    for (char& cell : cells) cell = mix[random.below(mix.size())];
    for (const char end : {'S', 'E'}) {
        if (random.chance(70)) cells[random.below(cells.size())] = end;
    }
    Problem problem{.part = random.between(1, 2)};
    for (std::size_t row = 0; row < cells.size(); row += width) problem.text.append(cells, row, width) += '\n';
    if (with_turns) problem.overrides["turn-cost"] = random.chance(50) ? 1000 : random.between(1, 4);
    return problem;
}

// A turn on the spot is a move of its own here. The costs from the start and to the goal are lowered until none falls.
Answer brute_force(const Input& input, const Task& task) {
    constexpr std::int64_t far = 1'000'000'000'000;
    constexpr std::array<std::pair<int, int>, 4> clockwise{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    std::string cells = input.text();
    const auto width = static_cast<int>(cells.find('\n'));
    std::erase(cells, '\n');
    const auto count = static_cast<int>(cells.size());
    const int start = cells.contains('S') ? static_cast<int>(cells.find('S')) : 0;
    const int goal = cells.contains('E') ? static_cast<int>(cells.find('E')) : count - 1;
    if (cells[start] == '#' || cells[goal] == '#') return {};

    std::vector<std::array<std::int64_t, 2>> costs(4 * cells.size(), {far, far});
    costs[4UZ * start][0] = 0;
    for (int heading = 0; heading < 4; ++heading) costs[4 * goal + heading][1] = 0;
    for (auto before = decltype(costs)(); std::exchange(before, costs) != costs || before.empty();) {
        const auto move = [&](int from, int to, std::int64_t cost) {
            costs[to][0] = std::min(costs[to][0], costs[from][0] + cost);
            costs[from][1] = std::min(costs[from][1], costs[to][1] + cost);
        };
        for (int state = 0; state < 4 * count; ++state) {
            const int cell = state / 4;
            if (cell == goal || cells[cell] == '#') continue;
            for (const int turn : {1, 3}) move(state, 4 * cell + (state + turn) % 4, task.number("turn-cost"));
            const int x = cell % width + clockwise[state % 4].first;
            const int next = (cell / width + clockwise[state % 4].second) * width + x;
            if (x < 0 || x >= width || next < 0 || next >= count || cells[next] == '#') continue;
            move(state, 4 * next + state % 4, is_digit(cells[next]) ? cells[next] - '0' : 1);
        }
    }
    const std::int64_t least = costs[4UZ * start][1];
    if (least >= far) return {};
    std::set<int> passed;
    for (int state = 0; state < 4 * count; ++state) {
        if (costs[state][0] + costs[state][1] == least) passed.insert(state / 4);
    }
    return task.part == 1 ? least : std::ssize(passed);
}

Reference reference(bool with_turns) {
    const Parameters turns{{"turn-cost", 1000}};
    using Published = decltype(Reference::published);
    return {with_turns
                ? Published{{{"...\n.#.\n...", 1, turns}, 1004},
                            {{"...\n.#.\n...", 2, turns}, 5},
                            {{"E.S", 1, turns}, 2002}}
                : Published{{{"191\n111\n991", 1}, 4}, {{"...\n.#.\n...", 2}, 8}, {{"S#E", 2}, {}}, {{"7", 1}, 0}},
            [=](Random& random) { return small_problem(random, with_turns); }, brute_force};
}

INSTANTIATE_TEST_SUITE_P(Grid, Contract, testing::ValuesIn(subjects(grid(), reference(false))), subject_name);
INSTANTIATE_TEST_SUITE_P(GridWithTurns, Contract, testing::ValuesIn(subjects(grid(), reference(true))), subject_name);

TEST(Grid, TheFastSolverGivesBothAnswersAndACheapestWay) {
    Random random(1);
    for (int round = 0; round < 3000; ++round) {
        const Problem problem = small_problem(random, round % 4 != 0);
        const InputPtr map = parsed(grid(), problem.text);
        const std::array tasks{grid().task(1, problem.overrides), grid().task(2, problem.overrides)};
        const std::vector<Solution> both = grid().solve(map, tasks, {});
        for (const int i : {0, 1}) ASSERT_EQ(both[i].answer, brute_force(*map, tasks[i])) << problem.text;
        const auto* way = dynamic_cast<const space::Way*>(both[0].evidence.get());
        if (way == nullptr) continue;

        const auto& cells = map->as<CharacterMap>();
        std::int64_t cost = 0;
        unsigned heading = grid::facing_right;
        Cell at = cells.cell(way->places[0]);
        for (const char letter : way->moves) {
            const auto next = static_cast<unsigned>(std::string_view("UDLR").find(letter));
            at = at + directions.at(next);
            ASSERT_TRUE(cells.contains(at) && cells.open[cells.place(at)] != 0) << problem.text;
            cost += grid::cost_of(cells.cells[cells.place(at)]) +
                    grid::quarter_turns(std::exchange(heading, next), next) * tasks[0].number("turn-cost");
        }
        ASSERT_EQ(cells.place(at), grid().places(map, tasks[0]).goal) << problem.text;
        ASSERT_EQ(Answer(cost), both[0].answer) << problem.text;
    }
}

TEST(Grid, TheExampleTellsTheAlgorithmsApart) {
    const Question question = example_question(grid());
    const auto totals = [&](std::string_view name) { return run_algorithm(question, *grid().algorithm(name), {}); };
    EXPECT_EQ(totals("a-star").solution.answer, totals("dijkstra").solution.answer);
    EXPECT_LT(totals("a-star").work, totals("dijkstra").work);
    EXPECT_LT(totals("greedy").work, totals("a-star").work);
    for (const char* name : {"bfs", "dfs", "greedy"})
        EXPECT_TRUE(totals("dijkstra").solution.beats(totals(name).solution));
}

TEST(Grid, ACellThatIsReachedAgainCountsOnce) {
    // The goal is walled in, so A* goes everywhere, and by a dear way first.
    searchlight::Run run(
        grid().search(parsed(grid(), ".....#.\n.....#.\nS3...#E\n.....#.\n"), grid().task(1), "a-star"));
    int outdated = 0;
    while (run.advance()) outdated += run.kind().name == "outdated" ? 1 : 0;
    EXPECT_THAT(run.sentence().full, HasSubstr("after 20 cells"));
    EXPECT_GT(outdated, 0);
}

TEST(Grid, TheEndsCanBeNamed) {
    const InputPtr map = parsed(grid(), "S.#\n.5.\n..E\n");
    EXPECT_EQ(solved(grid(), map, 1, {{"start", "1,0"}, {"goal", "(1, 2)"}}).answer, Answer(4));
    const auto refusal = [&](const char* start) {
        return grid().check_input(*map, grid().task(1, {{"start", start}})).error().cause;
    };
    EXPECT_THAT(refusal("2,0"), HasSubstr("is a wall"));
    EXPECT_THAT(refusal("3,0"), HasSubstr("off the map"));
    EXPECT_THAT(refusal("AA"), HasSubstr("not a cell"));
}

TEST(Grid, GivesNoAnswerForOneOfSeveralStarts) {
    const Loaded loaded = load("S.S\n..E\n", {}, &grid()).value();
    EXPECT_THAT(loaded.warnings.at(0).cause, HasSubstr("--start"));
    EXPECT_EQ(solved(grid(), loaded.input, 1).answer, Answer());
    EXPECT_EQ(solved(grid(), loaded.input, 1, {{"start", "2,0"}}).answer, Answer(1));
}

TEST(Grid, SaysWhyAWalledCornerGivesNoAnswer) {
    EXPECT_THAT(solved(grid(), parsed(grid(), "#..\n...\n"), 1).evidence->summary(), HasSubstr("--start"));
    EXPECT_THAT(solved(grid(), parsed(grid(), "...\n..#\n"), 2).evidence->summary(), HasSubstr("--goal"));
}

TEST(Grid, IsOfferedButNeverDetected) {
    EXPECT_THAT(load("123\n456\n789\n", all_puzzles()).error().cause, HasSubstr("--puzzle grid"));
    EXPECT_THAT(load("a b\nc, d\nd e f\n", all_puzzles()).error().cause, Not(HasSubstr("grid")));
}

TEST(Grid, IsReadAsItStands) {
    EXPECT_EQ(parsed(grid(), "   a\r\n  █b c\r\n\r\n<<>>\r\n")->text(), " a  \n█b c\n");
    for (const char* map : {"|..\n|<>\n*//\n", "~~~~\n```#\n", "  ..\n  ..\n....\n....\n"})
        EXPECT_EQ(parsed(grid(), fmt::format("```text\n{}```\n", map))->text(), map);
    EXPECT_EQ(load("abc\nab\n", {}, &grid()).error().line, 2);
    EXPECT_EQ(load("123\n456\n78\n", {}, &grid()).error().line, 3);
    EXPECT_THAT(load(std::string(4097, 'a'), {}, &grid()).error().cause, HasSubstr("limit of 4096"));
    EXPECT_THAT(load("```\nPuzzle inputs differ by user.\n```\n", {}, &grid()).error().cause, HasSubstr("log in"));
}

TEST(Grid, IsFoundInWhatItCameIn) {
    for (const char* text : {"Day 15\n\n1163\n1381\n", "My input:\n1163\n1381\nThanks for looking\n",
                             "\"1163\",\n\"1381\",\n", "// 1163\n// 1381\n", "rows = [\"1163\", \"1381\"]\n",
                             "grid = \"\"\"1163\n1381\"\"\"\n", "<pre>1163<br>1381</pre>\n", "    1163\n    1381"})
        EXPECT_EQ(parsed(grid(), text)->text(), "1163\n1381\n") << text;
}

TEST(Grid, AProgramIsTestedOnMapsLikeItsOwn) {
    for (const std::string_view style : grid().info.generator.styles) {
        const std::string own = grid().generate({5, 41, std::string(style)});
        for (const double scale : {0.0, 0.3}) {
            const InputPtr sample = grid().testing->sample({.task = grid().task(1), .own = parsed(grid(), own)}, scale);
            EXPECT_EQ(sample->text().find_first_not_of(own), std::string::npos) << sample->text();
            EXPECT_EQ(sample->text().contains('S'), own.contains('S'));
        }
    }
}

TEST(Grid, AnotherTurnCostIsNamed) {
    const InputPtr map = parsed(grid(), "...\n.#.\n...");
    const auto fitting = [&](int answer) {
        return grid().testing->fitting_mistakes(std::vector<Observation>{{map, grid().task(1), answer}}, {});
    };
    EXPECT_EQ(fitting(1004).at(0).value, 1000);
    EXPECT_TRUE(fitting(1005).empty());
}

TEST(Grid, EventsAreNeitherJudgedNorDividedIntoParts) {
    const auto log = checked(example_question(grid()), "@visit 4,4 cost=-5\nPart 1: 7\n@part 2\n@found 1,1\n");
    EXPECT_EQ(log->claims_made, 0);
    EXPECT_EQ(log->events.size(), 2U);
}

} // namespace
} // namespace searchlight::test
