// What each steppable algorithm promises beyond the contract.
#include <gmock/gmock.h>

#include "solvers/engine/index.hpp"
#include "solvers/engine/totals.hpp"
#include "solvers/valves/algorithms/state.hpp"
#include "solvers/valves/fast/solve.hpp"
#include "solvers/valves/puzzle.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::valves {
namespace {

Question question_on(int seed, int part, const Parameters& overrides = {}, int size = 26) {
    const std::string text = seed == 0 ? std::string(puzzle().info.example)
                                       : puzzle().generate({static_cast<std::uint64_t>(seed), size, "official"});
    return {&puzzle(), test::parsed(puzzle(), text), puzzle().task(part, overrides)};
}

Totals totals_of(const Question& question, std::string_view algorithm, const Limits& limits = {}) {
    return run_algorithm(question, *puzzle().algorithm(algorithm), limits);
}

std::shared_ptr<const Search> search_of(const Question& question, std::string_view algorithm) {
    return puzzle().search(question.input, question.task, algorithm);
}

TEST(ValvesAlgorithms, GreedyTakesTheLargestGainForWhoeverIsFreeFirst) {
    EXPECT_EQ(totals_of(question_on(0, 1), "greedy").solution.answer, Answer(1595));
    const Solution two = totals_of(question_on(0, 2), "greedy").solution;
    EXPECT_EQ(two.answer, Answer(1699));
    EXPECT_FALSE(two.exact);
}

TEST(ValvesAlgorithms, EachGivesAPlanThatScoresItsAnswer) {
    for (int seed = 0; seed < 5; ++seed) {
        for (const AlgorithmInfo& algorithm : puzzle().info.algorithms) {
            const Solution solution =
                totals_of(question_on(seed, 1 + seed % 2, {{"beam-width", 3}}), algorithm.name).solution;
            const auto& evidence = dynamic_cast<const PlanEvidence&>(*solution.evidence);
            EXPECT_EQ(solution.score(), score(*evidence.cave, evidence.rules, evidence.plan.routes))
                << algorithm.name << seed;
        }
    }
}

TEST(ValvesAlgorithms, TheBeamTellsOnceOfDroppingTheBestPlanIfAndOnlyIfItMissesIt) {
    int missed = 0;
    for (int trial = 0; trial < 90; ++trial) {
        const Question question = question_on(trial / 3, 2, {{"agents", 1 + trial % 3}, {"beam-width", 1 + trial % 7}});
        const IndexPtr index = build_index(search_of(question, "beam"), {});
        const bool misses = index->outcome->answer != totals_of(question, "best-first").solution.answer;
        EXPECT_EQ(index->counts[static_cast<std::size_t>(Kind::lose)], misses ? 1 : 0) << trial;
        missed += misses ? 1 : 0;
    }
    EXPECT_GT(missed, 5);
    EXPECT_LT(missed, 85);
}

TEST(ValvesAlgorithms, TheOptimisticFinishOfACutAddsUpToItsBound) {
    for (const std::string_view algorithm : {"branch-and-bound", "leftovers", "best-first"}) {
        const Question question = question_on(3, 2);
        const Cave& cave = question.input->as<Cave>();
        const Rules rules = rules_of(cave, question.task);
        int cuts = 0;
        for (searchlight::Run run(search_of(question, algorithm)); run.advance();) {
            if (kind_of(run.step()) != Kind::cut) continue;
            const PathMark finish = run.marks().paths.back();
            std::int64_t total = trying(*run.state().as<SearchState>(), rules).pressure;
            for (const auto& [valve, minute, opens] : finish.waypoints)
                total += release(cave, rules, {valve, minute, opens});
            ASSERT_EQ(total, run.step().value) << run.sentence().full;
            ++cuts;
        }
        EXPECT_GT(cuts, 10) << algorithm;
    }
}

TEST(ValvesAlgorithms, EachDepthFirstSearchGivesTheRuleThatItFollows) {
    for (const std::string_view algorithm : {"branch-and-bound", "exhaustive", "memo", "leftovers"}) {
        const Question question = question_on(0, 1);
        searchlight::Run run(search_of(question, algorithm));
        while (run.advance() && kind_of(run.step()) != Kind::open) {
        }
        const std::string_view reason = run.kind().choice.reason;
        const std::string_view first = reason.contains("largest rate") ? "HH" : reason.contains("names") ? "BB" : "";
        EXPECT_EQ(question.input->as<Cave>()[run.step().place].name, first) << algorithm;
    }
}

TEST(ValvesAlgorithms, TheBeamHasTheSameStepsUnderAnyLimitsOrElseNone) {
    const Question question = question_on(0, 2, {{"beam-width", 1}});
    const auto steps_of = [](const std::shared_ptr<const Search>& search) {
        std::vector<Step> steps;
        for (searchlight::Run run(search); run.advance();) steps.push_back(run.step());
        return steps;
    };
    const std::vector<Step> unhurried = steps_of(search_of(question, "beam"));
    ASSERT_EQ(std::ranges::count(unhurried, Kind::lose, kind_of), 1);
    for (int microseconds = 0; microseconds < 100'000; microseconds = 2 * microseconds + 1) {
        const Limits limits = Limits{.memory = 1 << 10}.within(microseconds * 1e-6);
        const auto search = puzzle().search(question.input, question.task, "beam", limits);
        EXPECT_TRUE(search == nullptr || steps_of(search) == unhurried) << microseconds;
    }
    EXPECT_EQ(totals_of(question, "beam").steps, std::ssize(unhurried));
}

TEST(ValvesAlgorithms, ThePlannerStopsWhenItsWorkIsSpent) {
    const InputPtr input = test::parsed(puzzle(), puzzle().generate({1, 300, "large"}));
    const Network network = collapse(input->as<Cave>(), input->as<Cave>().find("AA"), 300);
    const Outcome stopped = Planner(network).best_plan(300, 3, {}, 50'000);
    EXPECT_NE(stopped.stop, Stop::none);
    EXPECT_GT(stopped.plan.pressure, 0);
}

TEST(ValvesAlgorithms, BestFirstTradesMemoryForWork) {
    const Totals depth_first = totals_of(question_on(1, 1, {}, 58), "branch-and-bound");
    const Totals best_first = totals_of(question_on(1, 1, {}, 58), "best-first");
    EXPECT_LT(best_first.work, depth_first.work);
    EXPECT_GT(best_first.largest_frontier, depth_first.largest_frontier);
}

TEST(ValvesAlgorithms, KeyframesShareTheMemo) {
    const auto search = search_of(question_on(1, 1, {}, 58), "memo");
    const IndexPtr index = build_index(search, {});
    ASSERT_TRUE(index->complete());
    EXPECT_GT(index->counts[static_cast<std::size_t>(Kind::hit)], 1000);
    EXPECT_GT(index->work, 10'000);
    EXPECT_LT(index->intervals.back().keyframe.state->bytes(), 4000U);
}

TEST(ValvesAlgorithms, TheMemoStopsAtTheMemoryLimit) {
    const Question question = question_on(1, 2, {}, 58);
    const Limits limits{.memory = 16 << 20};
    const Solution solution = totals_of(question, "memo", limits).solution;
    EXPECT_EQ(solution.stop, Stop::memory);
    EXPECT_THAT(solution.text(), testing::StartsWith("at least"));
    EXPECT_EQ(build_index(search_of(question, "memo"), limits)->stop, Stop::memory);
}

} // namespace
} // namespace searchlight::valves
