// The test of the user's program, in the window.
#include <fmt/format.h>

#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

struct TestMySolver : testing::Test {
    TestMySolver() {
        ui.drop(folder.put("input.txt", case_text("examples/valves.txt")));
        ui.choose("Test my program");
    }
    // It solves part 1 with these minutes.
    void write_solver(int minutes) {
        const std::string solve = fmt::format(R"("{}" solve - --part 1 --minutes {})", SEARCHLIGHT_PROGRAM, minutes);
        folder.put_script("solver", solve + " <$1 | grep ^Part\n", solve + " <%1\n");
    }

    Scratch folder;
    Scratch cache;
    Variable cache_variable{cache_variable_name, cache.path()};
    Driver ui;
};

TEST_F(TestMySolver, LandsOnTheFailingInputAndRunsAgainAfterAnEdit) {
    write_solver(29);
    ui.submit("./solver {}");
    ui.shoot("test-failure");
    EXPECT_EQ(ui.model.document().name, "Failing input");
    EXPECT_TRUE(ui.shows("Your program is too low in part 1; part 2 was not judged.") && ui.shows("minute-short") &&
                ui.shows("gives your answer"))
        << ui.text();
    ui.click("Copy the input");
    const std::string failing = ui.clipboard;
    EXPECT_EQ(failing, ui.session().input()->text());
    ui.click("With its answer");
    EXPECT_EQ(ui.clipboard, fmt::format("{}\nPart 1 is {}\n", failing, *ui.session().answers.of(1)->score()));

    ui.click("Run");
    EXPECT_EQ(ui.session().input()->text(), failing);
    write_solver(30);
    ui.click("Run");
    EXPECT_TRUE(ui.shows("No failure in") && ui.shows("failed before now passes") &&
                ui.shows("On your input it is right in part 1"))
        << ui.text();
    ui.click("My input");
    EXPECT_EQ(ui.model.document().name, "input.txt");
}

TEST_F(TestMySolver, AClickSettlesWhichValueIsTheAnswer) {
    if (!is_linux) GTEST_SKIP() << "needs sh";
    folder.put("solver.sh", fmt::format("set -- $('{}' solve - | sed -n 's/^Part .: //p' | tr -d ,)\n"
                                        "echo Alone: $1; echo Together: $(($2 * 2))\n",
                                        SEARCHLIGHT_PROGRAM));
    ui.submit("sh solver.sh");
    ui.shoot("test-question");
    ASSERT_TRUE(ui.shows("Which is its answer to part 2?")) << ui.text();
    ui.click((*ui.model.test.report())->question->choices.back().value);
    EXPECT_TRUE(ui.shows("too high in part 2; both parts were judged.") && ui.shows("Together: ")) << ui.text();
}

TEST_F(TestMySolver, RunsNothingUnasked) {
    write_solver(29);
    ui.model.settings.test_command = "./solver {}";
    ui.model.test.form = {"./solver {}", folder.path().string()};
    ui.model.lesson.save_workspace(folder / "a.searchlight", {}, true);
    ui.settle();
    EXPECT_FALSE(file_text(folder / "a.searchlight").contains("./solver"));
    ui.drop(folder / "a.searchlight");
    ui.choose("Test my program");
    EXPECT_FALSE(ui.model.test.working() || ui.model.test.report());
    ui.click("Run");
    EXPECT_NE(ui.model.test.failure(), nullptr);
    EXPECT_EQ(parse_settings(R"({"test_command": "a b"})").test_command, "a b");
}

TEST_F(TestMySolver, ShowsWhyAProgramCannotBeTested) {
    ui.submit("./%s##missing");
    EXPECT_TRUE(ui.shows("Cannot start ./%s##missing")) << ui.text();
    ui.submit("./solver < input.txt");
    EXPECT_TRUE(ui.shows("standard input is always supplied"));
}

TEST_F(TestMySolver, ShowsTheInputsAsTheyAreTriedAndCanBeStopped) {
    if (!is_linux) GTEST_SKIP() << "needs sh";
    // It ends only on the smallest inputs.
    folder.put("solver.sh", fmt::format("cat >in; '{}' solve in | grep ^Part\n[ $(wc -l <in) -lt 6 ] || sleep 1000\n",
                                        SEARCHLIGHT_PROGRAM));
    ui.model.test.form = {.command = "sh solver.sh", .run_limit = "1000"};
    ui.model.test.start();
    while (!ui.shows("Trying: ") && ui.model.test.working()) ui.frame(0.05);
    EXPECT_TRUE(ui.shows("with flow") && ui.shows("Minute of opening") && ui.has("Stop")) << ui.text();
    // The input on show may be the user's own.
    ui.model.settings.no_spoilers = true;
    ui.frame(0.05);
    EXPECT_FALSE(ui.shows("with flow") || ui.shows("Minute of opening")) << ui.text();
    ui.model.stop_work();
    ui.settle();
    EXPECT_TRUE(ui.shows("It was stopped")) << ui.text();
}

} // namespace
} // namespace searchlight::test
