#include <gmock/gmock.h>

#include "app/views/common/tree_layout.hpp"
#include "app/views/vault/view_model.hpp"
#include "solvers/space/progress.hpp"
#include "solvers/vault/passcode.hpp"
#include "solvers/vault/puzzle.hpp"
#include "tests/driver/driver.hpp"

namespace searchlight::vault {
namespace {

using namespace ui;
using testing::HasSubstr;
using testing::Not;

class VaultView : public testing::Test {
protected:
    void open(const char* passcode, int part = 1, const char* algorithm = "") {
        driver.open(passcode, {.part = part, .algorithm = algorithm});
    }
    void go_to(std::int64_t position) {
        driver.model.session()->playback.go_to(position);
        driver.settle();
    }
    int pixels(std::string_view area, Colour colour) { return driver.count(driver.find(area), colour); }
    [[nodiscard]] const SearchTree& tree() const { return driver.playback().first_run()->index()->tree; }
    [[nodiscard]] const std::string& passcode() const { return driver.session().input()->as<Passcode>().word(); }

    // What the rooms and the hash both say of the four doors.
    [[nodiscard]] std::string doors() const {
        std::string states;
        for (const char door : door_letters) {
            for (const std::string state : {"open", "locked", "wall"}) {
                const std::string name = std::string{' ', door, ' '} + state;
                if (driver.has("door" + name) && driver.has("digit" + name)) states += name;
            }
        }
        return states;
    }

