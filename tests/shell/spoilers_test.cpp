// Under No spoilers, no text gives an answer away: with any puzzle, algorithm and part, and at any step.
#include <fmt/format.h>

#include <set>

#include "app/model/spoilers.hpp"
#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/sentences.hpp"

namespace searchlight::test {
namespace {

struct Sample {
    std::string_view puzzle;
    int size;
    std::string_view style;
    Parameters overrides;
};

// Longer cheats make the racetrack's count greater than any distance, so that none equals it by chance.
Sample small_racetrack() { return {"racetrack", 15, "corridor", {{"min-saving", 2}, {"cheat-length", 6}}}; }
const Sample small_vault{"vault", 8, "small"};
// Its longest path is far longer than the numbers of the first steps, which are on screen.
const Sample whole_vault{"vault", 8, "official"};
const Sample small_cave{"valves", 16, "official"};

struct SecretInput {
    const Puzzle* puzzle;
    std::string text;
    Parameters overrides;
    std::vector<Answer> answers; // by part

    SecretInput(const Sample& sample, std::uint64_t seed)
        : puzzle(find_puzzle(all_puzzles(), sample.puzzle)),
          text(puzzle->generate({seed, sample.size, std::string(sample.style)})),
          overrides(sample.overrides) {
        for (const int part : {1, 2}) answers.push_back(solved(*puzzle, parsed(*puzzle, text), part, overrides).answer);
    }

    // A path is as good as told without its last move, and either part may come upon it.
    [[nodiscard]] bool is_told_by(const std::string& words, int part) const {
        const auto* path = std::get_if<std::string>(&answers.front());
        const auto* number = std::get_if<std::int64_t>(&answers[part - 1]);
        return (path != nullptr && words.contains(path->substr(0, path->size() - 1))) ||
               (number != nullptr && mentions(words, *number));
    }

    // Calls visit(part, algorithm, search).
    template <class Visit>
    void for_each_search(const Visit& visit) const {
        for (const AlgorithmInfo& algorithm : puzzle->info.algorithms) {
            for (const int part : {1, 2}) {
                const Task task = puzzle->task(part, overrides);
                if (!puzzle->validate(task, algorithm.name)) continue;
                SCOPED_TRACE(fmt::format("{}, part {}, on\n{}", algorithm.name, part, text));
                visit(part, algorithm.name, puzzle->search(parsed(*puzzle, text), task, algorithm.name));
            }
        }
    }
};

// All that a search says at one step, but for the tallies that count through every number.
std::string words_at(const Run& run, const Index& index) {
    constexpr std::array<std::string_view, 4> tallies{"Paths", "Arrivals / dead ends", "Nodes", "Pairs tried"};
    const Spoilers spoilers(true);
    std::string words = spoilers.text({run.position(), run.step(), run.sentence()}, run.search().info(), index);
    const auto add = [&](const Sentence& sentence) { words += '\n' + spoilers.text(sentence); };
    const Inspection inspection = spoilers.inspect(run);
    for (const auto& [name, value] : inspection.fields) {
        if (std::ranges::count(tallies, name) == 0) add(value);
    }
    std::ranges::for_each(inspection.entries, add);
    const Marks marks = run.marks();
    for (const PlaceMark& mark : marks.places) add(mark.note);
    for (const Ranking::Row& row : marks.ranking.rows) add(row.label);
    if (run.step().node < index.tree.size()) add(run.search().describe_node(index.tree, run.step().node, never));
    return words;
}

// The steps round the last record, the middle of the search and its end.
std::set<std::int64_t> telling_steps(const Index& index) {
    std::set<std::int64_t> steps{index.total / 2, index.total};
    const std::int64_t record = index.bests.empty() ? 0 : index.bests.back().position;
    for (std::int64_t step = record - 2; step <= record + 1; ++step)
        steps.insert(std::clamp<std::int64_t>(step, 0, index.total));
    return steps;
}

void check_every_step(const Sample& sample) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const SecretInput input(sample, seed);
        input.for_each_search([&](int part, std::string_view, const auto& search) {
            const IndexPtr index = build_index(search, {});
            for (searchlight::Run run(search); run.advance();) {
                const std::string words = words_at(run, *index);
                ASSERT_FALSE(input.is_told_by(words, part)) << "at step " << run.position() << ":\n" << words;
            }
        });
    }
}

