// The racetrack's camera, and what it shows from near and far.
#include "tests/views/racetrack/view_fixture.hpp"

namespace searchlight::racetrack {
namespace {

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

} // namespace
} // namespace searchlight::racetrack
