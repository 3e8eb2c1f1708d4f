#include "solvers/vault/puzzle.hpp"

#include <gmock/gmock.h>

#include "solvers/engine/run.hpp"
#include "solvers/engine/totals.hpp"
#include "solvers/space/search.hpp"
#include "solvers/vault/fast/solve.hpp"
#include "solvers/vault/passcode.hpp"
#include "tests/solvers/vault/reference.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/contract.hpp"

namespace searchlight::vault {
namespace {

using test::Contract;
using testing::ElementsAre;
using testing::HasSubstr;

test::Problem small_problem(Random& random) {
    const int part = random.between(1, 2);
    const bool may_be_dull = random.chance(15);
    for (;;) {
        const int width = random.between(1, 5);
        const int height = random.between(width == 1 ? 2 : 1, 5);
        const std::string passcode = reference::random_word(random, random.between(1, 70));
        const auto tree = reference::explore(passcode, width, height, 400);
        if (tree && (may_be_dull || (tree->shortest && tree->paths > 20))) {
            return {passcode, part, {{"width", width}, {"height", height}}};
        }
    }
}

Answer brute_force(const Input& input, const Task& task) {
    const auto tree = reference::explore(input.as<Passcode>().word(), static_cast<int>(task.number("width")),
                                         static_cast<int>(task.number("height")));
    if (!tree->shortest) return {};
    return task.part == 1 ? Answer(*tree->shortest) : Answer(std::ssize(*tree->longest));
}

test::Reference known() {
    return {.published = {{{"hijkl", 1}, {}},
                          {{"hijkl", 2}, {}},
                          {{"ihgpwlah", 1}, "DDRRRD"},
                          {{"ihgpwlah", 2}, 370},
                          {{"kglvqrro", 1}, "DDUDRLRRUDRD"},
                          {{"kglvqrro", 2}, 492},
                          {{"ulqzkmiv", 1}, "DRURDRUDDLLDLUURRDULRLDUUDDDRR"},
                          {{"ulqzkmiv", 2}, 830}},
            .small_problem = small_problem,
            .brute_force = brute_force};
}

INSTANTIATE_TEST_SUITE_P(Vault, Contract, testing::ValuesIn(test::subjects(puzzle(), known())), test::subject_name);

Result<Loaded> read(std::string_view text, bool named = false) {
    return load(text, {&puzzle()}, named ? &puzzle() : nullptr);
}

std::string word_in(std::string_view text, bool named = false) {
    const auto loaded = read(text, named);
    return loaded ? loaded->input->as<Passcode>().word() : loaded.error().message("in");
}

TEST(VaultRooms, SpellAPathOnlyAsFarAsItGoesFromTheStartThroughDoors) {
    EXPECT_EQ(Rooms().path_through(std::array<Place, 4>{0, 4, 5, 1}), "DRU");
    EXPECT_EQ(Rooms().path_through(std::array<Place, 4>{0, 1, 15, 11}), "R");
    EXPECT_EQ(Rooms().path_through(std::array<Place, 3>{15, 11, 7}), "");
}

TEST(VaultInput, TakesNoStatementOfASourceForThePasscode) {
    for (const std::string statement :
         {"continue", "break", "pass", "end", "is_open = digit in ['b', 'c']", "continue\n    return"})
        EXPECT_EQ(word_in("code = 'ihgpwlah'\nfor door in doors:\n    " + statement + "\n"), "ihgpwlah") << statement;
    EXPECT_EQ(word_in("kglvqrro\nexample = 'ihgpwlah'\n"), "kglvqrro");
}

TEST(VaultInput, FindsThePasscodeInEveryForm) {
    for (const char* text :
         {"aBc1", " aBc1 \r\n", "\"aBc1\"", "'aBc1',", "`aBc1`", "```aBc1```", "“aBc1”", "// aBc1", "# Input\n\naBc1\n",
          "Input\n```text\naBc1\n```\n", "Day 17\naBc1\nsolved it, at last", "aBc1\naBc1\n",
          "Your puzzle input is aBc1.", "Your puzzle input was aBc1", "Your puzzle input is still `aBc1`.",
          "Your puzzle input is **aBc1**.", "<p>Your puzzle input is <code class=\"puzzle-input\">aBc1</code>.</p>",
          "hijkl\n#S| | | #\nYour puzzle input is a passcode.\nWhat is it? Your puzzle input is aBc1.\nAnswer\n"}) {
        EXPECT_EQ(word_in(text), "aBc1") << text;
    }
}

TEST(VaultInput, WarnsOfEachSkippedLine) {
    std::vector<int> lines;
    const auto loaded = read("Day 17\n\nihgpwlah\nmy notes\n");
    for (const auto& warning : loaded->warnings) lines.push_back(warning.line);
    EXPECT_THAT(lines, ElementsAre(1, 4));
}

TEST(VaultInput, TakesAnySingleLineWhenNamed) {
    for (const char* line : {"two words", "// abc", "abc,", "a-b_c", "пароль", "%s ##"})
        EXPECT_EQ(word_in(line, true), line);
    EXPECT_EQ(word_in("\"abc\"", true), "abc");
    EXPECT_EQ(word_in("```\na b\n```", true), "a b");
    EXPECT_FALSE(read("two words"));
    EXPECT_THAT(word_in("a b\nc d", true), HasSubstr("in:1:1: no line here is a passcode"));
    EXPECT_FALSE(read("Your puzzle input is abc-def."));
}

TEST(VaultInput, RefusesSeveralPasscodes) {
    EXPECT_THAT(word_in("abc\n\n  def\n"), HasSubstr("in:3:3: there are several passcodes, here and on line 1"));
    EXPECT_THAT(word_in("Your puzzle input is abc.\nYour puzzle input is def."),
                HasSubstr("in:2:22: there are several"));
}

TEST(VaultInput, HoldsItsLimitsOnBothSides) {
    EXPECT_TRUE(read(std::string(1024, 'x')));
    EXPECT_THAT(word_in(std::string(1025, 'x')), HasSubstr("in:1:1025: the passcode is over the limit of 1024 bytes"));
    EXPECT_THAT(word_in("Your puzzle input is " + std::string(5000, 'x') + "."), HasSubstr("limit of 1024 bytes"));
    const auto valid = [](int width, int height) {
        return puzzle().validate(puzzle().task(1, {{"width", width}, {"height", height}})).has_value();
    };
    EXPECT_TRUE(valid(16, 16) && valid(1, 2) && valid(2, 1));
    EXPECT_FALSE(valid(17, 16) || valid(16, 17) || valid(1, 1) || valid(0, 4));
}

TEST(VaultInput, SavesAnyPasscodeSoThatItReadsBack) {
    for (const char* word :
         {"abc", " a ", "`", "`.", "\"abc\"", "a\tb", "```", "# x", "é", "Your puzzle input is x."}) {
        const std::string text = Passcode(word).text();
        EXPECT_EQ(word_in(text), word);
        EXPECT_EQ(word_in(text, true), word);
    }
}

TEST(VaultGenerator, GivesTheSamePasscodesEverywhere) {
    EXPECT_EQ(puzzle().generate({1, 8, "official"}), "yfxkgdho\n");
    for (const auto& [style, fewest, most] : {std::tuple{"official", 34'000, 54'000}, {"small", 60, 400}}) {
        const std::string text = puzzle().generate({5, 12, style});
        ASSERT_EQ(text.size(), 13U);
        const auto tree = reference::explore(text.substr(0, 12), 4, 4);
        EXPECT_TRUE(tree->shortest && tree->paths >= fewest && tree->paths <= most) << text;
    }
}

std::vector<std::string> sentences(std::string_view passcode, int part, std::string_view algorithm) {
    std::vector<std::string> all;
    for (Run run(
             puzzle().search(std::make_shared<const Passcode>(std::string(passcode)), puzzle().task(part), algorithm));
         run.advance();) {
        all.push_back(run.sentence().full);
    }
    return all;
}

TEST(VaultSteps, TellTheStoryOfASearch) {
    EXPECT_THAT(
        sentences("hijkl", 1, "dfs"),
        ElementsAre("Start with the empty path: in room (0, 0), hash ced9 opens U, D and L.",
                    "Door U of room (0, 0) is open, but faces the outer wall.",
                    "Go on by door D to room (0, 1), at 1 move: hash f2bc opens U, L and R.",
                    "Go on by door U to room (0, 0), at 2 moves: hash 528e opens R.",
                    HasSubstr("door R to room (1, 0), at 3 moves"), HasSubstr("Dead end at room (1, 0), after 3 moves"),
                    "Done with room (0, 0), after 2 moves: it had 1 way on, so step back.",
                    "Door L of room (0, 1) is open, but faces the outer wall.",
                    "Go on by door R instead to room (1, 1), at 2 moves: hash 5745 opens no door.",
                    HasSubstr("Dead end"), HasSubstr("2 ways on"), HasSubstr("Door L of room (0, 0)"),
                    HasSubstr("Done with room (0, 0)"),
                    "No path reaches the vault: the search ran out of doors after 5 paths."));
    EXPECT_THAT(sentences("ihgpwlah", 1, "bfs").back(), HasSubstr("The shortest path is DDRRRD, of 6 moves"));
}

TEST(VaultSteps, BothSearchesSeeTheWholeTreeInASmallState) {
    const auto tree = *reference::explore("kglvqrro", 4, 4);
    std::vector<space::Progress> ends;
    for (const char* algorithm : {"bfs", "dfs"}) {
        searchlight::Run run(
            puzzle().search(std::make_shared<const Passcode>("kglvqrro"), puzzle().task(2), algorithm));
        std::size_t most_bytes = 0;
        while (run.advance()) most_bytes = std::max(most_bytes, run.state().bytes());
        EXPECT_LT(most_bytes, 64U << 10);
        ends.push_back(*run.state().as<space::Progress>());
        EXPECT_EQ(ends.back().nodes, tree.paths);
        const space::Space& paths = dynamic_cast<const space::SpaceSearch&>(run.search()).space();
        EXPECT_EQ(paths.way_to(ends.back().cheapest.value().state).moves, tree.shortest);
        EXPECT_EQ(paths.way_to(ends.back().dearest.value().state).moves, tree.longest);
    }
    EXPECT_EQ(ends[0].numbers, ends[1].numbers);
    EXPECT_EQ(ends[0].dead_ends, ends[1].dead_ends);
    EXPECT_EQ(ends[0].numbers.back(), ends[0].arrivals);
}

TEST(VaultSteps, AQueueThatOutgrowsItsMemoryStops) {
    searchlight::Run run(puzzle().search(std::make_shared<const Passcode>("ulqzkmiv"),
                                         puzzle().task(2, {{"width", 6}, {"height", 6}}), "bfs"));
    EXPECT_EQ(run_to_end(run, {.memory = 1 << 20}), Stop::memory);
}

TEST(VaultWork, IsThePathsThatAreHashedWhateverTheOrder) {
    const InputPtr input = test::parsed(puzzle(), "ihgpwlah");
    const auto work = [&](int part, std::string_view algorithm) {
        return run_algorithm({&puzzle(), input, puzzle().task(part)}, *puzzle().algorithm(algorithm), {}).work;
    };
    searchlight::Run run(puzzle().search(input, puzzle().task(2), "bfs"));
    run_to_end(run, {});
    const space::Progress& end = *run.state().as<space::Progress>();
    EXPECT_EQ(work(2, "bfs"), end.nodes - end.arrivals);
    EXPECT_EQ(work(2, "dfs"), work(2, "bfs"));
    EXPECT_LT(work(1, "a-star"), work(1, "bfs"));
    EXPECT_FALSE(puzzle().validate(puzzle().task(2), "a-star"));
}

} // namespace
} // namespace searchlight::vault
