#include "app/shell/commands.hpp"
#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::test {
namespace {

using namespace ui;

struct Debugging : testing::Test {
    Debugging() { ui.open(case_text("examples/racetrack.txt"), {.overrides = {{"min-saving", 2}}}); }

    [[nodiscard]] const searchlight::Run& run() const { return *ui.playback().first_run()->run(); }
    [[nodiscard]] std::int64_t position() const { return run().position(); }
    [[nodiscard]] std::string lit_line() const {
        return "Line " + std::to_string(run().search().info().line_of(run().step().kind) + 1);
    }

    Driver ui{1440, 900};
};

TEST_F(Debugging, KeysAndButtonsStepBothWaysWithASentence) {
    ui.press(key::right);
    ui.click("Step on");
    ui.click("Step on");
    EXPECT_EQ(position(), 3);
    EXPECT_TRUE(ui.shows(run().sentence().full));
    ui.press(key::left);
    ui.click("Step back");
    EXPECT_EQ(position(), 1);
    ui.press(key::end);
    EXPECT_TRUE(ui.playback().first_run()->finished());
    ui.press(key::home);
    EXPECT_EQ(position(), 0);
    ui.click("Show the solved picture");
    EXPECT_TRUE(ui.playback().solved());
}

TEST_F(Debugging, TheLitLineStaysInViewWhenTheSearchStartsAnew) {
    ui.resize(1024, 540);
    ui.open(case_text("examples/valves.txt"));
    ui.press(key::end);
    ui.press(key::left);
    EXPECT_FALSE(ui.has("Line 1"));
    ui.press('C');
    EXPECT_FALSE(ui.has("Line 1"));
    EXPECT_TRUE(ui.has(lit_line()));
}

TEST_F(Debugging, NoKeyIsDroppedOnASlowFrame) {
    for (int press = 0; press < 20; ++press) ui.app().post(Chord{key::right});
    ui.settle();
    EXPECT_EQ(position(), 20);
}

TEST_F(Debugging, PlaysPausesAndChangesSpeed) {
    ui.press(' ');
    ui.pass(1.5);
    EXPECT_EQ(position(), 2) << "the first steps are slow enough to read";
    ui.pass(1.5);
    const double fitted = ui.playback().speed();
    ui.press(key::up);
    EXPECT_DOUBLE_EQ(ui.playback().speed(), 2 * fitted);
    ui.click("Play or pause");
    const std::int64_t paused = position();
    ui.pass(0.3);
    EXPECT_TRUE(paused > 0 && position() == paused);
    ui.click("Play backwards");
    ui.pass(1);
    EXPECT_LT(position(), paused);
    ui.click(ui.find("Speed").point(0.01F, 0.5F));
    EXPECT_EQ(ui.playback().speed(), Playback::slowest);
    ui.click("Fit into 20 seconds");
    EXPECT_TRUE(ui.playback().fitted());
}

TEST_F(Debugging, ScrubsZoomsAndTakesATypedStep) {
    const Rect bar = ui.find("Timeline");
    EXPECT_GT(ui.count(bar, theme().found), 44);
    ui.drag(bar.point(0.1F, 0.6F), bar.point(0.6F, 0.6F));
    const std::int64_t middle = position();
    ui.click(bar.point(0.9F, 0.6F));
    const std::int64_t wide_reach = position() - middle;
    ui.wheel(bar.point(0.6F, 0.6F), 5);
    ui.click(bar.point(0.9F, 0.6F));
    EXPECT_TRUE(position() > middle && position() - middle < wide_reach / 3);
    ui.enter("Step", "123");
    EXPECT_EQ(position(), 123);
}

TEST_F(Debugging, LightsTheLineAndShowsTheRealQueue) {
    ui.enter("Step", "2");
    const Vec corner = ui.find(lit_line()).point(0.98F, 0.5F);
    EXPECT_NE(ui.pixel(corner), theme().panel);
    const Inspection inspection = run().search().inspect(run().state());
    EXPECT_TRUE(ui.shows(inspection.container) && ui.shows(inspection.fields.at(0).value.full));
    ui.press('N');
    EXPECT_EQ(ui.pixel(corner), theme().panel);
}

TEST_F(Debugging, JumpsByFindAndByItem) {
    ui.press('N');
    const std::int64_t first = position();
    ui.click("Next find");
    EXPECT_TRUE(run().kind().find && position() > first);
    ui.press({'N', false, true});
    EXPECT_EQ(position(), first);
    ui.press({key::right, false, true});
    EXPECT_TRUE(run().kind().item && position() > first);
    ui.press({key::left, false, true});
    EXPECT_TRUE(run().kind().item && position() < first);
    ui.click("Previous find");
    EXPECT_TRUE(ui.shows("There is no find before this step."));
}

TEST_F(Debugging, TheStepListFiltersAndJumps) {
    ui.press('N');
    const std::int64_t first = position();
    const std::string kind(run().kind().name);
    ui.press('N');
    const std::int64_t second = position();
    ui.click("Step list");
    ui.click("Step " + std::to_string(second - 1));
    EXPECT_EQ(position(), second - 1);
    for (int notch = 0; notch < 5 && !ui.has(kind); ++notch)
        ui.wheel(ui.find("Tabs splitter").point(0.05F, 0) + Vec{0, 80}, -1);
    ui.click(ui.find(kind).centre(), 0, true);
    EXPECT_FALSE(ui.has("Step " + std::to_string(second - 1)));
    ui.click("Step " + std::to_string(first));
    EXPECT_EQ(position(), first);
}

TEST_F(Debugging, BreaksOnALineANumberAndACell) {
    ui.press('N');
    const std::int64_t find = position();
    ui.click(lit_line());
    ui.press(key::home);
    ui.press('B');
    EXPECT_EQ(position(), find);

    ui.click("Breakpoints");
    ui.click("Remove");
    ui.enter("Condition", "speed > 3");
    EXPECT_TRUE(ui.shows("no 'speed'"));
    ui.enter("Condition", "saving >= 64");
    ui.press(key::end);
    ui.click(ui.find("Speed").point(0.99F, 0.5F));
    ui.click("Play backwards");
    ui.pass(0.3);
    EXPECT_TRUE(ui.shows("Stopped at a breakpoint.") && run().sentence().full.contains("64"));

    ui.click("saving >= 64");
    constexpr Place cell = 1 * 15 + 3;
    ui.click(ui.locate(cell));
    ui.press({'B', true});
    ui.press(key::home);
    ui.press(' ');
    ui.pass(0.3);
    EXPECT_EQ(run().step().place, cell);
    EXPECT_TRUE(ui.shows("cell (3, 1)"));
}

TEST_F(Debugging, GoesToTheStepThatFoundTheSelection) {
    constexpr Place cell = 1 * 15 + 3;
    ui.click(ui.locate(cell));
    ui.click("Step that found it");
    EXPECT_FALSE(ui.playback().solved());
    EXPECT_EQ(run().step().place, cell);
    ui.press(key::escape);
    EXPECT_TRUE(ui.session().selection().empty());
}

TEST_F(Debugging, ComparesTwoAlgorithmsAndLabelsTheInexactOne) {
    ui.click("Compare two algorithms");
    ui.click("Compared algorithm");
    ui.click("remove-wall (not exact)");
    EXPECT_TRUE(ui.shows("It finds the true answer here, 44, but can miss it on other inputs."));
    ui.click("Best so far");
    const Rect chart = ui.find("Best so far chart");
    EXPECT_GT(ui.count(chart, theme().found), 100);
    EXPECT_EQ(ui.count(chart, category(0)) + ui.count(chart, category(1)), 0) << "those colours are the agents'";
    ui.click(chart.point(0.3F, 0.5F));
    EXPECT_GT(ui.playback().work(), 0);
    EXPECT_EQ(ui.playback().runs()[1]->work(), std::min(ui.playback().work(), ui.playback().runs()[1]->total_work()));
    EXPECT_FALSE(ui.playback().solved());
}

TEST_F(Debugging, SlidersAndPartsAreLive) {
    ui.press('2');
    ui.enter("Minimum saving", "50");
    EXPECT_TRUE(ui.shows("285\n"));
    const Rect slider = ui.find("Cheat length slider");
    ui.drag(slider.centre(), slider.point(0, 0.5F));
    EXPECT_EQ(ui.session().task().number("cheat-length"), 1);
    ui.press({'Z', true});
    EXPECT_EQ(ui.session().task().number("cheat-length"), 20);
    ui.click("Answer 2");
    EXPECT_EQ(ui.clipboard, "285");
}

TEST_F(Debugging, RestsWhenPausedAndUntouched) {
    for (int frame = 0; frame < 20; ++frame) ui.frame(0.02);
    EXPECT_FALSE(ui.app().wants_frame());
    ui.press(' ');
    EXPECT_TRUE(ui.app().wants_frame());
}

TEST(Commands, HaveDistinctNamesAndKeys) {
    for (const shell::Command& entry : shell::commands()) {
        EXPECT_EQ(&shell::command(entry.name), &entry);
        EXPECT_TRUE(!entry.chord || shell::command_for(*entry.chord) == &entry) << entry.name;
    }
}

TEST_F(Debugging, BothSidesOfAComparisonShowTheirCodeStateAndSentence) {
    ui.open("ihgpwlah", {.part = 2});
    ui.press('C');
    ui.enter("Work", "500");
    for (const auto& side : ui.playback().runs()) {
        EXPECT_EQ(side->work(), 500);
        EXPECT_TRUE(ui.shows(side->run()->sentence().full));
        EXPECT_TRUE(ui.shows(
            side->search()->info().code[side->search()->info().line_of(side->run()->step().kind)].text.substr(0, 16)));
    }
    EXPECT_TRUE(ui.shows("\nQueue\n") && ui.shows("\nStack\n"));
}

TEST_F(Debugging, PlayingByHandHidesTheAnswersAndKeepsItsNoticesToItself) {
    ui.open("ihgpwlah");
    ui.choose("Play by hand");
    EXPECT_FALSE(ui.shows("DDRRRD"));
    ui.press(key::up);
    ASSERT_TRUE(ui.model.notice());
    EXPECT_FALSE(ui.find("Dismiss").overlaps(ui.find("picture")));
    ui.click("Watch");
    EXPECT_FALSE(ui.model.notice());
    EXPECT_TRUE(ui.shows("DDRRRD"));
}

} // namespace
} // namespace searchlight::test
