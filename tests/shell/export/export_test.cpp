// Exports from the window.
#include "tests/shell/desktop_fixture.hpp"

namespace searchlight::test {
namespace {

using namespace ui;
using testing::HasSubstr;

TEST_F(Desktop, ExportsAnimationsAndTraces) {
    ui.open(case_text("examples/valves.txt"));
    for (const char* format : {"GIF", "MP4"}) {
        if (format[0] == 'M' && !on_path("ffmpeg")) continue;
        ui.press({'E', true});
        ui.click(format);
        ui.click(format[0] == 'G' ? "The search" : "The result");
        ui.enter("Seconds", "1");
        ui.click("Custom");
        ui.enter("Width", "321");
        ui.enter("Height", "241");
        export_to("animation");
    }
    EXPECT_THAT(file_text(folder / "animation.gif"), testing::StartsWith("GIF89a\x41\x01\xF1"));
    EXPECT_TRUE(!on_path("ffmpeg") || file_text(folder / "animation.mp4").contains("ftyp"));
    ui.choose("Export trace…");
    ui.enter("Last step", "7");
    export_to("steps.jsonl");
    EXPECT_EQ(std::ranges::count(file_text(folder / "steps.jsonl"), '\n'), 7);

    ui.press({'E', true});
    export_to("no such folder/animation.gif");
    EXPECT_TRUE(ui.shows("Cannot write the file"));
}

TEST_F(Desktop, AnExportThatALimitEndedEarlyIsNotCalledSaved) {
    ui.open("ihgpwlah");
    ui.model.budget.memory = 32 << 20;
    ui.app().shell().desktop.program =
        folder.put_script("render", "cat >/dev/null\necho 40\necho \"$@\" >&2\nexit 3",
                          "python3 -c \"import sys; sys.stdin.buffer.read()\"\necho 40\necho %* >&2\nexit 3");
    ui.press({'E', true});
    export_to("animation");
    ASSERT_TRUE(ui.model.alert());
    EXPECT_THAT(ui.model.alert()->refusal.diagnostic.cause, HasSubstr("--memory-limit=32"));
}

TEST_F(Desktop, APictureThatALimitCutShortSaysSo) {
    ui.open("ihgpwlah");
    ui.app().shell().desktop.program = folder.put_script(
        "render", "cat >/dev/null\necho 100\necho searchlight: no later step >&2\nexit 3",
        "python3 -c \"import sys; sys.stdin.buffer.read()\"\necho 100\necho searchlight: no later step>&2\nexit 3");
    ui.press({'E', true});
    export_to("animation");
    ASSERT_TRUE(ui.model.alert());
    EXPECT_TRUE(ui.shows("Saved, but cut short"));
    EXPECT_EQ(ui.model.alert()->refusal.diagnostic.cause, "no later step");
}

TEST_F(Desktop, ACancelledExportKeepsTheOldFile) {
    ui.open(case_text("examples/racetrack.txt"));
    const auto old = folder.put("old.gif", "precious");
    have_desktop_choose("old.gif");
    ui.press({'E', true});
    ui.enter("Seconds", "100");
    const auto click_without_waiting = [&](std::string_view name) {
        const Vec at = ui.find(name).centre();
        for (const WindowInput& event :
             {WindowInput(MouseMove{at.x, at.y}), {MouseButton{0, true}}, {MouseButton{0, false}}})
            ui.app().post(event);
        while (ui.app().shell().gui.has_input()) ui.frame(0.02);
    };
    click_without_waiting("Export…");
    while (!ui.shows("Writing old.gif") || ui.shows(": 0%")) {
        ASSERT_FALSE(ui.model.alert());
        ui.workers.wait_for_update(ui.workers.updates());
        ui.frame(0.02);
    }
    click_without_waiting("Cancel writing");
    ui.settle();
    EXPECT_TRUE(ui.shows("Cancelled"));
    EXPECT_EQ(file_text(old), "precious");
    EXPECT_EQ(folder.names(), std::vector<std::string>{"old.gif"});
}

TEST_F(Desktop, TheExportDialogPreviewsItsTitleAndViews) {
    ui.open("ihgpwlah");
    ui.enter("Step", "5");
    ui.press({'E', true});
    const auto times_shown = [&](std::string_view words) {
        ui.pass(0.3);
        return std::ranges::count(ui.recorder().texts, words);
    };
    EXPECT_EQ(times_shown("Advent of Code 2016, day 17, part 1"), 1);
    EXPECT_EQ(times_shown("moves at the least"), 1);
    ui.click("Lesson");
    EXPECT_EQ(times_shown("moves at the least"), 0);
    ui.click("This picture");
    ui.enter("Title", "Mine");
    EXPECT_TRUE(times_shown("Mine") == 2 && ui.shows("step 5 of 80"));
    const auto with_rooms = times_shown("Open door");
    for (const char* view : {"Rooms", "Hash", "Tree"}) ui.click(view); // the last one stays
    EXPECT_EQ(times_shown("Open door"), with_rooms - 1);
    ui.click("Export…");
    ui.enter("File name", (folder / "tree.png").string());
    EXPECT_EQ(ui.playback().position(), 5);

    const std::string expected = (folder / "expected.png").string();
    ASSERT_EQ(Process::start({SEARCHLIGHT_PROGRAM, "render", folder.put("in.txt", "ihgpwlah").string(), "--step=5",
                              "--views=tree", "--title=Mine", "-o", expected})
                  ->wait(),
              0);
    EXPECT_TRUE(file_text(folder / "tree.png") == file_text(expected));
}

TEST_F(Desktop, AGridsPosterCountsTheCostOfTheWayInBothParts) {
    const Puzzle* grid = find_puzzle(ui.model.puzzles(), "grid");
    for (const int part : {1, 2}) {
        ui.open(std::string(grid->info.example), {.puzzle = grid, .part = part});
        shell::Scene& scene = ui.app().shell().scene;
        EXPECT_EQ(scene.view().counter(scene.frame()).number, "31") << part;
    }
}

TEST_F(Desktop, APreviewIsNeverScaledBelowWhatTheViewsCanDraw) {
    const Rescaled tiny(0.01F);
    EXPECT_GE(px(3), 1);
}

} // namespace
} // namespace searchlight::test
