#include "solvers/text/words.hpp"
#include "solvers/valves/algorithms/state.hpp"
#include "solvers/valves/cave.hpp"
#include "solvers/valves/puzzle.hpp"
#include "tests/driver/driver.hpp"

namespace searchlight::valves {
namespace {

using testing::HasSubstr;
using testing::Not;
using ui::Vec;

enum : Place { AA, BB, CC, DD, EE, FF, GG, HH, II, JJ };

class ValvesView : public testing::Test, protected test::Driver {
protected:
    ValvesView() : Driver(1440, 880) {}

    void open_example(int part = 1, std::string algorithm = {}) {
        open(std::string(puzzle().info.example), {.part = part, .algorithm = std::move(algorithm)});
    }
    [[nodiscard]] const Cave& cave() const { return session().input()->as<Cave>(); }
    [[nodiscard]] std::string answer() const { return session().answers.of(session().task().part)->text(); }
    [[nodiscard]] const Step& step() const { return playback().first_run()->run()->step(); }

    // Goes to the first step of a kind.
    void go_to(Kind kind) {
        searchlight::Run run(playback().first_run()->search());
        while (run.advance() && kind_of(run.step()) != kind) {
        }
        ASSERT_EQ(kind_of(run.step()), kind);
        model.session()->playback.go_to(run.position());
        settle();
    }

