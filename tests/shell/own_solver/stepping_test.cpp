// The events of the user's program, in the window.
#include <fmt/format.h>

#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

struct StepMySolver : testing::Test {
    void open(std::string_view example, std::string_view log = {}) {
        ui.drop(folder.put("input.txt", case_text(fmt::format("examples/{}.txt", example))));
        log.empty() ? ui.choose("Step through my program") : ui.drop(folder.put("run.log", log));
    }
    // The program goes on, so there is no waiting for all work to end.
    void await(std::string_view words) {
        do {
            ui.frame(0.05);
        } while (!ui.shows(words) && ui.session().working());
        ASSERT_TRUE(ui.shows(words)) << ui.text();
    }

    Scratch folder;
    Driver ui;
};

constexpr std::string_view flood_with_two_faults =
    "hello %s##x\n@visit 1,3 from_start=0\n@queue 1,2 a=1 b=2 c=3.5\n@visit 1,2 from_start=1\n@visit 1,1 from_start=3\n"
    "@visit 2,1 from_start=3 -- %n##y\n@visit 3,1 from_start=5\n@cheat 7,7 5,7\n";

TEST_F(StepMySolver, StopsAtTheFirstFalseClaimAndDrawsWhatIsMissing) {
    open("racetrack", flood_with_two_faults);
    ui.shoot("step-false-claim");
    EXPECT_EQ(ui.playback().position(), 4);
    EXPECT_TRUE(ui.shows("Line 5 says that (1, 1) is 3 from S, but it is 2") && ui.shows("2 from S, not 3") &&
                ui.shows("2 of 6 claims are false") && ui.shows("hello %s##x"))
        << ui.text();
    EXPECT_GT(ui.count(ui.find("Timeline"), ui::theme().cut), 10);
    ui.press({'X', false, true});
    EXPECT_EQ(ui.playback().position(), 6);
    ui.press(ui::key::left);
    EXPECT_TRUE(ui.shows("visit (2, 1): from_start = 3. %n##y"));
    ui.press(ui::key::end);
    EXPECT_TRUE(ui.shows("4 cheats were never claimed") && ui.shows("Never claimed")) << ui.text();
    ui.press('X');
    EXPECT_EQ(ui.playback().position(), 4);
    ui.press(ui::key::home);
    ui.press(' ');
    ui.pass(10);
    EXPECT_EQ(ui.playback().position(), 4);
}

TEST_F(StepMySolver, ShowsEveryCellAsTheLogWritesIt) {
    open("racetrack", "@visit 4,2 from_start=0\n@visit 3,2 from_start=1\n@visit 2,2 from_start=2\n");
    EXPECT_TRUE(ui.shows("row,column, counted from 1")) << ui.text();
    ui.click(ui.locate(ui.session().places().start));
    EXPECT_TRUE(ui.shows("Cell (4, 2)") && !ui.shows("(1, 3)")) << ui.text();
}

TEST_F(StepMySolver, TakesOnATracesTaskAndRefusesAnotherInputs) {
    open("vault-ihgpwlah", case_text("stored/trace-2.jsonl"));
    EXPECT_EQ(ui.session().task(), (Task{2, {{"width", 3}, {"height", 4}}}));
    EXPECT_EQ(ui.playback().total(), 5);
    open("vault-kglvqrro", case_text("stored/trace-2.jsonl"));
    EXPECT_TRUE(ui.shows("trace of another input")) << ui.text();
    EXPECT_EQ(ui.playback().total(), 0);
}

TEST_F(StepMySolver, TheTimelinesTitleMakesWayForFalseClaims) {
    open("racetrack", "@visit 1,3 from_start=0\n");
    EXPECT_TRUE(ui.shows("\nYour program's events\n"));
    ui.drop(folder.put("run.log", flood_with_two_faults));
    EXPECT_FALSE(ui.shows("\nYour program's events\n"));
}

TEST_F(StepMySolver, BreaksOnKindsAndOnAnyNumber) {
    open("racetrack", flood_with_two_faults);
    ui.press(ui::key::home);
    ui.click("Breakpoints");
    ui.enter("Condition", "c > 3");
    ui.enter("Condition", "@cheat");
    for (const int step : {2, 7}) {
        ui.click("Next breakpoint");
        EXPECT_EQ(ui.playback().position(), step);
    }
}

