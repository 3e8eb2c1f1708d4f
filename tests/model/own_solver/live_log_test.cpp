#include "tests/model/fixture.hpp"

namespace searchlight::test {
namespace {

struct FollowingALog : ModelTest {
    FollowingALog() {
        open_case("examples/racetrack.txt");
        model.feed.set_log(log);
    }
    // The log goes on, so there is no waiting for all work to end.
    template <class Condition>
    void await(const Condition& holds) {
        do {
            std::this_thread::yield();
            model.update(model.now() + 0.05);
        } while (playback().first_run()->log() == nullptr || !playback().settled() || !holds());
    }
    void add(std::string_view line, int times = 1) {
        for (lines += times; times > 0; --times) log->append(std::string(line) + "\n");
        await([&] { return playback().total() == lines; });
    }

    std::shared_ptr<events::LiveLog> log = std::make_shared<events::LiveLog>();
    int lines = 0;
};

TEST_F(FollowingALog, KeepsUpUntilAClaimIsFalseOrTheUserMoves) {
    add("@visit 1,3 from_start=0", 3);
    EXPECT_EQ(run().position(), 3);
    add("@visit 1,2 from_start=0");
    add("@visit 1,1 from_start=2");
    EXPECT_EQ(run().position(), 4);
    playback().step(PlayDirection::back);
    add("@done 1,2");
    EXPECT_EQ(run().position(), 3);
}

TEST_F(FollowingALog, JudgesADistanceThatIsTooHighOnlyAtItsEnd) {
    add("@visit 1,3 from_start=0");
    add("@visit 1,2 from_start=7");
    EXPECT_TRUE(playback().first_run()->log()->false_claims.empty());
    log->end({});
    model.settle();
    EXPECT_EQ(run().position(), 2);
    ASSERT_NE(playback().first_run()->discrepancy(), nullptr);
    EXPECT_EQ(playback().first_run()->discrepancy()->right, Answer(1));
}

TEST_F(FollowingALog, StartsOverWhenTheOtherOrderFitsBetter) {
    add("@visit 1,1 from_start=2");
    add("@queue 1,3");
    const std::uint64_t revision = session().search_revision();
    add("@visit 3,1 from_start=0");
    EXPECT_EQ(playback().first_run()->log()->notation.order, CellOrder::rc);
    EXPECT_NE(session().search_revision(), revision);
    playback().go_to(2);
    await([&] { return run().position() == 2; });
    EXPECT_EQ(session().places().name(run().step().place), "3,1");
}

TEST_F(FollowingALog, PlaysToABreakpointThatHadNotComeYet) {
    add("@visit 1,3", 2);
    playback().toggle_breakpoint(Breakpoint::at_kind("late"));
    playback().set_speed(Playback::fastest);
    playback().play(PlayDirection::forward);
    await([&] { return run().position() == 2; });
    log->append("@visit 1,3\n@late 1,3\n@visit 1,3\n");
    await([&] { return !playback().playing(); });
    EXPECT_EQ(run().position(), 4);
}

TEST_F(FollowingALog, IsCheckedAgainUnderOtherParameters) {
    log->append("@cheat 7,7 5,7\n");
    log->end({});
    for (const int minimum : {64, 65}) {
        ASSERT_TRUE(session().set_parameter("min-saving", minimum));
        model.settle();
        EXPECT_EQ(playback().first_run()->log()->correct(), minimum == 64);
    }
}

} // namespace
} // namespace searchlight::test
