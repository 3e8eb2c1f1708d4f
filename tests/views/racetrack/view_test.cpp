#include "app/views/racetrack/picture.hpp"
#include "solvers/racetrack/algorithms/search.hpp"
#include "solvers/racetrack/map.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::racetrack {
namespace {

using namespace ui;
using testing::HasSubstr;
using testing::Not;

class RacetrackView : public testing::Test {
protected:
    void open(std::int64_t minimum = 2, int part = 1, const std::string& algorithm = {},
              std::string_view text = example_map) {
        ui.open(std::string(text), {.part = part, .overrides = {{"min-saving", minimum}}, .algorithm = algorithm});
    }
    void open_generated(int size, int part) { open(100, part, {}, puzzle().generate({1, size, "corridor"})); }
    Session& session() { return *ui.model.session(); }
    const Map& map() { return session().input()->as<Map>(); }
    const Answer& answer() { return session().answers.of(session().task().part)->answer; }
    Vec at(Cell cell) { return ui.locate(map().place(cell)); }
    float scale() { return at({1, 0}).x - at({0, 0}).x; }
    // The cell's own colour, in a corner that lines and numbers leave free.
    Colour ground(Cell cell) { return ui.pixel(at(cell) + Vec(0.4F, 0.4F) * scale()); }
    bool has(Cell cell, Colour colour) {
        return ui.count(Rect::around(at(cell), Vec(0.9F, 0.9F) * scale()), colour) > 8;
    }
    Selection pair(Cell from, Cell to) { return {map().place(from), map().place(to)}; }
    void look_away() { ui.hover({1, 1}); }
    void go_to(std::int64_t step) {
        session().playback.go_to(step);
        ui.settle();
    }
    void go_to_discovery(const Selection& selection) {
        session().playback.jump_to_discovery(selection);
        ui.settle();
    }
    void enter_mode(Mode mode) {
        session().set_mode(mode);
        ui.settle();
    }

