#include "solvers/engine/pace.hpp"

#include <gmock/gmock.h>

#include "solvers/engine/tree.hpp"
#include "solvers/kit/random.hpp"

namespace searchlight::test {
namespace {

double seconds_on(const Pace& pace, std::int64_t step) {
    const auto position = static_cast<double>(step);
    return (pace.fraction_at(position + 1) - pace.fraction_at(position)) * pace.length();
}

TEST(Pace, GivesAShortPhaseAVisibleShareAndInverts) {
    const Pace pace = pace_by_phase(std::array<std::int64_t, 4>{20'000, 0, 88'000'000, 1});
    EXPECT_GT(pace.fraction_at(20'000), 0.1);
    EXPECT_EQ(pace.fraction_at(0), 0);
    EXPECT_EQ(pace.position_at(1), 88'020'001);
    for (const double position : {1.0, 19'999.0, 5e7, 88'020'000.0}) {
        EXPECT_NEAR(pace.position_at(pace.fraction_at(position)), position, 0.01);
    }
    EXPECT_EQ(Pace().position_at(0.5), 0);
}

TEST(Pace, OpensEachPhaseSlowlyAndSlowsForTheBest) {
    const Outline outline{{20'000, 20'000, 3'000'000}, {40'100, 900'000, 2'000'000}, {40'050}};
    for (const double seconds : {13.0, 20.0}) {
        const Pace pace = teaching_pace(outline, seconds, 0, never);
        EXPECT_NEAR(pace.length(), seconds, 0.01);
        for (const std::int64_t step : {1, 20'001, 40'001, 40'002, 40'050, 2'000'000})
            EXPECT_NEAR(seconds_on(pace, step), 0.8, 1e-6) << step;
        EXPECT_LT(pace.speed_at(2'000'001), 100);
        EXPECT_GT(pace.speed_at(2'500'000), 100'000);
    }
}

TEST(Pace, PlaysAShortSearchSlowlyThroughout) {
    const Pace pace = teaching_pace({{4, 0, 6}}, 20, 0, never);
    for (std::int64_t step = 1; step < 10; ++step) EXPECT_NEAR(seconds_on(pace, step), 0.8, 1e-6) << step;
}

TEST(Pace, CoversAnyRangeOfAnyOutlineInOrder) {
    Random random(12);
    for (int trial = 0; trial < 300; ++trial) {
        Outline outline;
        std::int64_t total = 0;
        for (int phases = random.between(1, 4); phases > 0; --phases)
            total += outline.phase_lengths.emplace_back(random.below(std::int64_t{1} << random.between(0, 33)));
        for (int i = 0; i < 5; ++i) outline.key_steps.push_back(random.below(total + 1));
        outline.records = outline.key_steps;
        const std::int64_t from = random.chance(50) ? 0 : random.below(total + 1);
        const std::int64_t to = random.chance(50) ? total : from + random.below(total - from + 1);
        const Pace pace = teaching_pace(outline, random.between(1, 3000) / 100.0, from, to);
        ASSERT_EQ(pace.position_at(0), from) << trial;
        ASSERT_EQ(pace.position_at(1), to) << trial;
        for (int i = 0; i < 100; ++i)
            ASSERT_LE(pace.position_at(i / 100.0), pace.position_at((i + 1) / 100.0)) << trial;
    }
}

} // namespace
} // namespace searchlight::test
