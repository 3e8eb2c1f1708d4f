// An answer, and work, in the box of My solver.
#include "tests/shell/desktop_fixture.hpp"

namespace searchlight::test {
namespace {

using namespace ui;
using testing::HasSubstr;

TEST_F(Desktop, DiagnosesAWrongAnswerAndOffersASmallInput) {
    ui.open(case_text("examples/valves.txt"), {.part = 2});
    ui.click("My solver");
    ui.type("1,327\n");
    EXPECT_TRUE(ui.shows("1,327 is too low.") && ui.shows("elephant-gets-leftovers") && ui.shows("no-elephant"));
    ui.click("Possibly no-elephant");
    ui.click("Copy the input");
    EXPECT_THAT(ui.clipboard, HasSubstr("flow rate"));
    ui.wheel(ui.find("Copy the input").centre(), 20);
    ui.submit("99999");
    EXPECT_TRUE(ui.shows("is too high.") && ui.shows("No known mistake"));
    ui.submit("1707");
    EXPECT_TRUE(ui.shows("1,707 is right."));
    ui.submit("1,381; 1,630");
    EXPECT_TRUE(ui.shows("In more than one guess: valve-cap.") && ui.shows("No more than 3 valves"));
}

TEST_F(Desktop, OneBoxTakesAnAnswerOrWorkAndRunsTextOnlyWhenAsked) {
    const Variable cache(cache_variable_name, (folder / "cache").string());
    ui.drop(folder.put("input.txt", case_text("examples/valves.txt")));
    ui.submit("1,651");
    EXPECT_TRUE(ui.shows("1,651 is right."));
    ui.submit("DD BB JJ HH EE CC");
    EXPECT_TRUE(ui.model.diagnoser.review()->value().correct);
    ui.submit("DD XX");
    EXPECT_TRUE(ui.shows("cannot be read as work"));

    const auto has_run = [&] {
        return ui.model.test.report() || ui.model.feed.log()->text().ending->kind != events::Ending::Kind::not_started;
    };
    ui.submit("python3 -c print(7)");
    ui.clipboard = "python3 -c print(8)";
    ui.press({'A', true});
    ui.press({'V', true});
    ui.click("Check");
    EXPECT_TRUE(ui.shows("Nothing has been run") && !has_run());
    ui.press({key::enter, true});
    EXPECT_TRUE(has_run());
    EXPECT_EQ(ui.model.settings.test_command, "python3 -c print(8)");

    // Beside a program's report, Enter still does not run what names no program.
    ui.submit("DD BB");
    EXPECT_EQ(ui.session().mode(), Mode::check);
    EXPECT_EQ(ui.model.settings.test_command, "python3 -c print(8)");
}

TEST_F(Desktop, ChecksPastedAndLoadedWork) {
    ui.open("ihgpwlah");
    ui.choose("My work");
    ui.clipboard = "DDRRRD";
    ui.press({'V', true});
    EXPECT_TRUE(ui.model.diagnoser.review()->value().correct);
    ui.click("Load…");
    folder.put("work.txt", "UU");
    name_file("work.txt");
    const Review& review = ui.model.diagnoser.review()->value();
    EXPECT_TRUE(!review.correct && ui.shows(review.findings[0].caption.full));
}

} // namespace
} // namespace searchlight::test
