#include "solvers/valves/fast/solve.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "solvers/engine/run.hpp"
#include "solvers/valves/algorithms/search.hpp"
#include "solvers/valves/cave.hpp"
#include "solvers/valves/fast/branch_and_bound.hpp"
#include "solvers/valves/puzzle.hpp"
#include "tests/solvers/valves/reference.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::valves {
namespace {

Outcome solve(const Cave& cave, const Rules& rules, const Limits& limits = {}) {
    return best_plan(collapse(cave, rules.start, rules.minutes), rules.minutes, rules.agents, limits);
}

Rules random_rules(Random& random, const Cave& cave, int most_minutes) {
    Rules rules{.start = random.below(cave.size())};
    rules.minutes = random.between(0, most_minutes);
    rules.agents = random.chance(70) ? random.between(1, 3) : random.between(1, max_agents);
    return rules;
}

testing::Message shown(const Cave& cave, const Rules& rules) {
    return testing::Message() << rules.agents << " from " << cave[rules.start].name << " for " << rules.minutes << '\n'
                              << cave.text();
}

TEST(ValvesFast, AgreesWithBruteForce) {
    Random random(16);
    for (int round = 0; round < 600; ++round) {
        const int flowing = random.between(1, 10);
        const int size = flowing + random.below(6);
        const Cave cave = awkward_cave(random, size, flowing, std::array<std::int64_t, 3>{2, 25, max_rate}[round % 3]);
        const Rules rules = random_rules(random, cave, round % 10 == 0 ? 150 : 30);
        SCOPED_TRACE(shown(cave, rules));
        const Outcome outcome = solve(cave, rules);
        ASSERT_EQ(outcome.stop, Stop::none);
        ASSERT_EQ(outcome.plan.pressure, brute_force(cave, rules));
        ASSERT_TRUE(is_legal(cave, rules, outcome.plan));
    }
}

TEST(ValvesFast, AgreesWithBruteForceWherePricesMustBeTuned) {
    Random random(20);
    for (int round = 0; round < 40; ++round) {
        const Cave cave = awkward_cave(random, 14, 12, round % 2 == 0 ? 25 : max_rate);
        const Rules rules{cave.find("AA"), 30, 2 + round % 3};
        ASSERT_EQ(solve(cave, rules).plan.pressure, brute_force(cave, rules)) << shown(cave, rules);
    }
}

// Small caves seldom get as far as prices and the cache of positions, so those are forced here.
TEST(ValvesFast, IsExactAtAnyPrices) {
    Random random(17);
    for (int round = 0; round < 600; ++round) {
        const Cave cave = awkward_cave(random, 11, 8);
        const Rules rules = random_rules(random, cave, round % 10 == 0 ? 100 : 25);
        SCOPED_TRACE(shown(cave, rules));
        const Network network = collapse(cave, rules.start, rules.minutes);
        std::vector<std::int64_t> prices = network.rates;
        for (std::int64_t& price : prices) price = random.below(price * rules.minutes + 1);
        Relaxation free(network, rules.minutes);
        Relaxation priced = free;
        ASSERT_TRUE(free.evaluate({}, {}) && priced.evaluate(prices, {}));
        const Limits limits{.memory = 1 << 20};
        CompactPlan best;
        ASSERT_TRUE(search_for_better({network, rules.minutes, rules.agents, limits}, priced, free,
                                      std::numeric_limits<std::int64_t>::max(), best));
        ASSERT_EQ(best.pressure, brute_force(cave, rules));
    }
}

TEST(ValvesFast, SharesWorkBetweenTasksInAnyOrder) {
    Random random(18);
    for (int round = 0; round < 100; ++round) {
        const auto cave = std::make_shared<const Cave>(awkward_cave(random, 9, 6));
        std::vector<Task> tasks;
        for (int i = 0; i < 4; ++i) {
            const Rules rules = random_rules(random, *cave, 60);
            tasks.push_back(puzzle().task(
                1, {{"minutes", rules.minutes}, {"agents", rules.agents}, {"start", nth_name(i == 3 ? 1 : 0)}}));
        }
        const auto solutions = puzzle().solve(cave, tasks, {});
        for (std::size_t i = 0; i < tasks.size(); ++i) {
            ASSERT_EQ(solutions[i].answer, Answer(brute_force(*cave, rules_of(*cave, tasks[i])))) << cave->text();
        }
    }
}

TEST(ValvesFast, AgreesWithTheSteppedSearchAtFullSize) {
    for (const auto& [size, agents] : {std::pair{58, 1}, {58, 2}, {58, 4}, {240, 1}, {240, 2}}) {
        const auto cave = std::make_shared<const Cave>(generate_cave({2, size, "large"}));
        const Rules rules{cave->find("AA"), 26, agents};
        searchlight::Run run(puzzle().search(cave, puzzle().task(2, {{"agents", agents}}), "branch-and-bound"));
        ASSERT_EQ(run_to_end(run, {}), Stop::none);
        const Outcome outcome = solve(*cave, rules);
        EXPECT_EQ(outcome.plan.pressure, run.state().as<SearchState>()->best.pressure) << size << ' ' << agents;
        EXPECT_TRUE(is_legal(*cave, rules, outcome.plan));
    }
}

TEST(ValvesFast, ScoresPast32BitsAtTheLimits) {
    // In a one-way corridor the agent can only go on.
    Cave cave;
    for (int i = 0; i < max_flowing; ++i) {
        cave.valves.push_back({nth_name(i), max_rate, {static_cast<Place>(std::min(i + 1, max_flowing - 1))}});
    }
    std::int64_t all_in_turn = 0;
    for (int i = 0; i < max_flowing; ++i) all_in_turn += max_rate * (max_minutes - 1 - 2 * i);
    const Outcome outcome = solve(cave, {0, max_minutes, 1});
    EXPECT_EQ(outcome.stop, Stop::none);
    EXPECT_EQ(outcome.plan.pressure, all_in_turn);
}

TEST(ValvesFast, ASearchThatIsTooBigStopsWithALegalPlan) {
    Random random(19);
    const auto cave = std::make_shared<const Cave>(awkward_cave(random, max_flowing, max_flowing));
    const Parameters overrides{{"agents", max_agents}, {"minutes", 200}};
    std::stop_source cancelled;
    cancelled.request_stop();
    for (const Limits& limits : {Limits{}.within(0.02), Limits{.cancel = cancelled.get_token()}}) {
        const Solution solution = test::solved(puzzle(), cave, 2, overrides, limits);
        EXPECT_FALSE(solution.exact);
        EXPECT_TRUE(solution.text().starts_with("at least "));
        const auto& evidence = dynamic_cast<const PlanEvidence&>(*solution.evidence);
        EXPECT_GT(evidence.plan.pressure, 0);
        EXPECT_TRUE(is_legal(*cave, evidence.rules, evidence.plan));
    }
}

} // namespace
} // namespace searchlight::valves
