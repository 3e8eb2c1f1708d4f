// What the racetrack shows while a search is stepped through.
#include "tests/views/racetrack/view_fixture.hpp"

namespace searchlight::racetrack {
namespace {

TEST_F(RacetrackView, EachPhaseOpensWithItsPurposeAndKeepsItAsItsCaption) {
    open_generated(61, 2);
    ui.press(' ');
    ui.pass(0.5);
    EXPECT_THAT(ui.text(), HasSubstr("1 of 3  ·  Flood from S"));
    const AlgorithmRun& run = *ui.playback().first_run();
    std::set<int> fast_phases;
    while (ui.playback().playing()) {
        if (ui.playback().speed() > 40) {
            fast_phases.insert(run.run()->step().phase);
            ASSERT_TRUE(ui.shows(run.search()->info().phases[run.run()->step().phase].purpose));
        }
        ui.frame(0.2);
        ui.settle();
    }
    EXPECT_EQ(fast_phases.size(), 3U);
}

TEST_F(RacetrackView, TheScanShowsTheTwoDistancesOfItsSum) {
    open();
    go_to_discovery(pair({7, 1}, {9, 1}));
    EXPECT_THAT(ui.text(), HasSubstr("\n12 from S\n"));
    EXPECT_THAT(ui.text(), HasSubstr("\n58 to E\n"));
}

TEST_F(RacetrackView, TheTwoDistancesStayApartInTheMapsCorner) {
    open_generated(141, 2);
    const auto& phases = ui.playback().first_run()->index()->phase_lengths;
    for (int tried = 1; tried <= 60; ++tried) {
        go_to(phases[phase::from_start] + phases[phase::from_end] + 1 + tried);
        EXPECT_FALSE(ui.find("note on the start").overlaps(ui.find("note on the end"))) << tried;
    }
}

TEST_F(RacetrackView, AFloodsMarksDoNotHideTheDistanceOfTheStep) {
    open();
    go_to_discovery({map().place({5, 1})});
    EXPECT_GT(ui.count(Rect::around(at({5, 1}), Vec(0.5F, 0.5F) * scale()), theme().text, 60), 8);
}

TEST_F(RacetrackView, JumpsFollowTheThresholdAndTheScan) {
    const auto is_crossed = [&](Cell wall) {
        return ui.count(Rect::around(at(wall), {8, 8}), cell_colour::wall(), 6) < 50;
    };
    open(12);
    EXPECT_FALSE(is_crossed({8, 1}));
    ui.layer("All cheats as jumps");
    EXPECT_TRUE(is_crossed({8, 1})); // saves 12
    ASSERT_TRUE(session().set_parameter("min-saving", 13));
    ui.settle();
    EXPECT_FALSE(is_crossed({8, 1}));
    EXPECT_TRUE(is_crossed({9, 8})); // saves 36
    ASSERT_TRUE(session().set_parameter("min-saving", 12));
    ui.settle();
    go_to_discovery(pair({7, 7}, {5, 7}));
    EXPECT_TRUE(is_crossed({8, 1}));
    EXPECT_FALSE(is_crossed({9, 8}));
}

TEST_F(RacetrackView, TheLegendSaysWhichJumpsAreDrawn) {
    open_generated(141, 2);
    ui.layer("All cheats as jumps");
    EXPECT_THAT(ui.text(), HasSubstr("The best 2,000 of " + to_text(answer()) + " cheats"));
}

TEST_F(RacetrackView, AMidTrackCheatIsRingedAndItsRoutesDoNotGlare) {
    open_generated(141, 1);
    const auto measured = MeasuredMap::measure(as_map(session().input()));
    const Cheat cheat = CheatTable::build(*measured, {2, 100})->page(*measured, 400, 1)->at(0);
    ASSERT_GT(std::min(measured->before(cheat.from), measured->after(cheat.to)), 1000);
    session().select(pair(cheat.from, cheat.to));
    ui.settle();
    const Rect whole{at({0, 0}), at({140, 140})};
    EXPECT_LT(ui.count(whole, cell_colour::before()) + ui.count(whole, cell_colour::after()), 1500);
    EXPECT_GT(ui.count(Rect::around(at(cheat.from), {60, 60}), theme().highlight), 200);
}

TEST_F(RacetrackView, TheNoteFollowsStepsTakenAfterASelection) {
    open_generated(141, 1);
    ui.press('N');
    session().select(pair(map().start, map().end));
    ui.settle();
    ui.press('N');
    const Step step = ui.playback().first_run()->run()->step();
    EXPECT_THAT(ui.text(), HasSubstr("saves " + grouped(step.value) + "\n"));
    EXPECT_FALSE(session().selection().empty());
}

TEST_F(RacetrackView, TheMapAndTheStateAgreeOnTheBestInEveryFrame) {
    open_generated(141, 1);
    ui.press('N');
    session().playback.set_speed(2e4);
    session().playback.play(PlayDirection::forward);
    for (int frame = 0; frame < 60; ++frame) {
        ui.frame(0.02);
        const std::string best =
            grouped(ui.playback().first_run()->run()->state().as<SearchState>()->tally.best->saving);
        EXPECT_TRUE(ui.shows("Best saving\n" + best + "\n")) << frame;
        EXPECT_TRUE(ui.shows("Best so far: saves " + best + "\n") || !ui.shows("Best so far: ")) << frame;
    }
    EXPECT_TRUE(ui.shows("Best so far: "));
}

TEST_F(RacetrackView, TheTableListsNothingAheadOfAPlayingScan) {
    open_generated(141, 2);
    const Cheat best = *findings(*session().answers.of(2)).best;
    ASSERT_TRUE(ui.has("cheat " + name(best)));
    go_to_discovery(pair(best.from, best.to));
    session().playback.set_speed(1e5);
    session().playback.play(PlayDirection::back);
    for (int frame = 0; frame < 30; ++frame) {
        ui.frame(0.02);
        const SearchState& scan = *ui.playback().first_run()->run()->state().as<SearchState>();
        ASSERT_TRUE(scan.from >= best.from || !ui.has("cheat " + name(best))) << frame;
    }
}

} // namespace
} // namespace searchlight::racetrack
