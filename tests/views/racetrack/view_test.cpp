// Picking, filtering and editing on the racetrack.
#include "tests/support/scratch.hpp"
#include "tests/views/racetrack/view_fixture.hpp"

namespace searchlight::racetrack {
namespace {

TEST_F(RacetrackView, OpensOnTheBestCheat) {
    open();
    ui.shoot("racetrack-example");
    EXPECT_THAT(ui.text(), HasSubstr("44 cheats save at least 2. The best, (7, 7) to (5, 7), saves 64: 84 honest - (18 "
                                     "from S + 2 jumped + 0 to E)."));
    EXPECT_THAT(ui.text(), HasSubstr("\nBest: saves 64\n"));
    EXPECT_TRUE(has({6, 7}, theme().highlight));
    EXPECT_TRUE(has({3, 2}, cell_colour::before()));
    EXPECT_EQ(ground({3, 2}), cell_colour::shade(shade_of(5, 84)));
    EXPECT_EQ(ground({9, 7}), cell_colour::shade(shade_of(20, 84))); // what it skips stays bright
    ui.layer("Best cheat");
    EXPECT_FALSE(has({6, 7}, theme().highlight));
    ui.layer("To E");
    EXPECT_EQ(ground({9, 7}), cell_colour::shade(shade_of(64, 84)));
}

TEST_F(RacetrackView, TwoClicksPickACheatOrSayWhyNot) {
    open();
    ui.hover(at({7, 1}));
    EXPECT_THAT(ui.text(), HasSubstr("Cell (7, 1) is 12 from S, 72 to E"));
    EXPECT_EQ(ground({9, 1}), cell_colour::shade(last_shade)); // the diamond's best landing
    EXPECT_EQ(ground({7, 3}), cell_colour::blank());
    ui.click(at({7, 1}));
    EXPECT_THAT(ui.text(), HasSubstr("Cheats from here\n1\n"));
    ui.hover(at({9, 1}));
    ui.shoot("racetrack-pinned");
    ui.click(at({9, 1}));
    EXPECT_EQ(session().selection(), pair({7, 1}, {9, 1}));
    EXPECT_THAT(ui.text(), HasSubstr("Cheat (7, 1) to (9, 1) saves 12: 84 honest - (12 from S + 2 jumped + 58 to E)."));
    EXPECT_TRUE(has({11, 1}, cell_colour::after()));
    EXPECT_TRUE(ui.has("cheat (7, 1) to (9, 1)")); // the table has scrolled to it

    ui.click(at({1, 1}));
    ui.click(at({9, 5}));
    EXPECT_THAT(ui.text(), HasSubstr("takes 12 moves, and a cheat may take only 2."));
    ui.click(at({1, 1}));
    ui.click(at({0, 1}));
    EXPECT_THAT(ui.text(), HasSubstr("(0, 1) is a wall"));
    ui.click(at({7, 7}));
    ui.click("Best from here");
    EXPECT_EQ(session().selection(), pair({7, 7}, {5, 7}));
    ui.press(key::escape);
    EXPECT_TRUE(session().selection().empty());
}

TEST_F(RacetrackView, TheTableIsArrowedThroughAndScrolled) {
    open();
    ui.click("cheat (7, 7) to (7, 9)");
    EXPECT_EQ(session().selection(), pair({7, 7}, {7, 9}));
    ui.press(key::down);
    EXPECT_EQ(session().selection(), pair({8, 7}, {8, 9}));
    EXPECT_TRUE(has({8, 8}, theme().highlight));
    for (int i = 0; i < 3; ++i) ui.press(key::up);
    EXPECT_EQ(session().selection(), pair({7, 7}, {5, 7}));
    EXPECT_TRUE(ui.playback().fitted());

    open_generated(141, 2);
    ui.click(ui.find("cheat table scrollbar").point(0.5F, 0.999F));
    ui.shoot("racetrack-table-end");
    EXPECT_THAT(ui.text(), HasSubstr(to_text(answer()) + "\n"));
    ui.click(ui.find("cheat table").point(0.5F, 0.5F));
    EXPECT_THAT(ui.text(), HasSubstr(" saves 100: "));
    ui.click(ui.find("picture").point(0.01F, 0.01F));
    ui.press(key::up);
    EXPECT_FALSE(ui.playback().fitted()); // the key is the speed's again
}

TEST_F(RacetrackView, ABrushFiltersTheMapTheTableAndTheExport) {
    open();
    const Rect bars = ui.find("histogram bars");
    ui.drag(bars.point(30.0F / 66, 0.5F), bars.point(50.0F / 66, 0.5F));
    ui.shoot("racetrack-brush");
    EXPECT_THAT(ui.text(), HasSubstr("3 cheats save from 30 to 50."));
    EXPECT_FALSE(ui.has("cheat (7, 7) to (5, 7)"));
    EXPECT_EQ(ground({8, 7}), cell_colour::shade(last_shade));
    EXPECT_EQ(ground({7, 1}), cell_colour::blank());

    const test::Scratch scratch;
    auto& scene = ui.app().shell().scene;
    const auto write = scene.view().table_writer(scene.frame(), scratch / "cheats.csv");
    ASSERT_TRUE(write({}, {.progress = [](float) {}}));
    const std::string csv = "from_x,from_y,to_x,to_y,length,saving\n7,7,7,9,2,40\n8,7,8,9,2,38\n9,7,9,9,2,36\n";
    EXPECT_EQ(test::file_text(scratch / "cheats.csv"), csv);
    const std::stop_source stopped;
    stopped.request_stop();
    EXPECT_FALSE(write(stopped.get_token(), {.progress = [](float) {}}));
    EXPECT_EQ(test::file_text(scratch / "cheats.csv"), csv);

    ui.click(bars.centre());
    EXPECT_TRUE(ui.has("cheat (7, 7) to (5, 7)"));
}

TEST_F(RacetrackView, ParametersUpdateTheHeatAndTheHistogram) {
    open();
    ui.layer("Heat");
    EXPECT_NE(ground({7, 1}), cell_colour::blank());
    ASSERT_TRUE(session().set_parameter("min-saving", std::int64_t{20}));
    ui.settle();
    EXPECT_EQ(ground({7, 1}), cell_colour::blank());
    EXPECT_THAT(ui.text(), HasSubstr("minimum 20"));
    EXPECT_THAT(ui.text(), HasSubstr("5 cheats save at least 20."));
}

TEST_F(RacetrackView, TheSearchShowsOnlyWhatItHasComeTo) {
    open();
    go_to_discovery({map().place({5, 1})});
    ui.shoot("racetrack-flood");
    EXPECT_EQ(ground({3, 2}), cell_colour::shade(shade_of(5, 84)));
    EXPECT_EQ(ground({9, 1}), cell_colour::unknown());
    EXPECT_TRUE(has({5, 1}, theme().frontier));

    go_to_discovery(pair({7, 7}, {5, 7}));
    ui.shoot("racetrack-scan");
    EXPECT_TRUE(has({6, 7}, theme().found));
    EXPECT_TRUE(ui.has("cheat (7, 7) to (5, 7)"));
    EXPECT_FALSE(ui.has("cheat (7, 7) to (7, 9)"));
    ui.press(key::left);
    EXPECT_FALSE(ui.has("cheat (7, 7) to (5, 7)"));
    ui.press(key::end);
    EXPECT_TRUE(ui.has("cheat (7, 7) to (7, 9)"));
    go_to(0);
    EXPECT_EQ(ground({3, 2}), cell_colour::unknown());
}

TEST_F(RacetrackView, RemoveWallFloodsThroughTheOpenedWall) {
    open(2, 1, "remove-wall");
    go_to_discovery(pair({7, 7}, {5, 7}));
    ui.shoot("racetrack-remove-wall");
    EXPECT_THAT(ui.text(), HasSubstr("Opening (6, 7) saves 64"));
    EXPECT_TRUE(has({6, 7}, theme().current));
    EXPECT_EQ(ground({1, 11}), cell_colour::unknown());
}

TEST_F(RacetrackView, TheCheaterWinsTheRace) {
    open();
    ui.click("Race it");
    EXPECT_TRUE(ui.playback().animating_result());
    session().playback.set_result_progress(0.7F);
    ui.settle();
    ui.shoot("racetrack-race");
    EXPECT_THAT(ui.text(), HasSubstr("the cheater finished at 20"));
    EXPECT_GT(ui.count(ui.find("picture"), honest_colour(), 2), 100);
    session().playback.set_result_progress(1);
    ui.settle();
    EXPECT_THAT(ui.text(), HasSubstr("The honest car takes 84 picoseconds and the cheater 20"));
}

TEST_F(RacetrackView, EditsFollowAtOnceAndAStrokeIsOneUndo) {
    open(1, 1, {}, "S....\n####.\n.....\n.####\n....E\n");
    enter_mode(Mode::edit);
    ui.drag(at({0, 1}), at({2, 1}));
    EXPECT_EQ(map().text(), "S....\n...#.\n.....\n.####\n....E\n");
    EXPECT_THAT(ui.text(), HasSubstr("The honest time is 8."));
    ui.click(at({0, 3}));
    EXPECT_EQ(answer(), Answer());
    EXPECT_THAT(ui.text(), HasSubstr("S cannot reach E"));
    ui.drag(at({4, 4}), at({4, 2}));
    ui.shoot("racetrack-edit");
    EXPECT_EQ(map().text(), "S....\n...#.\n....E\n#####\n.....\n");
    for (int i = 0; i < 3; ++i) ui.press({'Z', true});
    EXPECT_EQ(map().text(), "S....\n####.\n.....\n.####\n....E\n");
    EXPECT_EQ(ground({1, 1}), cell_colour::wall());
}

TEST_F(RacetrackView, AWitnessAndCheckedWorkAreDrawn) {
    open();
    enter_mode(Mode::diagnose);
    ui.submit("43");
    EXPECT_THAT(ui.text(), HasSubstr("Missed: saves 64"));
    EXPECT_TRUE(has({6, 7}, theme().cut));
    EXPECT_EQ(ui.count(ui.find("picture"), theme().found, 8) + ui.count(ui.find("picture"), theme().highlight, 8), 0);
    ui.submit("88");
    ui.shoot("racetrack-witness");
    EXPECT_THAT(ui.text(), HasSubstr("Wrongly counted: loses"));

    ui.clipboard = "7,7 5,7\n7,1 9,1\n9,1 9,3\n1,1 1,9\n";
    ui.click("Solver box");
    ui.press({'A', true});
    ui.press({'V', true});
    ui.shoot("racetrack-check");
    EXPECT_TRUE(has({1, 6}, theme().cut));
    EXPECT_TRUE(has({8, 8}, theme().cut));
    EXPECT_FALSE(has({6, 7}, theme().cut));
}

TEST_F(RacetrackView, AWitnessThatTurnsHasNoStraightArrowUnderIt) {
    open(76, 2);
    enter_mode(Mode::diagnose);
    ui.submit("0");
    look_away();
    EXPECT_THAT(ui.text(), HasSubstr("Missed: Cheat (1, 3) to (3, 7)"));
    EXPECT_TRUE(has({1, 5}, theme().cut));
    // The straight line cuts the corners of these two, which the jump goes round.
    EXPECT_FALSE(has({2, 4}, theme().cut));
    EXPECT_FALSE(has({2, 7}, theme().cut));
}

TEST_F(RacetrackView, NoSpoilersHidesTheBestAndTheTable) {
    open(50, 2);
    ui.click("No spoilers");
    look_away();
    EXPECT_THAT(ui.text(), Not(HasSubstr("285")));
    EXPECT_THAT(ui.text(), Not(HasSubstr("saves 76")));
    EXPECT_FALSE(ui.has("cheat table"));
    EXPECT_EQ(ui.count(ui.find("picture"), cell_colour::before(), 2), 0);
}

TEST_F(RacetrackView, CheckTakesTheKeyboardAndShowsTheFindingThatIsClicked) {
    open(38);
    ui.choose("My work");
    ui.type("7,7 5,7\n");
    EXPECT_THAT(ui.text(), HasSubstr("Missed: saves 40"));
    ui.click("Finding 3");
    EXPECT_THAT(ui.text(), HasSubstr("Missed: saves 38"));
    EXPECT_TRUE(has({8, 8}, theme().cut));
    EXPECT_FALSE(has({7, 8}, theme().cut));
}

} // namespace
} // namespace searchlight::racetrack