TEST_F(StepMySolver, GoesBesideAnAlgorithmAndIntoExportsButNotWorkspaces) {
    open("valves", "@route - pressure=0\n@route DD pressure=560\n@route DD,BB pressure=900\n");
    ui.press('C');
    EXPECT_TRUE(ui.shows("your program") && ui.shows("branch-and-bound") && ui.shows("885, not 900")) << ui.text();
    EXPECT_EQ(ui.playback().runs()[1]->work(), 3);

    ui.app().shell().desktop.choose_file = [&](const FileRequest& question, const auto&) {
        return folder / question.suggested_name;
    };
    ui.click("Export picture or animation…");
    ui.click("This picture");
    ui.click("Export…");
    ui.choose("Export trace…");
    ui.click("Export…");
    ui.choose("Save the log of events…");
    EXPECT_GT(file_text(folder / "input.png").size(), 1000U);
    EXPECT_TRUE(file_text(folder / "input.jsonl").contains(R"("values":{"pressure":560})"));
    EXPECT_EQ(file_text(folder / "input.log"), file_text(folder / "run.log"));
    ui.drop(folder / "input.jsonl");
    EXPECT_EQ(ui.playback().first_run()->log()->warning_count, 0);

    ui.model.lesson.save_workspace(folder / "a.searchlight", {}, false);
    ui.settle();
    ui.drop(folder / "a.searchlight");
    EXPECT_TRUE(!shows_log(ui.session()) && ui.playback().solved());
}

TEST_F(StepMySolver, IsLiveAndCanBeStoppedAndRunAgain) {
    open("vault-ihgpwlah");
    ui.click("Copy the @found line");
    EXPECT_EQ(ui.clipboard, R"py(print(f'@found {path} at="{__file__}:{__import__("sys")._getframe().f_lineno}"'))py");
    // Into a pipe, Python would hold these lines back.
    folder.put("solver.py", "import time\nprint('@visit D')\nprint('@visit DD')\ntime.sleep(1000)\n");
    ui.model.box.set_text("python3 solver.py");
    ui.model.box.step();
    await("Running: 2 events so far.");
    ui.model.session()->playback.step(PlayDirection::back);
    await("Line 1");
    ui.model.stop_work();
    ui.settle();
    EXPECT_TRUE(ui.shows("The program was stopped.") && ui.shows("What came before is kept: 2 events.")) << ui.text();
    folder.put("solver.py", "print('@visit D')\nraise KeyError(7)\n");
    ui.click("Run and watch");
    EXPECT_TRUE(ui.shows("The program exited with status 1.") && ui.shows("KeyError: 7")) << ui.text();
}

TEST_F(StepMySolver, StepsOnTheFailingInputOfATest) {
    if (!is_linux) GTEST_SKIP() << "needs sh";
    open("valves");
    // It reads its own file, and its events are past what a test keeps of an output.
    folder.put("solver.sh", fmt::format("events() {{ yes \"@read valves=$(wc -l <input.txt)\" | head -n 150000; }}\n"
                                        "events; '{}' solve input.txt --part 1 --minutes 29 | grep ^Part; events\n",
                                        SEARCHLIGHT_PROGRAM));
    ui.choose("Test my program");
    ui.submit("sh solver.sh");
    ui.click("Step through it on this input");
    EXPECT_EQ(ui.model.document().name, "Failing input");
    EXPECT_TRUE(ui.shows(fmt::format("@read valves={}\n", ui.session().places().count))) << ui.text();
    EXPECT_LT(ui.session().places().count, 10U);
    ui.click("My input");
    ui.click("Run and watch");
    EXPECT_TRUE(ui.shows("@read valves=10\n"));
}

TEST_F(StepMySolver, OpensARefusedRectangleAsAGrid) {
    ui.drop(folder.put("grid.txt", "abc\nd%f\nghi\n"));
    ui.click("Open it as a grid");
    ui.drop(folder.put("run.log", "@visit 0,0 cost=0 heat=9\n@visit 2,2 cost=9 heat=0\n"));
    EXPECT_TRUE(ui.shows("\n%\n")) << ui.text();
    const ui::Vec corner = ui.locate(0) + (ui.locate(4) - ui.locate(0)) * 0.35F;
    const ui::Colour by_cost = ui.pixel(corner);
    ui.click("How it is read");
    ui.click("Colour by");
    ui.click("heat");
    EXPECT_NE(ui.pixel(corner), by_cost);
    ui.model.lesson.save_workspace(folder / "a.searchlight", {}, false);
    ui.settle();
    ui.drop(folder / "a.searchlight");
    EXPECT_FALSE(ui.model.alert());
}

TEST_F(StepMySolver, ShowsATraceWithItsOwnSentencesAndTree) {
    open("vault-ihgpwlah");
    ui.model.box.set_text(join_command({SEARCHLIGHT_PROGRAM, "trace", "{}"}));
    ui.click("Run and watch");
    const auto built_in =
        build_index(ui.session().puzzle().search(ui.session().input(), ui.session().task(), "bfs"), {});
    EXPECT_EQ(ui.playback().total(), built_in->total);
    EXPECT_EQ(ui.playback().first_run()->index()->tree.size(), built_in->tree.size());
    for (Node node = 0; node < built_in->tree.size(); ++node)
        EXPECT_EQ(ui.playback().first_run()->index()->tree[node].closed, built_in->tree[node].closed) << node;
    EXPECT_TRUE(ui.shows("The shortest path is DDRRRD")) << ui.text();
}

} // namespace
} // namespace searchlight::test
