// Bookmarks, predictions and the presentation, through the real interface.
#include "app/io/process.hpp"
#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

using namespace ui;

struct Lessons : testing::Test {
    [[nodiscard]] const Annotation& annotation(std::size_t index) const {
        return ui.model.lesson.bookmarks.all().at(index).annotation;
    }
    void add_at(const char* step) {
        ui.enter("Step", step);
        ui.press('M');
    }

    Scratch folder;
    Driver ui;
};

TEST_F(Lessons, BookmarksAreAddedWalkedAndMarkedOnTheTimeline) {
    ui.open(case_text("examples/racetrack.txt"));
    EXPECT_FALSE(ui.has("Next"));
    add_at("20");
    ui.click("Step list");
    ui.wheel(ui.find("picture").centre(), 3);
    add_at("500");
    ui.press(key::page_up);
    EXPECT_TRUE(ui.playback().position() == 20 && ui.shows("Bookmark 1 of 2") && ui.session().tab.empty());
    EXPECT_EQ(ui.app().shell().scene.view_state().at("map.zoom"), 1);
    EXPECT_LT(ui.find("Flag 1").max.x, ui.find("Flag 2").min.x);
    ui.click("Flag 2");
    EXPECT_TRUE(ui.playback().position() == 500 && ui.session().tab == "Step list");
    EXPECT_GT(ui.app().shell().scene.view_state().at("map.zoom"), 2);
    ui.click("Put the note away");
    EXPECT_FALSE(ui.has("Next"));
    ui.press('2');
    EXPECT_FALSE(ui.has("Flag 1"));
}

TEST_F(Lessons, TheDialogRenamesReordersAndDeletesWithUndo) {
    ui.open("ihgpwlah");
    add_at("3");
    add_at("9");
    ui.enter("Step", "30");
    ui.app().post(Chord{'M', false, true});
    ui.type("M"); // as the window reports that key
    ui.type("100% ##mine");
    std::string note;
    for (int word = 0; word < 20; ++word) note += "words, ";
    ui.click("Note");
    ui.type(note);
    ui.click("Play on");
    EXPECT_TRUE(annotation(1) == Annotation("100% ##mine", note, Annotation::Then::play_on, 30));
    ui.click("Move up");
    EXPECT_EQ(annotation(0).note, note);
    ui.click("Delete");
    EXPECT_EQ(annotation(0).note, "");
    for (int change = 0; change < 4; ++change) ui.press({'Z', true});
    EXPECT_TRUE(annotation(1) == Annotation("100% ##mine"));

    ui.click("Bookmark 2");
    ui.clipboard = std::string(700, 'x');
    ui.click("Note");
    ui.press({'V', true});
    EXPECT_TRUE(annotation(1).note.size() == Annotation::longest_note && ui.shows("cut off"));
}

TEST_F(Lessons, QuittingOffersToSaveTheBookmarks) {
    ui.open("ihgpwlah");
    ui.press('M');
    ui.press({'W', true});
    ui.press({'Q', true});
    ASSERT_TRUE(ui.shows("Unsaved bookmarks"));
    ui.click("Save…");
    ui.click("Embed my own input");
    ui.click("Save…");
    ui.enter("File name", (folder / "a.searchlight").string());
    EXPECT_TRUE(ui.model.quitting());
    EXPECT_TRUE(parse_workspace(file_text(folder / "a.searchlight"))->has_bookmarks);
}

TEST_F(Lessons, MyOwnInputIsNeverEmbeddedUnlessITickThat) {
    const std::string lesson = (folder / "lesson.searchlight").string();
    const auto saved = [&](bool tick) {
        std::filesystem::remove(lesson);
        ui.choose("Save workspace…");
        if (tick) ui.click("Embed my own input");
        ui.click("Save…");
        ui.enter("File name", lesson);
        return file_text(lesson);
    };
    ui.open("ihgpwlah");
    ui.choose("Tour of this puzzle");
    ui.press('M');
    const std::string of_the_tour(ui.session().input()->quote()->text);
    ui.drop(folder.put("mine.txt", "kglvqrro"));
    ui.press('M');
    const std::string first = saved(false);
    EXPECT_TRUE(first.contains(of_the_tour) && !first.contains("kglvqrro"));
    EXPECT_TRUE(saved(true).contains("kglvqrro"));
    ui.drop(lesson);
    EXPECT_FALSE(saved(false).contains("kglvqrro"));
}