    // Whether a valve is filled with a colour.
    bool filled(Place valve, ui::Colour colour) {
        return count(ui::Rect::around(locate(valve), {26, 26}), colour) > 250;
    }
    int near(Vec point, ui::Colour colour) { return count(ui::Rect::around(point, {22, 22}), colour); }
    Vec between(Place a, Place b) { return lerp(locate(a), locate(b), 0.5F); }
};

TEST_F(ValvesView, DrawsEachAgentsBestRouteAlongTunnels) {
    open_example(2);
    shoot("example");
    EXPECT_THAT(text(), HasSubstr("The best plan opens 6 valves in 26 minutes and releases 1,707."));

    for (const Place valve : {DD, EE, HH}) EXPECT_TRUE(filled(valve, ui::category(0)));
    for (const Place valve : {JJ, BB, CC}) EXPECT_TRUE(filled(valve, ui::category(1)));
    EXPECT_GT(near(between(FF, GG), ui::category(0)), 20);
    EXPECT_EQ(near(between(FF, GG), ui::category(1)), 0);
}

TEST_F(ValvesView, TheSchedulesAreaIsThePressure) {
    open_example();
    EXPECT_THAT(text(), HasSubstr("Area = pressure = 1,651"));
    EXPECT_THAT(text(), HasSubstr("DD  20 × 28 = 560"));
    const ui::Rect flows = find("flows");
    const int area = count(flows, ui::category(0));
    constexpr double whole = 30 * 81; // every valve, all the time
    EXPECT_NEAR(area / (flows.width() * flows.height()) * whole, 1651,
                130); // less the labels and the lines between bands
}

TEST_F(ValvesView, TheMinuteCursorWalksTheAgents) {
    open_example();
    const ui::Rect flows = find("flows");
    drag(flows.point(0.1F, 0.5F), flows.point(10.5F / 30, 0.5F));
    shoot("cursor");
    EXPECT_THAT(text(), HasSubstr("Minute 10: 3 valves open, releasing 54 a minute; 246 so far."));
    EXPECT_TRUE(filled(BB, ui::category(0)));
    EXPECT_FALSE(filled(HH, ui::category(0)));
}

TEST_F(ValvesView, ASelectionIsSharedBetweenViews) {
    open_example();
    click(locate(JJ));
    EXPECT_EQ(session().selection().place, JJ);
    EXPECT_THAT(text(), HasSubstr("21 × 21 = 441"));
    click(find("flows").point(0.9F, 0.95F));
    EXPECT_EQ(session().selection().place, DD);
    click("Distances");
    click(find("distances").point(1.5F / 7, 2.5F / 7)); // rows and columns go AA, HH, JJ, ...
    EXPECT_EQ(session().selection(), (Selection{.place = JJ, .other = HH}));
    EXPECT_THAT(text(), HasSubstr("JJ → II → AA → DD → EE → FF → GG → HH"));
}

TEST_F(ValvesView, FloydWarshallFillsTheMatrix) {
    open_example();
    press(ui::key::home);
    const int unknown = count(find("distances"), ui::theme().raised, 2);
    go_to(Kind::shorten);
    shoot("shorten");
    EXPECT_THAT(text(), HasSubstr("through AA"));
    go_to(Kind::drop);
    EXPECT_LT(count(find("distances"), ui::theme().raised, 2), unknown / 20);
}

TEST_F(ValvesView, CollapsingStraightensTheCorridors) {
    open_example();
    const auto in_line = [&] { return lerp(locate(EE), locate(HH), 1.0F / 3); };
    const auto bend = [&] { return (locate(FF) - in_line()).length(); };
    drag(locate(FF), in_line() + Vec{0, 60});
    EXPECT_GT(bend(), 30);
    layer("Collapsed");
    EXPECT_LT(bend(), 1);
    layer("Auto");
    EXPECT_GT(bend(), 30);
    go_to(Kind::begin);
    EXPECT_LT(bend(), 1);
}

TEST_F(ValvesView, DraggedValvesAreSavedWithTheView) {
    open_example();
    const Vec target = locate(JJ) + Vec{25, -40};
    const Vec other = locate(DD);
    drag(locate(JJ), target);
    EXPECT_LT((locate(JJ) - target).length(), 2);
    EXPECT_EQ(locate(DD), other);
    EXPECT_TRUE(app().shell().scene.view_state().contains("valve.x.JJ"));
    model.session()->set_compared("exhaustive").value(); // a second view, restored from the first
    settle();
    ViewState restored;
    app().shell().scene.view(1).persist({restored, true});
    EXPECT_EQ(restored, app().shell().scene.view_state());
}

TEST_F(ValvesView, TheTreeGivesEachCutItsReason) {
    open_example();
    click("Tree");
    go_to(Kind::cut);
    shoot("cut");
    const auto reason = "at most " + grouped(step().value) + ", best is " + grouped(step().best);
    EXPECT_THAT(text(), HasSubstr(reason));
    const Node cut = step().node;
    click("node " + std::to_string(cut));
    EXPECT_EQ(session().selection().node, cut);
    EXPECT_THAT(text(), HasSubstr("was cut: " + reason));
}

TEST_F(ValvesView, AFoldedSubtreeUnfoldsAndShowsItsRoute) {
    open_example();
    click("Tree");
    click("node 1"); // HH first, which is not the best
    EXPECT_THAT(text(), HasSubstr("HH is opened with 24 minutes left, for a total of 528."));
    EXPECT_TRUE(has("node 2"));
    EXPECT_TRUE(filled(HH, ui::category(0)));
    EXPECT_FALSE(filled(DD, ui::category(0)));
}

TEST_F(ValvesView, TheBasketShowsPicksAndOverlaps) {
    open_example(2);
    click("Basket");
    click("Watch the exhaustive search");
    EXPECT_THAT(text(), HasSubstr("63 sets"));
    EXPECT_THAT(text(), HasSubstr("in the best plan"));
    go_to(Kind::overlap);
    shoot("overlap");
    EXPECT_THAT(text(), HasSubstr("overlaps at BB DD EE HH JJ"));
    EXPECT_GT(count(find("basket"), ui::theme().cut), 100);
}

TEST_F(ValvesView, LeftoversEndsOnItsOwnResult) {
    open_example(2, "leftovers");
    go_to(Kind::done);
    EXPECT_THAT(text(), HasSubstr("Area = pressure = 1,327"));
}

TEST_F(ValvesView, NoSpoilersHidesTheBestEverywhere) {
    model.settings.no_spoilers = true;
    open_example(2, "exhaustive");
    for (const bool stepped : {false, true}) {
        if (stepped) go_to(Kind::done);
        for (const char* tab : {"Schedule", "Tree", "Basket"}) {
            click(tab);
            EXPECT_THAT(text(), Not(HasSubstr("1,707"))) << tab;
            EXPECT_EQ(count(find("picture"), ui::category(0)) + count(find("picture"), ui::category(1)), 0);
        }
    }
}

TEST_F(ValvesView, NoSpoilersHidesTheRouteOfTheLastFind) {
    open_example();
    press(ui::key::end);
    press({'N', false, true});
    ASSERT_EQ(step().best, 1651);
    EXPECT_TRUE(shows("Being tried") && shows("CC, 6 left")) << text();
    press({'H', true});
    EXPECT_FALSE(shows("Being tried") || shows("CC, 6 left")) << text();
    EXPECT_EQ(count(find("picture"), ui::category(0)), 0);
}

TEST_F(ValvesView, AWitnessIsDrawnBesideTheBest) {
    open_example(2);
    click("My solver");
    model.diagnoser.diagnose("1675");
    settle();
    shoot("witness");
    EXPECT_THAT(text(), HasSubstr("Area = pressure = 1,675"));
    EXPECT_THAT(text(), HasSubstr("Best 1,707"));
    EXPECT_FALSE(filled(CC, ui::category(0)) || filled(CC, ui::category(1)));
}

TEST_F(ValvesView, CheckedWorkMarksItsIllegalMove) {
    open_example();
    choose("My work");
    model.diagnoser.check("DD BB DD");
    settle();
    shoot("check");
    EXPECT_THAT(text(), HasSubstr("\nillegal move"));
    EXPECT_GT(count(ui::Rect::around(locate(DD), {90, 90}), ui::theme().cut), 100);
}

TEST_F(ValvesView, PlansByHandWithUndo) {
    open_example(2);
    choose("Play by hand");
    EXPECT_THAT(text(), HasSubstr("+480"));
    for (const Place valve : {JJ, BB, CC}) click(locate(valve));
    click("Plan for Elephant");
    click(locate(JJ));
    EXPECT_THAT(text(), HasSubstr("JJ is open already."));
    shoot("play");
    for (const Place valve : {DD, HH, EE}) click(locate(valve));
    EXPECT_THAT(text(), HasSubstr("Your plan releases 1,707: no plan does better."));
    press({'Z', true});
    EXPECT_THAT(text(), HasSubstr("1,662, which is 45 short of the best"));
    click(locate(HH));
    EXPECT_EQ(session().moves().size(), 4U);
    click("Start again");
    EXPECT_TRUE(session().moves().empty());
}

TEST_F(ValvesView, EditsRatesWithinTheirLimits) {
    open_example();
    click("Edit");
    click(locate(CC));
    shoot("edit");
    enter("Rate", "0");
    EXPECT_EQ(answer(), "1,639");
    enter("Rate", "1000000001");
    EXPECT_THAT(text(), HasSubstr("A rate is from 0 to 1,000,000,000."));
    press({'Z', true});
    EXPECT_EQ(answer(), "1,651");
}

TEST_F(ValvesView, AddsAndRemovesValvesAndTunnelsWithoutMovingTheRest) {
    open_example();
    click("Edit");
    const std::string original = cave().text();
    const Vec hh = locate(HH);
    const Vec spot = find("picture").point(0.5F, 0.06F);
    click(locate(AA));
    click("Add");
    click(spot);
    ASSERT_EQ(cave().size(), 11U);
    EXPECT_TRUE(cave().leads(AA, 10) && cave().leads(10, AA));
    EXPECT_LT((locate(10) - spot).length(), 2);
    click("Tunnel");
    click("One-way");
    click(hh);
    EXPECT_TRUE(cave().leads(10, HH) && !cave().leads(HH, 10));

    click("Erase");
    click(between(FF, GG));
    EXPECT_FALSE(cave().leads(FF, GG) || cave().leads(GG, FF));
    click(locate(AA));
    EXPECT_THAT(text(), HasSubstr("The start cannot be removed"));
    click(locate(BB));
    EXPECT_EQ(cave().find("BB"), nowhere);
    EXPECT_EQ(locate(cave().find("HH")), hh);
    for (int edit = 0; edit < 4; ++edit) press({'Z', true});
    EXPECT_EQ(cave().text(), original);
    EXPECT_EQ(locate(HH), hh);
}

TEST_F(ValvesView, ABigCaveOpensPansAndSteps) {
    open(generate_cave({1, 2000, "large"}).text(), {.part = 2});
    shoot("big");
    const Place start = cave().find("AA");
    wheel(locate(start), 8);
    const Vec before = locate(start);
    drag(find("picture").centre(), find("picture").centre() + Vec{30, 20}, 1);
    EXPECT_LT((locate(start) - before - Vec{30, 20}).length(), 2);
    go_to(Kind::reach);
    EXPECT_THAT(text(), HasSubstr("is 0 minutes from"));
    go_to(Kind::open);
    shoot("big-open");
    EXPECT_GT(count(find("picture"), ui::category(0)), 50);
}

TEST_F(ValvesView, ThousandsOfValvesWithoutTunnelsAreAllDrawn) {
    Cave lonely = generate_cave({1, 2000, "large"});
    for (Valve& valve : lonely.valves) valve = {.name = valve.name};
    open(lonely.text());
    shoot("lonely");
    EXPECT_GT(count(find("picture"), ui::theme().done), 2000);
}

TEST_F(ValvesView, AFullSizeCaveFitsTheSmallestWindowInBothThemes) {
    open(generate_cave({1, 58, "official"}).text(), {.part = 2});
    click("Tree");
    shoot("full-size");
    resize(1024, 640);
    for (const bool light : {false, true}) {
        model.settings.light_theme = light;
        click(light ? "Schedule" : "Tree");
        model.session()->playback.go_to(playback().total() * 2 / 3);
        settle();
        shoot(light ? "small-light" : "small-dark");
        for (Place valve = 0; valve < cave().size(); ++valve) EXPECT_TRUE(find("picture").contains(locate(valve)));
        EXPECT_GT(count(find("picture"), ui::category(0)), 200);
    }
}

TEST_F(ValvesView, CopesWithALoneValveAndASmallWindow) {
    open("Valve AA has flow rate=0; no tunnels");
    EXPECT_THAT(text(), HasSubstr("No valve with flow can be opened in time."));
    open_example(2);
    resize(1024, 640);
    click("Distances");
    EXPECT_TRUE(has("distances"));
}

TEST_F(ValvesView, FloydWarshallListsWhatItChanges) {
    open_example();
    go_to(Kind::shorten);
    EXPECT_THAT(text(), HasSubstr("Floyd-Warshall: minutes between valves"));
    EXPECT_THAT(text(), HasSubstr("BB to II: none → 2"));
    EXPECT_THAT(text(), HasSubstr("to II: 1 onward"));
}

TEST_F(ValvesView, ACutShowsItsSumAndTheTreeHowMuchWasCut) {
    open_example();
    go_to(Kind::cut);
    const std::int64_t so_far = playback().first_run()->run()->state().as<SearchState>()->stack.back().pressure;
    EXPECT_TRUE(shows(grouped(so_far) + " so far + " + grouped(step().value - so_far) +
                      " optimistic = " + grouped(step().value)));
    EXPECT_GT(count(find("flows"), ui::theme().cut), 50);
    press(ui::key::end);
    click("Tree");
    click("Tree mode");
    EXPECT_TRUE(shows(grouped(playback().first_run()->run()->state().as<SearchState>()->cuts) + " cut"));
    EXPECT_GT(count(find("tree"), ui::theme().cut, 90), 50);
}

TEST_F(ValvesView, EachAlgorithmShowsItsOwnIdea) {
    open_example(1, "greedy");
    go_to(Kind::begin);
    EXPECT_TRUE(shows("There are none at this step."));
    go_to(Kind::choose);
    EXPECT_TRUE(shows("JJ  21 × 27") && shows("\nchosen\n"));
    open_example(1, "memo");
    go_to(Kind::hit);
    EXPECT_TRUE(shows(", 1 hit\n") && shows("\nhit\n"));
    open_example(1, "best-first");
    go_to(Kind::take);
    EXPECT_TRUE(shows("Priority queue: 0 routes") && shows("\ntaken\n"));
    EXPECT_FALSE(shows("Beam width"));
    open(std::string(puzzle().info.example), {.overrides = {{"beam-width", 1}}, .algorithm = "beam"});
    go_to(Kind::lose);
    EXPECT_TRUE(shows("best plan, dropped") && shows("Beam width") && shows("the best plan is dropped"));
    model.settings.no_spoilers = true;
    settle();
    EXPECT_FALSE(shows("the best plan is dropped") || shows("begins the best plan"));
}

TEST_F(ValvesView, AHeuristicThatIsRightSaysSo) {
    open_example(1, "beam");
    EXPECT_THAT(text(), HasSubstr("It finds the true answer here, 1,651, but can miss it on other inputs."));
    click("Algorithms");
    EXPECT_TRUE(shows("no, but right") && shows("\n1,595\n"));
    click("Totals of memo");
    EXPECT_EQ(session().algorithm(), "memo");
}

TEST_F(ValvesView, TheLegendIsInViewInASmallWindow) {
    resize(1024, 640);
    open_example(2);
    EXPECT_THAT(text(), HasSubstr("Minute of opening"));
}

} // namespace
} // namespace searchlight::valves