void check_tabs_and_pictures(const Sample& sample) {
    const SecretInput input(sample, 1);
    Driver ui;
    const auto check = [&](std::string_view where) {
        for (const std::string& piece : ui.recorder().texts)
            EXPECT_FALSE(input.is_told_by(piece, ui.session().task().part))
                << piece << " in " << where << " at step " << ui.playback().position();
    };
    ui.open(input.text, {.overrides = input.overrides});
    ASSERT_TRUE(input.is_told_by(ui.text(), 1));
    ui.press({'H', true});
    input.for_each_search([&](int part, std::string_view algorithm, const auto&) {
        ui.open(input.text, {.part = part, .overrides = input.overrides, .algorithm = std::string(algorithm)});
        check("the solved picture");
        shell::Scene& scene = ui.app().shell().scene;
        for (const std::int64_t step : telling_steps(*ui.playback().first_run()->index())) {
            ui.model.session()->playback.go_to(step);
            ui.settle();
            std::vector<std::string> tabs{"Best so far", "Algorithms", "Step list"};
            for (const ui::Tab& tab : scene.view().tabs(scene.frame(), {{}, {700, 400}})) tabs.emplace_back(tab.name);
            for (const std::string& tab : tabs) {
                ui.model.session()->tab = tab;
                ui.settle();
                check(tab);
            }
            // The dialog's preview is the frame that an export draws.
            ui.press({'E', true});
            check("an animation");
            ui.click("This picture");
            check("a picture");
            ui.press(ui::key::escape);
        }
    });
}

TEST(NoSpoilers, NoStepOfAnySearchTellsAnAnswer) {
    for (const Sample& sample : {small_racetrack(), small_vault, small_cave}) check_every_step(sample);
}

// With dear turns, the least cost is larger than any count or coordinate.
TEST(NoSpoilers, NoStepOnTheGridTellsTheLeastCost) {
    const SecretInput input({"grid", 15, "maze", {{"turn-cost", 1000}}}, 1);
    input.for_each_search([&](int, std::string_view, const auto& search) {
        const IndexPtr index = build_index(search, {});
        for (searchlight::Run run(search); run.advance();)
            ASSERT_FALSE(input.is_told_by(words_at(run, *index), 1)) << words_at(run, *index);
    });
}

TEST(NoSpoilers, NoTabAndNoExportedPictureTellsAnAnswer) {
    for (const Sample& sample : {small_racetrack(), whole_vault, small_cave}) check_tabs_and_pictures(sample);
}

TEST(NoSpoilers, ExportsThatListStepsOrFindsAreRefused) {
    Driver ui;
    ui.open(case_text("examples/racetrack.txt"));
    for (const auto* command : {"Export trace…", "Export table as CSV…"}) {
        for (const bool hidden : {true, false}) {
            ui.model.settings.no_spoilers = hidden;
            ui.choose(command);
            EXPECT_EQ(ui.app().shell().dialog.has_value(), !hidden) << command;
            EXPECT_TRUE(!hidden || ui.shows("turn No spoilers off")) << command;
            ui.press(ui::key::escape);
        }
    }
}

TEST(NoSpoilers, ShowsTheVaultsRoomInHandButNotTheWayToIt) {
    Driver ui;
    ui.open("ihgpwlah");
    ui.press('N');
    ui.press(ui::key::left);
    ASSERT_TRUE(ui.shows("DDRRR") && ui.has("move 5"));
    const ui::Rect door = ui.find("door D open");
    ui.press({'H', true});
    ui.shoot("vault-no-spoilers");
    EXPECT_FALSE(ui.shows("DDRRR") || ui.has("move 1"));
    EXPECT_TRUE(ui.find("door D open").contains(door.centre()));
    EXPECT_EQ(ui.count(ui::Rect{ui.locate(0), ui.locate(6)}, ui::theme().current), 0);
}

TEST(NoSpoilers, NeverShowsTheValvesBestRoute) {
    Driver ui;
    ui.open(case_text("examples/valves.txt"));
    const std::int64_t record = ui.playback().first_run()->index()->bests.back().position;
    for (const bool hidden : {false, true}) {
        ui.model.settings.no_spoilers = hidden;
        ui.model.session()->playback.go_to(record - 1);
        ui.settle();
        EXPECT_EQ(ui.shows("Being tried"), !hidden);
        EXPECT_EQ(ui.shows("CC, 6 left"), !hidden);
    }
}

} // namespace
} // namespace searchlight::test
