#include <gmock/gmock.h>

#include "app/views/common/grid_view.hpp"
#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

using testing::HasSubstr;

struct GridView : testing::Test {
    void open(const std::string& text, OpenOptions options = {}) {
        options.puzzle = find_puzzle(all_puzzles(), grid_name);
        driver.model.open(InputSource::named("map", text), options);
        driver.settle();
    }
    [[nodiscard]] Answer answer(int part = 1) { return driver.session().answers.of(part)->answer; }
    // Near a cell's top right corner, which its number, its character and a way all leave free.
    ui::Colour colour_of(Place place) {
        const float side = driver.locate(1).x - driver.locate(0).x;
        return driver.pixel(driver.locate(place) + ui::Vec(0.3F, -0.4F) * side);
    }

    Driver driver;
};

TEST_F(GridView, ShowsTheBestWayBesideAnInexactOne) {
    open("S99E\n....\n", {.algorithm = "bfs"});
    EXPECT_THAT(driver.text(), HasSubstr("The best way costs 5."));
    EXPECT_TRUE(driver.shows("bfs (not exact)") && driver.shows("Best way"));
    open("S..E\n....\n", {.algorithm = "bfs"});
    EXPECT_THAT(driver.text(), HasSubstr("The shortest way has 3 moves"));
    EXPECT_FALSE(driver.shows("not exact") || driver.shows("Best way"));
}

TEST_F(GridView, ShadesGroundByItsCost) {
    open("SE.59\n.....\n");
    EXPECT_EQ(colour_of(2), colour_of(9));
    EXPECT_NE(colour_of(3), colour_of(2));
    EXPECT_EQ(colour_of(4), ui::cell_colour::ground(1));
}

TEST_F(GridView, IsPaintedAndUndone) {
    open("S...E\n.....\n.....\n");
    driver.click("Edit");
    driver.drag(driver.locate(2), driver.locate(7));
    EXPECT_EQ(driver.session().input()->text(), "S.#.E\n..#..\n.....\n");
    EXPECT_EQ(answer(), Answer(8));
    driver.click("Cost");
    driver.drag(driver.locate(0), driver.locate(10));
    driver.click("E");
    driver.click(driver.locate(14));
    EXPECT_EQ(driver.session().input()->text(), "S.#..\n5.#..\n5...E\n");
    for (int stroke = 0; stroke < 3; ++stroke) driver.press({'Z', true});
    EXPECT_EQ(answer(), Answer(4));
}

TEST_F(GridView, AMapIsReadEitherWayAndStaysAGridWhenItsFileChanges) {
    const Scratch folder;
    driver.drop(folder.put("map", "#####\n#S.E#\n#####\n"));
    driver.choose("Read the map as a grid");
    EXPECT_EQ(answer(), Answer(2));
    driver.model.save_input(folder / "saved");
    driver.settle();
    folder.put("saved", "######\n#S..E#\n######\n");
    driver.frame(1);
    driver.settle();
    EXPECT_EQ(answer(), Answer(3));
    driver.choose("Read the map as a grid");
    EXPECT_EQ(driver.session().puzzle().info.name, "racetrack");
}

TEST_F(GridView, OpensAWorkspaceThatNamesNoAlgorithm) {
    driver.drop(case_path("stored/workspace-3-grid.searchlight"));
    EXPECT_EQ(answer(), Answer(4));
    EXPECT_EQ(driver.session().selection().place, 5U);
    EXPECT_EQ(driver.playback().breakpoints().size(), 1U);
    EXPECT_EQ(driver.app().shell().scene.view_state().at("tree"), 1);
}

} // namespace
} // namespace searchlight::test
