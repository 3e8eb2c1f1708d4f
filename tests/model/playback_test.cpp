#include "tests/model/fixture.hpp"

namespace searchlight::test {
namespace {

using enum PlayDirection;

struct Playing : ModelTest {
    Playing() { open_case("examples/racetrack.txt", {.overrides = {{"min-saving", 2}}}); }

    void break_on(std::string_view condition) {
        playback().toggle_breakpoint(*parse_condition(condition, run().search().info()));
    }
    void play_until_it_stops(PlayDirection direction) {
        playback().set_speed(Playback::fastest);
        playback().play(direction);
        pass(0.5);
        ASSERT_FALSE(playback().playing());
    }
};

TEST_F(Playing, OpensSolvedAndStepsBothWays) {
    EXPECT_TRUE(playback().solved() && !playback().playing());
    EXPECT_EQ(answer(1), Answer(44));
    for (int i = 0; i < 3; ++i) playback().step(forward);
    EXPECT_EQ(shown(), 3);
    const std::string third = run().sentence().full;
    playback().step(forward);
    EXPECT_EQ(shown(), 4);
    playback().step(back);
    EXPECT_EQ(shown(), 3);
    EXPECT_EQ(run().sentence().full, third);
    playback().go_to(never);
    playback().step(forward);
    playback().step(back);
    EXPECT_EQ(shown(), playback().total() - 1);
    playback().go_to(0);
    playback().step(back);
    EXPECT_EQ(shown(), 0);
}

TEST_F(Playing, FitsTheSearchIntoTwentySeconds) {
    playback().play(forward);
    pass(19);
    EXPECT_TRUE(playback().playing());
    pass(1.5);
    EXPECT_FALSE(playback().playing());
    EXPECT_TRUE(playback().first_run()->finished());
}

TEST_F(Playing, KeepsASetSpeedInBothDirections) {
    playback().set_speed(40);
    playback().play(forward);
    pass(2);
    EXPECT_NEAR(shown(), 80, 3);
    playback().play(back);
    pass(1);
    EXPECT_NEAR(shown(), 40, 4);
    pass(2);
    EXPECT_EQ(shown(), 0);
    EXPECT_FALSE(playback().playing());
}

TEST_F(Playing, PlaysOnToItsLastStepWhenABreakpointChangesOnTheWay) {
    playback().set_speed(40);
    playback().play_on_to(60);
    pass(0.5);
    ASSERT_TRUE(playback().playing());
    break_on("saving > 1000");
    pass(3);
    EXPECT_EQ(shown(), 60);
}

TEST_F(Playing, VisitsEveryFindInBothDirections) {
    std::vector<std::int64_t> finds;
    for (playback().jump_to_find(forward); shown() > 0 && playback().remark().empty();
         playback().jump_to_find(forward)) {
        finds.push_back(run().position());
    }
    EXPECT_EQ(finds.size(), 44U);
    playback().jump_to_find(back);
    EXPECT_EQ(shown(), finds[42]);
    playback().jump_to_item(back);
    EXPECT_LT(shown(), finds[42]);
    EXPECT_TRUE(run().kind().item);
}

TEST_F(Playing, StopsAtANumberForwardsAndBackwards) {
    break_on("saving >= 64");
    play_until_it_stops(forward);
    const std::int64_t hit = shown();
    EXPECT_THAT(run().sentence().full, testing::HasSubstr("64"));
    EXPECT_EQ(playback().remark(), "Stopped at a breakpoint.");
    play_until_it_stops(forward);
    EXPECT_GT(shown(), hit);
    playback().go_to(hit + 1);
    play_until_it_stops(back);
    EXPECT_EQ(shown(), hit);
}

TEST_F(Playing, StopsAtALineAndAtAPlace) {
    playback().jump_to_find(forward);
    const std::int64_t first_find = shown();
    const Breakpoint line = Breakpoint::at_line(run().search().info().line_of(run().step().kind));
    playback().toggle_breakpoint(line);
    playback().go_to(0);
    play_until_it_stops(forward);
    EXPECT_EQ(shown(), first_find);

    playback().set_breakpoints({Breakpoint::at_place(7 * 15 + 7)});
    play_until_it_stops(back);
    EXPECT_EQ(run().step().place, 7U * 15 + 7);
}

TEST_F(Playing, EachAlgorithmKeepsItsLineBreakpoints) {
    using testing::UnorderedElementsAre;
    const Breakpoint place = Breakpoint::at_place(16);
    playback().set_breakpoints({Breakpoint::at_line(2), place});
    ASSERT_TRUE(session().set_algorithm("remove-wall"));
    EXPECT_THAT(playback().breakpoints(), UnorderedElementsAre(place));
    playback().toggle_breakpoint(Breakpoint::at_line(3));
    session().set_part(2); // back to diamond
    EXPECT_THAT(playback().breakpoints(), UnorderedElementsAre(Breakpoint::at_line(2), place));
    session().set_part(1);
    ASSERT_TRUE(session().set_algorithm("remove-wall"));
    EXPECT_THAT(playback().breakpoints(), UnorderedElementsAre(Breakpoint::at_line(3), place));
}

TEST_F(ModelTest, UndoingAChangeOfSizeBringsBackThePlaceBreakpoints) {
    open_case("examples/vault-ihgpwlah.txt");
    playback().toggle_breakpoint(Breakpoint::at_place(5));
    ASSERT_TRUE(session().set_parameter("width", 3));
    EXPECT_TRUE(playback().breakpoints().empty());
    session().undo();
    EXPECT_THAT(playback().breakpoints(), testing::ElementsAre(Breakpoint::at_place(5)));
}

TEST_F(ModelTest, EverySearchKeepsToTheMemoryLimit) {
    model.budget.memory = 1 << 20;
    open_case("examples/vault-ihgpwlah.txt", {.part = 2, .overrides = {{"width", 6}, {"height", 6}}});
    EXPECT_EQ(session().answers.of(2)->stop, Stop::memory);
    EXPECT_EQ(playback().first_run()->index()->stop, Stop::memory);
    EXPECT_LT(playback().first_run()->index()->bytes(), model.budget.memory);
}

TEST_F(Playing, ExplainsABadCondition) {
    const SearchInfo& info = run().search().info();
    EXPECT_THAT(parse_condition("70", info).error().cause, testing::HasSubstr("such as"));
    EXPECT_THAT(parse_condition("speed > 1", info).error().cause, testing::HasSubstr("saving"));
    EXPECT_THAT(parse_condition("saving > %s", info).error().cause, testing::HasSubstr("not a whole number"));
    EXPECT_FALSE(parse_condition("saving => 1", info));
    EXPECT_EQ(parse_condition(" Saving>=1,000 ", info)->target, 1000);
}

TEST_F(Playing, TheLongerOfTwoAlgorithmsGoesOnAlone) {
    playback().go_to(83);
    ASSERT_TRUE(session().set_compared("all-pairs"));
    EXPECT_EQ(shown(), 83);
    const AlgorithmRun& first = *playback().runs()[0];
    const AlgorithmRun& second = *playback().runs()[1];
    playback().go_to(first.total() + 10);
    EXPECT_EQ(shown(), first.total());
    EXPECT_GT(second.work(), first.work());
    playback().go_to_work(5000);
    model.settle();
    EXPECT_EQ(second.work(), 5000);
    playback().play(forward);
    pass(20);
    EXPECT_TRUE(second.finished() && !playback().playing());
}

TEST_F(ModelTest, TwoAlgorithmsKeepLevelInWork) {
    open_case("examples/vault-ihgpwlah.txt", {.part = 2});
    ASSERT_TRUE(session().set_compared("dfs"));
    model.settle();
    const auto& runs = playback().runs();
    playback().play(forward);
    for (int moment = 0; moment < 42; ++moment) {
        pass(0.5);
        ASSERT_EQ(runs[0]->work(), runs[1]->work()) << moment;
    }
    EXPECT_TRUE(runs[0]->finished() && runs[1]->finished());
    playback().go_to_work(1234);
    model.settle();
    EXPECT_EQ(runs[0]->work(), 1234);
    EXPECT_EQ(runs[1]->work(), 1234);
}

TEST_F(Playing, ShowsTheFirstAndTheBestCheatSlowly) {
    std::map<std::int64_t, int> frames; // by saving
    playback().play(forward);
    while (playback().playing()) {
        pass(0.05);
        if (run().position() > 0 && run().kind().find) ++frames[run().step().value];
    }
    EXPECT_GE(frames[4], 15);
    EXPECT_GE(frames[64], 15);
}

TEST_F(Playing, TotalsEveryAlgorithmThatFitsThePart) {
    session().set_part(2);
    session().algorithm_table.fill(session().question(), session().budget());
    model.settle();
    const auto& rows = session().algorithm_table.rows();
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ(rows[1].totals->solution.answer, answer(2));
    EXPECT_EQ(rows[1].totals->work, 2 * 85 + 85 * 84); // two floods, and every pair
    EXPECT_LT(rows[0].totals->work_until_best, rows[0].totals->work);
    session().set_part(1);
    EXPECT_TRUE(rows.empty());
}

TEST_F(Playing, FallsBackWhenTheAlgorithmDoesNotFitThePart) {
    ASSERT_TRUE(session().set_algorithm("remove-wall"));
    session().set_part(2);
    EXPECT_EQ(session().algorithm(), "diamond");
    EXPECT_FALSE(session().set_algorithm("remove-wall"));
}

TEST_F(Playing, DropsAnAnswerTheMomentItsQuestionChanges) {
    ASSERT_TRUE(session().set_parameter("min-saving", 30));
    EXPECT_EQ(session().answers.of(1), nullptr);
    ASSERT_TRUE(session().set_parameter("min-saving", 50, true));
    EXPECT_EQ(answer(1), Answer(1));
    EXPECT_EQ(answer(2), Answer(285));
    EXPECT_FALSE(session().set_parameter("cheat-length", 8191));
    session().undo(); // the whole drag
    EXPECT_EQ(answer(1), Answer(44));
    session().redo();
    EXPECT_EQ(answer(1), Answer(1));
}

TEST_F(ModelTest, StopsEverySearchThatIsTooBigWithALabelledBound) {
    std::string cave;
    for (int valve = 0; valve < 64; ++valve) {
        cave += "Valve " + (valve == 0 ? "AA" : "V" + std::to_string(valve)) +
                " has flow rate=" + std::to_string(3 + valve * 7 % 23) + "; tunnels lead to valves " +
                (valve == 63 ? "AA" : "V" + std::to_string(valve + 1)) + ", " +
                (valve == 1 ? "AA" : "V" + std::to_string((valve + 63) % 64)) + '\n';
    }
    const std::array<std::pair<std::string, Parameters>, 2> problems{
        {{"ihgpwlah", {{"width", 6}, {"height", 6}}}, {cave, {{"agents", 8}, {"minutes", 200}}}}};
    for (const auto& [text, overrides] : problems) {
        model.adopt(*open_source(InputSource::named("big", text), all_puzzles(), {.part = 2, .overrides = overrides}));
        while (session().answers.of(2) == nullptr) {
            workers.wait_for_update(workers.updates());
            model.update(0);
        }
        model.stop_work();
        model.settle();
        EXPECT_FALSE(session().working());
        EXPECT_FALSE(session().answers.of(2)->exact);
        EXPECT_NE(playback().first_run()->index()->stop, Stop::none);
    }
}

} // namespace
} // namespace searchlight::test