    test::Driver ui{1440, 880};
};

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
    ASSERT_TRUE(write({}, [](float) {}));
    const std::string csv = "from_x,from_y,to_x,to_y,length,saving\n7,7,7,9,2,40\n8,7,8,9,2,38\n9,7,9,9,2,36\n";
    EXPECT_EQ(test::file_text(scratch / "cheats.csv"), csv);
    const std::stop_source stopped;
    stopped.request_stop();
    EXPECT_FALSE(write(stopped.get_token(), [](float) {}));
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

TEST_F(RacetrackView, ZoomsAndKeepsItsViewInAWorkspace) {
    open_generated(141, 2);
    ui.shoot("racetrack-generated");
    const float fitted = scale();
    ui.click("Zoom in");
    ui.shoot("racetrack-close");
    EXPECT_GT(scale(), 4 * fitted);
    ui.layer("Heat");
    const Vec corner = at({0, 0});
    View& view = ui.app().shell().scene.view();
    ViewState saved;
    view.persist({saved, true});
    ui.press('F');
    EXPECT_EQ(scale(), fitted);
    ViewState wild{{"tint", 1e30}, {"brush.lowest", 9}, {"brush.highest", -1e300}, {"map.zoom", -3}};
    view.persist({wild, false});
    ui.settle();
    view.persist({saved, false});
    ui.settle();
    EXPECT_EQ(at({0, 0}), corner);
    EXPECT_THAT(ui.text(), HasSubstr("Cheats that start here"));
}

TEST_F(RacetrackView, AnOfficialMapIsAtLeast600PixelsHighOnALaptop) {
    ui.resize(1366, 768);
    open_generated(141, 1);
    EXPECT_GE(141 * scale(), 600);
}

TEST_F(RacetrackView, TheCameraGoesInForAPinnedStartAndOutAgain) {
    open_generated(141, 1);
    const float fitted = scale();
    const Cell start = map().is_track({71, 71}) ? Cell(71, 71) : Cell(69, 71);
    ui.click(at(start));
    EXPECT_GT(scale(), 30);
    const Vec corner = at({0, 0});
    ui.click(at(start + Cell(2, 0)));
    EXPECT_EQ(at({0, 0}), corner) << "it keeps still under the mouse";
    EXPECT_EQ(session().selection(), pair(start, start + Cell(2, 0)));
    EXPECT_GT(scale(), 30);
    ui.press(key::escape);
    EXPECT_EQ(scale(), fitted);
}

TEST_F(RacetrackView, TheCameraGlidesInToASlowStepAndOutAtSpeed) {
    open_generated(141, 1);
    const float fitted = scale();
    session().playback.step(PlayDirection::forward);
    std::set<float> scales;
    for (int frame = 0; frame < 12; ++frame) {
        ui.frame(0.02);
        scales.insert(scale());
    }
    EXPECT_GT(scales.size(), 8U);
    ui.press('N');
    EXPECT_GT(scale(), 30);
    EXPECT_TRUE(ui.find("picture").inset(60).contains(ui.locate(ui.playback().first_run()->run()->step().place)));
    session().playback.set_speed(1000);
    ui.press(' ');
    ui.pass(2);
    EXPECT_EQ(scale(), fitted);
}

TEST_F(RacetrackView, TheCameraYieldsToTheMouseAndToItsSwitch) {
    open_generated(141, 1);
    const float fitted = scale();
    ui.wheel(ui.find("picture").centre(), 2);
    const Vec corner = at({0, 0});
    ui.press('N');
    EXPECT_EQ(at({0, 0}), corner);
    ui.press('F');
    EXPECT_EQ(scale(), fitted);
    ui.press('N');
    EXPECT_GT(scale(), 30);
    ui.layer("Zoom in on slow steps");
    ui.press('N');
    EXPECT_EQ(scale(), fitted);
}

TEST_F(RacetrackView, NoNoteCoversTheCheatOrAFlag) {
    open();
    const auto measured = MeasuredMap::measure(as_map(session().input()));
    const std::vector<Cheat> cheats = CheatTable::build(*measured, {2, 2})->page(*measured, 0, 44).value();
    ASSERT_EQ(cheats.size(), 44U);
    for (const Cheat& cheat : cheats) {
        session().select(pair(cheat.from, cheat.to));
        ui.settle();
        std::vector<Cell> cells = measured->jump(cheat.from, cheat.to);
        cells.insert(cells.end(), {map().start, map().end});
        for (const char* note : {"note on the start", "note on the end", "verdict"}) {
            for (const Cell cell : cells)
                EXPECT_FALSE(ui.find(note).overlaps(Rect::around(at(cell), Vec(0.7F, 0.7F) * scale()))) << name(cheat);
        }
    }
}

TEST(Highlight, IsFarFromEveryColourOfTheRamp) {
    const test::Driver ui;
    for (const bool light : {false, true}) {
        apply_theme(light, 1);
        for (int along = 0; along <= 100; ++along) {
            const auto apart = [&](int shift) {
                return std::abs(static_cast<int>(ramp(static_cast<float>(along) / 100) >> shift & 0xFF) -
                                static_cast<int>(theme().highlight >> shift & 0xFF));
            };
            EXPECT_GT(apart(0) + apart(8) + apart(16), 200) << along;
        }
    }
}

TEST_F(RacetrackView, ALargeMapShowsThinTrackAndIsCrispCloseUp) {
    // Most of it is wall, so that the search is short.
    constexpr int side = 2100;
    std::string text = "S" + std::string(side - 1, '.') + '\n';
    for (int y = 1; y + 1 < side; ++y) text += std::string(side - 1, '#') + ".\n";
    text += "E" + std::string(side - 1, '.') + '\n';
    open(2, 1, {}, text);
    const Cell corner(side - 1, side - 1);
    const Colour there = cell_colour::shade(shade_of(2 * (side - 1), 3 * (side - 1)));
    EXPECT_GT(ui.count(Rect::around(at({side - 1, side - 60}), {8, 8}), there, 12), 3);
    ui.wheel(at(corner) - Vec(2, 2), 16);
    const Rect picture = ui.find("picture");
    for (int pull = 0; pull < 2; ++pull) ui.drag(picture.point(0.9F, 0.9F), picture.point(0.1F, 0.1F));
    ui.layer("Best cheat");
    ui.shoot("racetrack-large");
    EXPECT_GT(scale(), 10);
    EXPECT_EQ(ground(corner), there);
    EXPECT_EQ(ground(corner - Cell(1, 1)), cell_colour::wall());
}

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