    test::Driver driver{1440, 880};
};

TEST_F(VaultView, OpensOnTheShortestPath) {
    open("ihgpwlah");
    driver.shoot("vault-part1");
    EXPECT_THAT(driver.text(), HasSubstr("The shortest path is DDRRRD: 6 moves."));
    // Down the left side, and not along the top.
    const auto passage = [&](Place from, Place to) {
        return driver.count(Rect::around(lerp(driver.locate(from), driver.locate(to), 0.5F), {30, 30}), theme().found);
    };
    EXPECT_GT(passage(0, 4), 50);
    EXPECT_EQ(passage(0, 1), 0);
    EXPECT_GT(pixels("tree", theme().found), 500);
    EXPECT_THAT(doors(), HasSubstr("D open"));
}

TEST_F(VaultView, StepsWithTheDoorsOfEachHash) {
    open("hijkl", 1, "dfs");
    EXPECT_THAT(driver.text(), HasSubstr("No path reaches the vault"));
    go_to(1);
    EXPECT_EQ(doors(), " U wall D open L wall R locked");
    driver.press(key::right);
    driver.press(key::right);
    driver.shoot("vault-step");
    EXPECT_EQ(doors(), " U open D locked L wall R open");
    EXPECT_THAT(driver.text(), HasSubstr("hash f2bc"));
    EXPECT_EQ(driver.pixel(driver.locate(4)), theme().current);
    driver.press(key::left);
    EXPECT_EQ(doors(), " U wall D open L wall R locked");
    EXPECT_NE(driver.pixel(driver.locate(4)), theme().current);
}

TEST_F(VaultView, GrowsTheWholeTreeAndZoomsToItsNodes) {
    open("kglvqrro", 2);
    driver.shoot("vault-part2");
    EXPECT_THAT(driver.text(), HasSubstr("longest 492"));
    EXPECT_THAT(driver.text(), HasSubstr("shortest 12"));
    const Rect area = driver.find("tree");
    const auto inked = [&](Rect part) { return part.width() * part.height() - driver.count(part, theme().canvas, 6); };
    const Rect late{area.point(0.6F, 0).rounded(), area.max};
    EXPECT_GT(inked(late), 2000);

    go_to(driver.playback().total() / 10);
    driver.shoot("vault-early");
    EXPECT_GT(inked(late), 500) << "what has opened fills the view";
    EXPECT_GT(pixels("tree", theme().frontier), 20);

    // Going on and coming back leaves no trace.
    const auto before = inked(area);
    go_to(driver.playback().total() / 2);
    EXPECT_NE(inked(area), before);
    go_to(driver.playback().total() / 10);
    EXPECT_EQ(inked(area), before);

    // The mouse is on a whole pixel, so it is aimed again as the zoom grows.
    for (int turn = 0; turn < 4; ++turn) driver.wheel(driver.find("tree tip").centre(), 5);
    driver.shoot("vault-zoomed");
    const Rect tip = driver.find("tree tip");
    EXPECT_GT(driver.count(tip.inset(-10), theme().current), 150) << "a labelled disc";
    driver.click(tip.centre());
    const auto& state = driver.playback().first_run()->run()->state().as<space::Progress>();
    EXPECT_GE(tree()[driver.session().selection().node].depth, state->hand.cost);

    driver.press('F');
    EXPECT_EQ(driver.app().shell().scene.view_state().at("tree.zoom"), 1);
}

TEST_F(VaultView, AClickedNodeLeadsTheRoomsUntilTheNextStep) {
    open("hijkl", 1, "dfs");
    go_to(3);
    const Vec node = driver.find("tree tip").centre();
    go_to(9);
    driver.click(node);
    EXPECT_EQ(driver.session().selection(), (Selection{.place = 4, .node = 1}));
    EXPECT_THAT(driver.text(), HasSubstr("The selected path has 1 move: in room (0, 1), hash f2bc opens U, L and R."));
    EXPECT_EQ(doors(), " U open D locked L wall R open");
    driver.press(key::right);
    EXPECT_EQ(doors(), " U locked D locked L locked R locked");
    driver.choose("Go to the step that found it");
    EXPECT_EQ(driver.playback().position(), 3);
}

TEST_F(VaultView, ARoomShowsItsVisits) {
    open("ihgpwlah", 2);
    const Vec floor = driver.locate(15) + Vec{24, 24};
    const Colour heated = driver.pixel(floor);
    driver.click(driver.locate(5));
    EXPECT_EQ(driver.session().selection(), Selection{.place = 5});
    EXPECT_THAT(driver.text(), HasSubstr("Visits by all paths"));
    EXPECT_GT(pixels("tree", theme().text), 300);
    driver.layer("Visits per room");
    EXPECT_NE(heated, theme().raised);
    EXPECT_EQ(driver.pixel(floor), theme().raised);
}

TEST_F(VaultView, ABarOfTheHistogramSelectsAnArrival) {
    open("ihgpwlah", 2);
    driver.model.settings.column_width = 760; // a bar is then two lengths wide
    driver.settle();
    driver.click("length 368");
    const TreeNode& node = tree()[driver.session().selection().node];
    EXPECT_EQ(node.place, 15U);
    EXPECT_GE(node.depth, 368U);
    EXPECT_THAT(driver.text(), HasSubstr("The selected path reaches the vault"));
    go_to(2000);
    EXPECT_FALSE(driver.has("length 368"));
    EXPECT_TRUE(driver.has("length 4"));
}

TEST_F(VaultView, AMoveShowsTheHashThatOpensIt) {
    open("ihgpwlah");
    driver.click("move 3");
    EXPECT_THAT(driver.text(), HasSubstr("Move 3 goes R: in room (0, 2), hash " + Md5().of("ihgpwlah", "DD").head()));
    EXPECT_EQ(driver.app().shell().scene.view_state().at("cursor"), 2);
    driver.press(key::escape);
    EXPECT_THAT(driver.text(), HasSubstr("The shortest path is"));
}

TEST_F(VaultView, WalksTheResult) {
    open("ihgpwlah");
    driver.click("Walk it");
    EXPECT_THAT(driver.text(), HasSubstr("Move 1 goes D"));
    driver.pass(3.5);
    driver.shoot("vault-walk");
    EXPECT_THAT(driver.text(), HasSubstr("Move 3 goes R"));
    EXPECT_EQ(driver.count(Rect::around(driver.locate(10), {40, 40}), theme().found), 0) << "not walked yet";
}

TEST_F(VaultView, ShowsNoDoorsWhenTheyWouldFlash) {
    open("ihgpwlah", 2);
    driver.model.session()->playback.set_speed(40'000);
    driver.press(' ');
    driver.pass(1);
    driver.shoot("vault-playing");
    EXPECT_EQ(doors(), "");
    driver.press(' ');
    EXPECT_NE(doors(), "");
}

TEST_F(VaultView, IsWalkedByHand) {
    open("ihgpwlah");
    driver.choose("Play by hand");
    EXPECT_FALSE(driver.has("tree"));
    driver.press(key::left);
    EXPECT_TRUE(driver.session().moves().empty());
    EXPECT_THAT(driver.text(), HasSubstr("Door L is"));
    driver.press(key::down);
    driver.press('D');
    driver.click("Right");
    driver.click(driver.locate(10));
    driver.shoot("vault-hand");
    EXPECT_THAT(driver.session().moves(), testing::ElementsAre(4, 8, 9, 10));
    driver.press({'Z', true});
    driver.press(key::backspace);
    EXPECT_THAT(driver.text(), HasSubstr("You are in room (0, 2)"));
    for (const char move : std::string("RRRDU")) driver.press(move);
    EXPECT_THAT(driver.text(), HasSubstr("You reached the vault in 6 moves. No path is shorter."));
    driver.click("Start again");
    EXPECT_TRUE(driver.session().moves().empty());
}

TEST_F(VaultView, IsEditedLive) {
    open("hijkl");
    driver.click("Edit");
    driver.enter("input", "kglvqrro");
    driver.shoot("vault-edit");
    EXPECT_THAT(driver.text(), HasSubstr("The shortest path is DDUDRLRRUDRD"));
    driver.enter("input", "");
    EXPECT_THAT(driver.text(), HasSubstr("Not applied: "));
    EXPECT_EQ(passcode(), "kglvqrro");
    driver.press({'Z', true});
    EXPECT_EQ(passcode(), "hijkl");

    driver.enter("input", "ihgpwlah");
    driver.enter("Width", "3");
    driver.enter("Height", "6");
    EXPECT_THAT(driver.text(), HasSubstr("The shortest path is DDRLRDDDR"));
    EXPECT_TRUE(driver.find("picture").contains(driver.locate(17)));
}

TEST_F(VaultView, PointsAtTheDoorThatIsShut) {
    open("vault15");
    driver.click("My solver");
    driver.submit("DDRRRLDR");
    driver.shoot("vault-witness");
    EXPECT_THAT(driver.text(), HasSubstr("has the digit a"));
    EXPECT_THAT(doors(), HasSubstr("R locked"));
    EXPECT_GT(pixels("picture", theme().cut), 300);

    driver.choose("My work");
    driver.clipboard = "DL";
    driver.press({'V', true});
    EXPECT_THAT(driver.text(), HasSubstr("Move 2 goes L from room (0, 1) into the outer wall"));
    EXPECT_EQ(driver.pixel(driver.locate(4)), theme().current);
}

TEST_F(VaultView, HidesThePathInHandAtAFind) {
    open("ihgpwlah");
    driver.press('N');
    EXPECT_THAT(driver.text(), HasSubstr("\nDDRRR\n"));
    driver.press({'H', true});
    EXPECT_THAT(driver.text(), Not(HasSubstr("DDRRR")));
    EXPECT_THAT(driver.text(), Not(HasSubstr("after 5 moves")));
}

TEST_F(VaultView, KeepsItsSecrets) {
    open("kglvqrro", 2);
    driver.press({'H', true});
    driver.shoot("vault-hidden");
    const auto expect_none = [&] {
        EXPECT_THAT(driver.text(), Not(HasSubstr("492")));
        EXPECT_THAT(driver.text(), Not(HasSubstr("DDUDRLRRUDR")));
        EXPECT_EQ(pixels("tree", theme().found), 0);
        EXPECT_EQ(pixels("picture", category(0)), 0);
    };
    expect_none();
    driver.press('1');
    expect_none();
    driver.press(key::end);
    expect_none();
    driver.click("My solver");
    driver.submit("12");
    EXPECT_THAT(driver.text(), HasSubstr("not the path"));
    expect_none();
}

TEST_F(VaultView, SelectsTheSamePathInBothOfTwoSearches) {
    open("vault29", 2);
    ASSERT_TRUE(driver.model.session()->set_compared("dfs"));
    go_to(12);
    driver.shoot("vault-compare");
    const auto& compared = *driver.playback().runs()[1]->run();
    const TreeNode& clicked = driver.playback().runs()[1]->index()->tree[compared.step().node];
    driver.click("tree tip");
    const TreeNode& selected = tree()[driver.session().selection().node];
    EXPECT_EQ(selected.depth, clicked.depth);
    EXPECT_EQ(selected.place, clicked.place);
}

TEST_F(VaultView, OpensAnEndlessTreeAtAnySize) {
    driver.model.budget.seconds = 1;
    driver.open("ulqzkmiv", {.part = 2, .overrides = {{"width", 6}, {"height", 6}}});
    driver.shoot("vault-6x6");
    EXPECT_THAT(driver.text(), HasSubstr("The longest path has at least"));
    EXPECT_THAT(driver.text(), HasSubstr("the first "));
    driver.wheel(driver.find("tree").point(0.95F, 0.4F), 30);
    driver.wheel(driver.find("picture").centre(), 3);
    driver.model.session()->select({.place = 3, .node = no_node - 1});
    for (const auto& [width, height] : {std::pair{1024, 640}, {500, 900}, {200, 260}, {60, 230}, {1, 1}}) {
        driver.resize(width, height);
    }
    driver.resize(1024, 640);
    EXPECT_TRUE(driver.has("tree") && driver.has("hash") && driver.has("picture"));
}

TEST(VaultTreeLayout, KeepsNodesApartAndInOrderForBothSearches) {
    std::vector<TreeLayout> layouts;
    for (const char* algorithm : {"bfs", "dfs"}) {
        const auto search = puzzle().search(std::make_shared<const Passcode>("kglvqrro"), puzzle().task(2), algorithm);
        const IndexPtr index = build_index(search, {});
        const TreeLayout& layout = layouts.emplace_back(lay_out_tree(*index, search->info(), 0, false, {}));
        ASSERT_EQ(layout.nodes.size(), index->tree.size());
        for (std::size_t depth = 0; depth < layout.levels(); ++depth) {
            const auto level = layout.level(depth);
            for (std::size_t i = 1; i < level.size(); ++i) {
                ASSERT_GT(level[i].y, level[i - 1].y + 0.99F);
                ASSERT_GE(level[i].parent_y, level[i - 1].parent_y);
                ASSERT_GT(level[i].opened, level[i - 1].opened);
            }
        }
        EXPECT_EQ(layout.follow(Rooms().along("DDUDRLRRUDRD")).back(), &layout.nodes[layout.finds[0]]);
    }
    EXPECT_TRUE(std::ranges::equal(layouts[0].nodes, layouts[1].nodes, {}, &LaidOutNode::y, &LaidOutNode::y));
}

} // namespace
} // namespace searchlight::vault
