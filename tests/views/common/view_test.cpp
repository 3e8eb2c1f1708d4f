// The common views, with searches that no puzzle's view knows.
#include <gmock/gmock.h>

#include "app/views/common/graph_view.hpp"
#include "app/views/common/tree_layout.hpp"
#include "solvers/kit/flood.hpp"
#include "solvers/kit/grid.hpp"
#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/toy_puzzle.hpp"

namespace searchlight::test {
namespace {

using namespace ui;

struct Visited {
    Flood flood;
    std::vector<std::int32_t> distances;
    std::vector<Node> nodes; // by place

    [[nodiscard]] std::size_t bytes() const { return flood.bytes() + 8 * nodes.size(); }
    bool operator==(const Visited&) const = default;
};

// A breadth-first search from the start of any puzzle's places.
class VisitAll final : public SearchOf<Visited> {
public:
    explicit VisitAll(Places places) : places_(std::move(places)) {}

    [[nodiscard]] const SearchInfo& info() const override { return info_; }

private:
    enum Kind : std::uint8_t { queue, visit, done };

    [[nodiscard]] Visited initial() const override {
        return {.distances = std::vector<std::int32_t>(places_.count), .nodes = std::vector<Node>(places_.count)};
    }
    [[nodiscard]] std::vector<Place> neighbours(Place place) const {
        if (!places_.is_grid()) return {places_.links(place).begin(), places_.links(place).end()};
        const auto four = Grid::of(places_).neighbours(place);
        return {four.begin(), four.end()};
    }
    [[nodiscard]] Steps run(Visited& state) const override {
        const auto around = [this](Place place) { return neighbours(place); };
        const auto is_open = [this](Place place) { return places_.open.empty() || places_.open[place] != 0; };
        const auto report = [&state](Flood::Action action) {
            const auto [here, distance] = state.flood.current;
            if (action == Flood::Action::taken) return Step{.kind = visit, .place = here, .node = state.nodes[here]};
            if (action == Flood::Action::expanded) return Step{.kind = done, .place = here, .node = state.nodes[here]};
            const Place next = state.flood.queue.back().place;
            state.distances[next] = distance + 1;
            state.nodes[next] = state.flood.reached - 1;
            return Step{.kind = queue, .place = next, .node = state.nodes[next], .parent = state.nodes[here]};
        };
        if (!state.flood.under_way()) {
            state.flood.begin(places_.count, places_.start);
            co_yield Step{.kind = queue, .place = places_.start, .node = 0};
        }
        co_yield state.flood.run(around, is_open, report);
    }
    [[nodiscard]] Sentence describe(const Visited& /*state*/, const Step& step) const override {
        return "At " + places_.name(step.place);
    }
    [[nodiscard]] Inspection show(const Visited& /*state*/) const override { return {}; }
    [[nodiscard]] Marks mark(const Visited& state, const Step* step) const override {
        if (step == nullptr) return {};
        Marks marks{.numbers = {.label = "Depth", .values = state.distances, .known = state.flood.seen},
                    .node = step->node};
        state.flood.mark_queue(marks);
        marks.places.push_back({state.flood.current.place, Role::current, "in hand"});
        // It neither begins at the start nor goes from neighbour to neighbour.
        marks.paths.push_back({.waypoints = {{state.flood.current.place, 0}, {places_.start, 9}}});
        return marks;
    }
    [[nodiscard]] Solution result(const Visited& /*state*/) const override { return {}; }

