// A search that no puzzle judges, in the window.
#include "app/shell/commands.hpp"
#include "tests/driver/driver.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/toy_searches.hpp"

namespace searchlight::test {
namespace {

struct AnySearchWindow : testing::Test {
    void open(std::string input, std::string_view log) {
        ui.open(std::move(input), {.events = {.log = folder.put("run.log", log)}});
    }
    void go_to(std::int64_t step) {
        ui.model.session()->playback.go_to(step);
        ui.settle();
    }
    [[nodiscard]] std::vector<ui::Rect> boxes() const {
        std::vector<ui::Rect> all;
        for (const auto& [name, rect] : ui.recorder().areas) {
            if (name.starts_with("State ") && ui.find("states").overlaps(rect)) all.push_back(rect);
        }
        return all;
    }
    [[nodiscard]] const events::CheckedLog& log() const { return *ui.playback().first_run()->log(); }

    Scratch folder;
    Driver ui;
    Random random{1};
};

constexpr std::string_view small_graph =
    "@queue a cost=0\n@visit a cost=0\n@queue '%s##c' cost=9 parent=a\n@queue b cost=1 parent=a\n@visit b cost=1\n"
    "@queue '%s##c' cost=3 parent=b\n@visit '%s##c' cost=9\n@queue goal cost=10 parent='%s##c'\n@found goal cost=10\n";

TEST_F(AnySearchWindow, AGraphGrowsAndStopsWhereTheSearchIsWrong) {
    open("", small_graph);
    ui.shoot("any-search-cheaper-way");
    EXPECT_EQ(ui.playback().position(), 9);
    EXPECT_TRUE(ui.shows("A cheaper way") && ui.shows("The cheaper way, for 4") && ui.shows("Search tree"))
        << ui.text();
    EXPECT_TRUE(ui.shows("\n10\ngoal\n") && ui.shows("\n4\ngoal\n")) << ui.text();
    EXPECT_GT(ui.count(ui.find("states"), ui::theme().cut), 100);
    EXPECT_GT(ui.count(ui.find("states"), ui::theme().found), 100);
    for (const auto& [step, count] : {std::pair{0, 0U}, {2, 1U}, {3, 2U}, {6, 3U}, {8, 4U}}) {
        go_to(step);
        EXPECT_EQ(boxes().size(), count) << step;
    }
    EXPECT_TRUE(ui.shows("\n'%s##c'\n")) << ui.text();
    ui.click("A cheaper way");
    EXPECT_EQ(ui.playback().position(), 9);
}

TEST_F(AnySearchWindow, NoStateCoversAnotherOrLeavesThePicture) {
    std::string hub = "@visit hub\n";
    std::string unlinked;
    for (int state = 0; state < 500; ++state) {
        hub += fmt::format("@queue '{:x<{}}' cost={} parent=hub\n", state, state % 150, state);
        unlinked += fmt::format("@visit s{}\n", state);
    }
    const std::string cart = CartSearch{digit_grid(random, 30, 30)}.log();
    for (const std::string& text : {cart, hub, unlinked}) {
        open("", text);
        for (int look = 0; look < 12; ++look) {
            go_to(1 + random.below(look < 4 ? 30 : ui.playback().total()));
            const std::vector<ui::Rect> shown = boxes();
            ASSERT_FALSE(shown.empty());
            for (const ui::Rect& box : shown) {
                EXPECT_TRUE(ui.find("states").contains(box.min) && ui.find("states").contains(box.max));
                EXPECT_EQ(std::ranges::count_if(shown, [&](const ui::Rect& other) { return box.overlaps(other); }), 1);
            }
        }
    }
}

TEST_F(AnySearchWindow, ACellListsItsStatesAndTheWayToOneIsSteppedByItself) {
    const CartSearch search{digit_grid(random, 9, 7)};
    open(search.grid, search.log());
    EXPECT_TRUE(ui.shows("Field 3 is its heading") && !ui.has("Answer 1")) << ui.text();
    const std::int64_t total = ui.playback().total();
    ui.click(ui.locate(2 * 9 + 3));
    ui.shoot("any-search-cell");
    EXPECT_TRUE(ui.shows("4 states on (3, 2)") && ui.shows("(3, 2, 'W')")) << ui.text();
    ui.click("Listed state 4");
    const Node node = ui.session().selection().node;
    const std::size_t length = log().graph->way_to(node).size();
    const double cost = log().graph->arrivals[node].cost;

    ui.click("Only this way");
    ui.shoot("any-search-branch");
    EXPECT_EQ(log().graph->arrivals.size(), length);
    EXPECT_EQ(log().graph->arrivals[length - 1].cost, cost);
    EXPECT_EQ(ui.playback().first_run()->run()->marks().paths.at(0).waypoints.size(), length);
    ui.click("Back to the whole search");
    EXPECT_EQ(ui.playback().total(), total);
    EXPECT_EQ(ui.session().selection().node, node);
}

TEST_F(AnySearchWindow, TheFieldsCanBeReadOtherwise) {
    const CartSearch search{digit_grid(random, 5, 5)};
    open(search.grid, search.log());
    ui.click("How it is read");
    ui.enter("Fields of a state", "x,y,z");
    EXPECT_TRUE(ui.shows("does not name the fields") && !ui.has("states")) << ui.text();
    ui.enter("Fields of a state", "none");
    EXPECT_FALSE(boxes().empty());
}

TEST_F(AnySearchWindow, AnotherSearchOnAPuzzlesInputGetsTheCommonView) {
    open(case_text("examples/valves.txt"),
         "@search by=recorder\n@visit ('AA', 30)\n@visit ('DD', 28) parent=('AA', 30)\n");
    EXPECT_EQ(boxes().size(), 2U);
    ui.choose("Watch the search");
    EXPECT_TRUE(!ui.has("states") && ui.has("Answer 1"));
}

TEST_F(AnySearchWindow, WithoutAPuzzleEveryCommandIsSafeAndThePictureExports) {
    ui.app().shell().desktop.choose_file = [&](const FileRequest&, const auto&) { return folder / "a.png"; };
    open("", small_graph);
    ui.click("Export picture or animation…");
    ui.click("This picture");
    ui.click("Export…");
    EXPECT_GT(file_text(folder / "a.png").size(), 1000U) << ui.text();
    for (const shell::Command& command : shell::commands()) {
        if (command.menu == std::string_view("File") || command.name.starts_with("Run")) continue;
        command.queue(ui.app().shell());
        ui.settle();
        ui.press(ui::key::escape);
        ASSERT_TRUE(shows_log(ui.session()) && ui.session().mode() == Mode::watch) << command.name;
    }
}

} // namespace
} // namespace searchlight::test
