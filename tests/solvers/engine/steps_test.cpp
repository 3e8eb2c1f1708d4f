#include <gmock/gmock.h>

#include "solvers/engine/diagnosis.hpp"
#include "solvers/engine/steps.hpp"
#include "solvers/text/sentence.hpp"

namespace searchlight::test {
namespace {

// Yields its depth on the way in, and its negative on the way out.
Steps nested(int depth) {
    if (depth == 0) co_return;
    co_yield checkpoint;
    co_yield Step{.value = depth};
    co_yield nested(depth - 1);
    co_yield Step{.value = -depth};
}

TEST(Steps, ForwardTheStepsAndCheckpointsOfSubSearches) {
    for (const bool wanted : {false, true}) {
        std::vector<std::int64_t> values;
        Steps steps = nested(3);
        while (steps.promise().wants_checkpoint = wanted, steps.resume()) {
            values.push_back(steps.promise().wants_checkpoint == wanted ? steps.promise().step.value : 0);
        }
        EXPECT_EQ(values, wanted ? std::vector<std::int64_t>({0, 3, 0, 2, 0, 1, -1, -2, -3})
                                 : std::vector<std::int64_t>({3, 2, 1, -1, -2, -3}));
        EXPECT_FALSE(steps.resume());
    }
}

TEST(Solution, AStoppedSearchGivesABoundOnTheSideOfItsAim) {
    Solution stopped{.answer = std::int64_t{1200}, .exact = false, .stop = Stop::time};
    const Solution lower{.answer = std::int64_t{7}, .aim = Aim::least};
    EXPECT_EQ(stopped.text(), "at least 1,200");
    EXPECT_TRUE(stopped.beats(lower));
    EXPECT_EQ(judge(std::int64_t{1000}, stopped).direction, Deviation::low);
    EXPECT_EQ(judge(std::int64_t{2000}, stopped).direction, Deviation::none);

    stopped.aim = Aim::least;
    EXPECT_EQ(stopped.text(), "at most 1,200");
    EXPECT_TRUE(lower.beats(stopped) && !stopped.beats(lower) && stopped.beats({}));
    EXPECT_EQ(judge(std::int64_t{1000}, stopped).direction, Deviation::none);
    EXPECT_EQ(judge(std::int64_t{2000}, stopped).direction, Deviation::high);
}

TEST(Sentence, HidesOnlyWhatIsTagged) {
    const Sentence sentence = compose("{} of {} {}", secret(1651), "1,651", std::string("{}")) + secret("!", "");
    EXPECT_EQ(sentence.full, "1,651 of 1,651 {}!");
    EXPECT_EQ(sentence.redacted(), "••• of 1,651 {}");
}

} // namespace
} // namespace searchlight::test