    Places places_;
    SearchInfo info_{.phases = {{"Visit", "Each place in turn."}},
                     .kinds = {{.name = "queue", .role = Role::frontier, .tree = TreeAction::open},
                               {.name = "visit", .item = true},
                               {.name = "done", .role = Role::done, .tree = TreeAction::close}},
                     .code = {code_line("visit all", queue, visit, done)}};
};

// One of the three puzzles, with that search as its only algorithm. Under another name, it has no view of its own.
template <std::size_t number>
Puzzle with_visit_all(bool own_view) {
    const auto make = [](const InputPtr& input, const Task& task, const Limits&) -> std::shared_ptr<const Search> {
        return std::make_shared<VisitAll>(all_puzzles()[number]->places(input, task));
    };
    Puzzle puzzle = *all_puzzles()[number];
    puzzle.info.algorithms = {{"visit-all", make, "Visits every place"}};
    if (!own_view) puzzle.info.name = "unknown";
    return puzzle;
}

void go_to(Driver& ui, std::int64_t step) {
    ui.model.session()->playback.go_to(step);
    ui.settle();
}

void expect_drawn_from_marks(const Puzzle& puzzle, const std::string& name) {
    SCOPED_TRACE(name);
    Driver ui(1280, 800, {&puzzle});
    ui.open(std::string(puzzle.info.example));
    for (const int part : {2, 1}) {
        ui.press('0' + part);
        for (std::int64_t step = 0; step <= ui.playback().total(); step += 1 + step / 2) go_to(ui, step);
    }
    go_to(ui, 21);
    if (ui.has("Tree")) ui.click("Tree");
    ui.shoot("visit-all-" + name);
    const Flood& flood = ui.playback().first_run()->run()->state().as<Visited>()->flood;
    const auto around = [&](Place place) { return Rect::around(ui.locate(place), ui.find("picture").size() / 4); };
    EXPECT_GT(ui.count(around(flood.current.place), theme().current), 20);
    EXPECT_GT(ui.count(around(flood.queue.back().place), theme().frontier), 20);
    EXPECT_TRUE(ui.shows("in hand"));
    for (int mode = 0; mode < 2; ++mode) {
        EXPECT_GT(ui.count(ui.find("tree"), theme().current), 10) << mode;
        ui.click("Tree mode");
    }
    ui.press(' ');
    ui.pass(1);
    EXPECT_GT(ui.playback().position(), 21);
}

TEST(CommonViews, DrawAnySearchInEachPuzzlesOwnView) {
    expect_drawn_from_marks(with_visit_all<0>(true), "racetrack");
    expect_drawn_from_marks(with_visit_all<1>(true), "vault");
    expect_drawn_from_marks(with_visit_all<2>(true), "valves");
}

TEST(CommonViews, DrawCellsRoomsAndGraphsWithNoViewOfTheirOwn) {
    expect_drawn_from_marks(with_visit_all<0>(false), "cells");
    expect_drawn_from_marks(with_visit_all<1>(false), "rooms");
    expect_drawn_from_marks(with_visit_all<2>(false), "graph");
}

TEST(CommonViews, GiveTheToyPuzzleAGraphAndATree) {
    Driver ui(1280, 800, {&coins::puzzle()});
    ui.open("Coins: 5 1 2 10 6 9 3 8");
    ui.shoot("coins-solved");
    const auto is_taken = [&](Place coin) {
        return ui.count(Rect::around(ui.locate(coin), {24, 24}), theme().found) > 200;
    };
    for (Place coin = 0; coin < 8; ++coin)
        EXPECT_EQ(is_taken(coin), coin == 0 || coin == 3 || coin == 5 || coin == 7) << coin;
    EXPECT_TRUE(ui.shows("9 nodes"));

    ui.click(ui.locate(1));
    ui.press('G');
    ui.shoot("coins-stepped");
    EXPECT_EQ(ui.playback().first_run()->run()->step().place, 1U);
    EXPECT_TRUE(ui.shows("3 nodes") && ui.has("tree tip"));

    ui.press(key::end);
    ui.click("Tree mode");
    ui.shoot("coins-folded");
    ui.click("node 4");
    EXPECT_TRUE(ui.shows("Step 5: take #3, total 15"));
    ui.click("No spoilers");
    EXPECT_TRUE(ui.shows("Step 5: take #3, total ?"));
    EXPECT_FALSE(is_taken(7) || ui.shows("32"));
}

TEST(CommonViews, ShowTheVaultFoldedAndTheValvesWhole) {
    Driver ui;
    ui.open(case_text("examples/valves.txt"));
    ui.click("Tree");
    EXPECT_TRUE(ui.shows("Cut: its bound"));
    ui.click("Tree mode");
    ui.shoot("valves-whole");
    EXPECT_TRUE(!ui.shows("Cut: its bound") && ui.shows("Search tree"));
    EXPECT_GT(ui.count(ui.find("tree"), theme().found), 50);

    ui.open("kglvqrro", {.part = 2, .algorithm = "dfs"});
    ui.press('2');
    go_to(ui, 60);
    ui.click("Tree mode");
    ui.shoot("vault-folded");
    EXPECT_TRUE(ui.shows("Finished: its nodes"));
    EXPECT_EQ(ui.app().shell().scene.view_state().at("tree.mode"), 1);
}

TEST(CommonViews, KeepAFindOutOfTheFoldedTreeWhileSpoilersAreHidden) {
    Driver ui;
    ui.model.settings.no_spoilers = true;
    ui.open("ihgpwlah");
    ui.click("Tree mode");
    ui.press('N');
    const Step find = ui.playback().first_run()->run()->step();
    const std::string arrival = "node " + std::to_string(find.node);
    EXPECT_FALSE(ui.has(arrival) || ui.has("node " + std::to_string(find.parent)));
    ui.model.session()->select({.node = find.parent});
    ui.settle();
    EXPECT_FALSE(ui.has(arrival));
    ui.click("No spoilers");
    EXPECT_TRUE(ui.has(arrival));
}

TEST(CommonViews, KeepAFindOutOfTheWholeTreeWhileSpoilersAreHidden) {
    Driver toy(1280, 800, {&coins::puzzle()});
    toy.open("Coins: 5 1 2");
    toy.press('N');
    EXPECT_TRUE(toy.has("tree tip"));
    toy.click("No spoilers");
    EXPECT_FALSE(toy.has("tree tip"));
}

TEST(CommonViews, FollowAGraphThatAParameterChanges) {
    Puzzle puzzle = coins::puzzle();
    puzzle.places = [](const InputPtr& input, const Task& task) {
        static constexpr std::array<Place, 1> to_last{2};
        Places places = coins::puzzle().places(input, task);
        if (task.part == 2) places.links = [](Place) { return std::span<const Place>(to_last); };
        return places;
    };
    Workers workers;
    AppModel model(workers, {&puzzle});
    GraphView graph("coin");
    Actions actions;
    model.open(InputSource::named("row", "Coins: 5 1 2"));
    model.settle();
    for (const auto& [part, distance] : {std::pair{1, 2}, {2, 1}}) {
        model.session()->set_part(part);
        graph.prepare(Frame(model, 0, actions));
        EXPECT_EQ(graph.ways().from(0).distance(2), distance);
    }
}

// A priority queue, unlike a queue or a stack, opens the nodes of a level in any order.
TEST(TreeLayout, KeepsSiblingsTogetherWhateverTheOrderOfOpening) {
    TreeBuilder builder(1 << 20);
    for (Node node = 0; const Node parent : {no_node, 0U, 0U, 2U, 1U, 2U, no_node}) {
        builder.add({.place = node, .node = node, .parent = parent}, TreeAction::open, node + 1);
        ++node;
    }
    const TreeLayout layout = lay_out_tree({.tree = builder.snapshot()}, {.kinds = {{.name = "open"}}}, 0, false, {});
    EXPECT_TRUE(std::ranges::equal(layout.nodes, std::array<Node, 7>{0, 6, 1, 2, 4, 3, 5}, {}, &LaidOutNode::number));
    EXPECT_FALSE(layout.opens_from_top);
    EXPECT_EQ(layout[0].size, 6U);
    EXPECT_EQ(layout[2].size, 3U);
    EXPECT_EQ(layout.branch_to(5), layout.follow(std::array<Place, 3>{0, 2, 5}));
}

} // namespace
} // namespace searchlight::test
