// The user's source in the window.
#include <fmt/format.h>

#include "solvers/racetrack/cheat.hpp"
#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/python_solvers.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

struct MySource : testing::Test {
    void test(std::string_view example, const std::string& source) {
        ui.drop(folder.put("input.txt", case_text(example)));
        folder.put("solve.py", source);
        ui.choose("Test my program");
        ui.model.test.form = {.part = 1, .answers = {1, 0}, .answered = "python3 solve.py"};
        ui.submit("python3 solve.py");
    }

    [[nodiscard]] int line() const {
        const searchlight::Run& run = *ui.playback().first_run()->run();
        return run.search().source_of(run.step()).number;
    }

    Scratch folder;
    Scratch cache;
    Variable cache_variable{cache_variable_name, cache.path()};
    Driver ui;
};

TEST_F(MySource, OpensAtTheTellingMomentAndStepsBothWays) {
    test("examples/racetrack.txt", planted(racetrack_solver, ">= 100", "> 100"));
    ui.shoot("source-report");
    ASSERT_TRUE(ui.shows("and passes it over here. With this change") && ui.shows("solve.py:17") &&
                ui.shows("saving=100"))
        << ui.text();
    EXPECT_TRUE(ui.shows("becomes") && ui.shows("saving >= 100:")) << ui.text();
    ui.click("Suspect 1");
    ui.shoot("source-line");
    EXPECT_EQ(line(), 17);
    EXPECT_TRUE(ui.shows("count += 1") && ui.shows("saving") && ui.shows("The missed cheat")) << ui.text();
    EXPECT_EQ(ui.playback().first_run()->run()->marks().places.size(), 2U) << "the start and the end";
    const std::int64_t telling = ui.playback().position();
    ui.press(ui::key::left);
    EXPECT_EQ(line(), 16);

    ui.click("Line 12");
    ui.press({'B', false, true});
    EXPECT_EQ(line(), 12);
    EXPECT_EQ(ui.playback().position(), telling - 4);
    ui.press('N');
    EXPECT_GT(ui.playback().position(), telling - 4);

    // Nothing of the program leaves the window.
    ui.press({'E', true});
    EXPECT_FALSE(ui.has("Cancel"));
    ui.model.lesson.save_workspace(folder / "a.searchlight", {}, true);
    ui.settle();
    EXPECT_FALSE(file_text(folder / "a.searchlight").contains("solve.py"));

    folder.put("solve.py", "\n" + planted(racetrack_solver, ">= 100", "> 100"));
    ui.click("Run again");
    EXPECT_TRUE(ui.shows("solve.py:18")) << ui.text();
    EXPECT_FALSE(ui.session().has_stand_in());
}

TEST_F(MySource, AClickOnACheatAsksWhatBecomesOfIt) {
    test("examples/racetrack.txt", planted(racetrack_solver, ">= 100", "> 100"));
    const Places& places = ui.session().places();
    ui.model.select({places.start, 0});
    ui.settle();
    EXPECT_TRUE(shows_recording(ui.session()) && ui.shows("What about") && ui.shows("in hand together")) << ui.text();
    ui.model.select({places.start, places.start + 1});
    ui.settle();
    EXPECT_TRUE(line() == 13 || line() == 17) << ui.text();
    ui.press(ui::key::escape);
    EXPECT_FALSE(ui.shows("What about"));
}

TEST_F(MySource, AClickOnAValveAsksWhyNot) {
    test("examples/valves.txt",
         planted(valves_cached_solver, "left <= 0", "left <= 0 or rate[valve] == min(r for r in rate.values() if r)"));
    ui.click("Step through its lines");
    const Places& places = ui.session().places();
    Place least = nowhere;
    for (Place place = 0; place < places.count; ++place) {
        if (places.weight(place) > 0 && (least == nowhere || places.weight(place) < places.weight(least)))
            least = place;
    }
    ui.click(ui.locate(least));
    ui.shoot("source-why-not");
    EXPECT_TRUE(ui.shows(fmt::format("What about {}?", places.name(least))) &&
                ui.shows("passes over the move to " + places.name(least)))
        << ui.text();
    EXPECT_EQ(line(), 14);
}

TEST_F(MySource, AnEventNamesItsLineInAnyLanguage) {
    ui.drop(folder.put("input.txt", case_text("examples/racetrack.txt")));
    folder.put("day 20.cpp", "int main() {\n\tvisit(%s##x);\n\tqueue();\n}\n");
    ui.drop(folder.put(
        "run.log",
        "@visit 1,3 at='day 20.cpp:2'\n@queue 1,2 at='day 20.cpp:3'\n@visit 1,2 at='day 20.cpp:2'\n@done at=home\n"));
    ui.press(ui::key::home);
    ui.press(ui::key::right);
    ui.shoot("source-of-events");
    EXPECT_TRUE(ui.shows("visit(%s##x);") && !ui.shows("at = ")) << ui.text();
    ui.click("Line 2");
    ui.press('B');
    EXPECT_EQ(ui.playback().position(), 3);
    ui.press(ui::key::right);
    EXPECT_TRUE(ui.shows("done: at = home")) << ui.text();
}

TEST_F(MySource, ALogShowsOnlySourceCodeWithinTheFolder) {
    const Scratch outside;
    const std::filesystem::path secret = outside.put("secret.py", "hidden\n");
    if (is_linux) std::filesystem::create_symlink(secret, folder / "link.py");
    std::filesystem::create_directories(folder / ".private");
    folder.put(".private/keys.py", "hidden\n");
    folder.put("notes.txt", "hidden\n");
    folder.put("own.py", "shown\n");
    const std::string climbing = secret.lexically_relative(folder.path()).string();
    for (const std::string& name :
         std::vector<std::string>{secret.string(), climbing, "link.py", ".private/keys.py", "notes.txt", "missing.py"})
        EXPECT_FALSE(read_source(folder.path(), name)) << name;
    EXPECT_EQ(read_source(folder.path(), (folder / "own.py").string())->lines[0], "shown");

    ui.drop(folder.put("input.txt", case_text("examples/racetrack.txt")));
    ui.drop(folder.put("run.log", fmt::format("@visit 1,3 at={}:1\n", secret.string())));
    ui.press(ui::key::left);
    EXPECT_FALSE(ui.shows("hidden") || ui.has("Line 1"));
}

TEST_F(MySource, MissedCheatsAreDrawnByTheirOffset) {
    struct Shown : Feature {
        using Feature::Feature;
        void opened(const Document& /*document*/) override {}
        void update() override {}
        [[nodiscard]] std::optional<Exhibit> exhibit() const override { return Exhibit{&witness}; }
        Witness witness;
    } shown(ui.model);
    const auto evidence = std::make_shared<racetrack::CheatEvidence>();
    evidence->by_offset = {{{2, 0}, {.wrong = 5}}, {{-2, 0}, {.right = 5}}};
    shown.witness.evidence = evidence;
    ui.open(case_text("examples/racetrack.txt"));
    ui::Rect diamond = ui.find("offsets");
    diamond = diamond.cut_left(std::min(diamond.height(), diamond.width() * 0.58F) + 10);
    const ui::Rect left = diamond.cut_left(diamond.width() / 2);
    EXPECT_GT(ui.count(diamond, ui::theme().cut), 100);
    EXPECT_EQ(ui.count(left, ui::theme().cut), 0);
}

} // namespace
} // namespace searchlight::test
