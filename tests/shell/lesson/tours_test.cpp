// Each bookmark of the built-in tours still shows what its note says.
#include <regex>

#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::test {
namespace {

// Words of a note, and the text on screen that bears them out, before or after the bookmark plays or answers.
struct Claim {
    std::string said;
    std::string shown;
};
using Tour = std::vector<std::vector<Claim>>;

void check_tour(const std::string& puzzle, const Tour& tour) {
    Driver ui(1440, 880);
    ui.drop(case_path("../../assets/tours/" + puzzle + ".searchlight"));
    ASSERT_EQ(ui.model.lesson.bookmarks.all().size(), tour.size() + 1);
    EXPECT_EQ(ui.model.lesson.bookmarks.all().back().annotation.title, "What to do next");
    EXPECT_TRUE(tour.size() >= 6 && tour.size() <= 10);
    for (std::size_t index = 0; index < tour.size(); ++index) {
        ui.model.lesson.go_to_bookmark(index);
        ui.settle();
        const auto [title, note, then, last_step] = ui.model.lesson.shown_bookmark()->annotation;
        SCOPED_TRACE(title);
        std::string screen;
        const auto look = [&, own = note] {
            for (const std::string& text : ui.recorder().texts) screen += text == own ? "" : text + '\n';
        };
        look();
        if (then == Annotation::Then::predict) ui.click("Show the answer");
        for (int seconds = 0; seconds < 15 && (ui.playback().playing() || ui.playback().animating_result()); ++seconds)
            ui.pass(1);
        EXPECT_FALSE(ui.playback().playing());
        if (then == Annotation::Then::play_on) {
            EXPECT_EQ(ui.playback().position(), last_step);
        }
        if (then == Annotation::Then::animate_result) ui.press('S');
        look();

        std::string unchecked = note;
        for (const auto& [said, shown] : tour[index]) {
            ASSERT_TRUE(unchecked.contains(said)) << said;
            unchecked.erase(unchecked.find(said), said.size());
            EXPECT_TRUE(screen.contains(shown)) << shown << "\nis not in\n" << screen;
        }
        EXPECT_FALSE(tour[index].empty());
        EXPECT_FALSE(std::regex_search(std::regex_replace(unchecked, std::regex("[Pp]art 2"), ""), std::regex("[0-9]")))
            << "a number is not checked in: " << unchecked;
    }
}

TEST(Tours, TheRacetrackShowsWhatItsNotesSay) {
    check_tour(
        "racetrack",
        {{{"honest time is 84", "it is 84 moves from S"}, {"distance from S", "Distance from S"}},
         {{"up to 2 moves", "Cheat length\n2\n"},
          {"(7, 7) to (7, 9)", "Cheat (7, 7) to (7, 9) saves 40"},
          {"saves 40", "saves 40"}},
         {{"minimum at 20, this map has 5", "5 cheats save at least 20"}},
         {{"two are waiting", "Queue\n2\n(3, 4) at 2\n(1, 1) at 3"}, {"queue", "It is (3, 4)"}},
         {{"(4, 1) it takes 80 moves, which saves only 4", "Opening (4, 1) saves 4: 84 honest - 80"}},
         {{"a whole new flood", "82 through it"}, {"4,150 steps", "of 4,150"}},
         {{"once from S", "Distance from S"}, {"once from E", "Distance to E"}},
         {{"too far apart", "a cheat may take only 2"}},
         {{"From (7, 7)", "start at (7, 7)"}, {"best cheat of all, which saves 64", "A new best: saves 64"}},
         {{"6 moves", "Cheat length\n6\n"}, {"examining 2,408", "diamond 2,408"}, {"7,310", "all-pairs 7,310"}}});
}

TEST(Tours, TheVaultShowsWhatItsNotesSay) {
    check_tour("vault", {{{"cca9 opens U and D", "hash cca9 opens U and D"}, {"outer wall", "wall"}},
                         {{"DU, DD and DR", "(0, 0)  DU\n(0, 2)  DD\n(1, 1)  DR"}, {"in that order", "It is (0, 0)"}},
                         {{"DU is back in the start room", "Take DU from the queue: in room (0, 0)"},
                          {"d8fd opens R", "hash d8fd opens U, L and R"}},
                         {{"DURRDRDD", "The shortest path is DURRDRDD"}},
                         {{"shortest: 8 moves", "reaches the vault in 8 moves: the first path"}},
                         {{"D and R are open", "opens D and R"}, {"order U, D, L, R", "It is (1, 1)"}},
                         {{"first arrives after 32 moves", "reaches the vault in 32 moves: the first path"}},
                         {{"hashing 42 paths", "bfs 42"}, {"hash 163", "dfs 163"}},
                         {{"all 957", "bfs 957, dfs 957"}, {"66 moves", "The longest path has 66 moves"}}});
}

TEST(Tours, TheValvesShowWhatTheirNotesSay) {
    check_tour("valves",
               {{{"30 minutes", "in 30 minutes"}, {"releases 1,651", "releases 1,651"}},
                {{"release most", "You open JJ, which releases most"}, {"HH the largest", "HH\n22\n"}},
                {{"1,595, but the best plan releases 1,651", "it gives 1,595, but the true answer is 1,651"},
                 {"JJ first", "You open JJ"}},
                {{"the matrix", "Floyd-Warshall: minutes between valves"}},
                {{"6 valves worth opening", "6 valves worth opening"}},
                {{"1,957 routes", "all 1,957 routes"}},
                {{"With EE next", "Cut EE"},
                 {"only 1,226, and a plan of 1,247", "= 1,226, which does not beat the best, 1,247"}},
                {{"1,651 is the most with 251 nodes", "1,651 is the most; that took 251 nodes"}},
                {{"26 minutes", "Minutes\n26\n"}, {"just 1,327", "it gives 1,327, but the true answer is 1,707"}},
                {{"1,707", "releases 1,707"}, {"Who takes which", "Best: elephant"}}});
}

TEST(Tours, TheGridShowsWhatItsNotesSay) {
    check_tour("grid",
               {{{"cost of entering", "Cost to enter"}},
                {{"Breadth-first", "The way that it found has cost 67"}},
                {{"costs 67", "has cost 67"}, {"costs 31", "The best way costs 31"}},
                {{"from its queue", "Priority queue"}, {"cost least", "the least at cost 8"}},
                {{"answer is 31", "The cheapest way has cost 31"}},
                {{"same 31", "has cost 31"}, {"166 cells", "reached 166 cells"}},
                {{"406 cells", "reached 406 cells"}, {"1,388", "reached 1,388 cells"}, {"costs 66", "has cost 66"}},
                {{"1,452 cells", "reached 1,452 cells"}, {"1,590", "reached 1,590 cells"}}});
}

TEST(Tours, ShowOnlyThePanelsThatANoteSpeaksOfAndLeaveTheSettingsAlone) {
    Driver ui;
    const Settings before = ui.model.settings;
    ui.click("Tour");
    EXPECT_FALSE(ui.has("Line 1") || ui.has("Algorithm") || ui.has("Step list") || ui.has("Open my input…"));
    ui.model.lesson.go_to_bookmark(3);
    ui.settle();
    EXPECT_TRUE(ui.has("Step list") && !ui.has("Line 1"));
    ui.press({'R', true});
    EXPECT_TRUE(ui.has("Line 1"));
    EXPECT_EQ(ui.model.settings, before);

    ui.model.lesson.go_to_bookmark(ui.model.lesson.bookmarks.all().size() - 1);
    ui.settle();
    ui.click("Watch it at full size");
    EXPECT_EQ(ui.session().input()->summary(), "141x141");
    EXPECT_TRUE(ui.has("Line 1") && ui.has("Algorithm") && ui.has("Step list"));
}

} // namespace
} // namespace searchlight::test