TEST_F(Lessons, AClickerPassesAMissingInputAndItsFileCanBeFound) {
    ui.drop(folder.put("moved.searchlight", case_text("stored/workspace-3.searchlight")));
    EXPECT_TRUE(ui.shows("An input is missing") && ui.shows("Bookmark 2 of 3"));
    ui.press(key::escape);
    ui.press(key::page_up);
    EXPECT_TRUE(ui.shows("Bookmark 1: Two at once"));
    ui.press(key::page_down);
    EXPECT_TRUE(!ui.shows("An input is missing") && ui.shows("Bookmark 2 of 3"));

    ui.press({'M', false, true});
    ui.click("Bookmark 1");
    ui.click("Predict");
    ui.click("Find its input…");
    ui.click("Find the file…");
    ui.enter("File name", case_path("examples/racetrack-corner.txt").string());
    EXPECT_TRUE(ui.shows("An input has changed") && ui.has("Use it anyway"));
    ui.click("Find the file…");
    ui.enter("File name", case_path("examples/racetrack.txt").string());
    EXPECT_TRUE(ui.shows("Bookmark 1 of 3") && ui.session().puzzle().info.name == "racetrack");
}

TEST_F(Lessons, AClickInEachPictureAnswersAPrediction) {
    // The place that each takes next after that step, and one that it does not.
    const std::vector<std::tuple<const char*, const char*, Place, Place>> questions{
        {"racetrack.txt", "3", 31, 46}, {"vault-ihgpwlah.txt", "9", 1, 4}, {"valves.txt", "62", 7, 3}};
    for (const auto& [example, step, right, wrong] : questions) {
        ui.open(case_text(std::string("examples/") + example));
        ui.enter("Step", step);
        ui.press('P');
        ui.click(ui.locate(wrong));
        EXPECT_TRUE(ui.shows("Your guess") && ui.shows("it is " + ui.session().places().label(right))) << ui.text();
        ui.enter("Step", step);
        ui.click(ui.locate(right));
        EXPECT_TRUE(ui.shows("1 of 2 right") && ui.shows(ui.model.lesson.prediction.choice().reason)) << example;
    }
}

TEST_F(Lessons, AClickerDrivesThePresentation) {
    ui.drop(case_path("stored/workspace-3.searchlight"));
    ui.press(key::f5);
    EXPECT_TRUE(ui.shows(annotation(0).note) && !ui.has("Timeline") && !ui.has("Line 1"));
    ui.press(key::page_down);
    EXPECT_TRUE(ui.shows("Which room") && ui.shows("Open door"));
    ui.press('K');
    EXPECT_TRUE(ui.has("Line 1"));
    ui.press(key::page_down);
    EXPECT_TRUE(ui.shows("It is (0, 0)") && ui.shows("2 of 3"));
    ui.press('.');
    EXPECT_EQ(ui.text(), "");
    ui.press(key::page_down);
    EXPECT_TRUE(ui.shows("2 of 3"));
    ui.press(key::page_down);
    EXPECT_TRUE(ui.shows("3 of 3") && ui.playback().animating_result());
    ui.press(key::escape);
    EXPECT_TRUE(ui.has("Timeline"));
}

TEST_F(Lessons, WithoutBookmarksThePresentationShowsTheCaptionAndSteps) {
    ui.open("ihgpwlah");
    ui.press(key::f11);
    ui.press(key::page_down);
    EXPECT_TRUE(ui.shows("Start with the empty path") && ui.shows("2016, day 17"));
    for (const auto& [width, height] : {std::pair(1280, 720), std::pair(1920, 1080)}) {
        ui.resize(width, height);
        EXPECT_GT(ui.find("tree").height(), 0.6F * static_cast<float>(height));
        EXPECT_GT(px(small_text), static_cast<float>(height) / 40);
    }
}

TEST_F(Lessons, HelpHasTheRulesAndTheTourOfTheOpenPuzzle) {
    for (const Puzzle* puzzle : all_puzzles()) {
        if (puzzle->info.name == grid_name) continue; // it has no tour
        ui.open(std::string(puzzle->info.example));
        ui.choose("Rules of this puzzle");
        EXPECT_TRUE(ui.shows(puzzle->info.rules.at(0)));
        ui.click("Take the tour");
        EXPECT_TRUE(ui.shows("Tour: 1 of") && &ui.session().puzzle() == puzzle);
    }
    ui.press({'W', true});
    ui.click("Tour");
    EXPECT_TRUE(ui.shows("Tour: 1 of"));
}

} // namespace
} // namespace searchlight::test
