// "Why is my answer wrong?" and "Check my work" in the window.
#include "tests/shell/desktop_fixture.hpp"

namespace searchlight::test {
namespace {

using namespace ui;
using testing::HasSubstr;

TEST_F(Desktop, DiagnosesAWrongAnswerAndOffersASmallInput) {
    ui.open(case_text("examples/valves.txt"), {.part = 2});
    ui.click("Diagnose");
    ui.type("1,327\n");
    EXPECT_TRUE(ui.shows("1,327 is too low.") && ui.shows("elephant-gets-leftovers") && ui.shows("no-elephant"));
    ui.click("Possibly no-elephant");
    ui.click("Copy the input");
    EXPECT_THAT(ui.clipboard, HasSubstr("flow rate"));
    ui.wheel(ui.find("Copy the input").centre(), 20);
    ui.enter("Your answer", "99999");
    EXPECT_TRUE(ui.shows("is too high.") && ui.shows("No known mistake"));
    ui.enter("Your answer", "1707");
    EXPECT_TRUE(ui.shows("1,707 is right."));
    ui.enter("Your answer", "1,381; 1,630");
    EXPECT_TRUE(ui.shows("In more than one guess: valve-cap.") && ui.shows("No more than 3 valves"));
}

TEST_F(Desktop, ChecksPastedAndLoadedWork) {
    ui.open("ihgpwlah");
    ui.click("Check");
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
