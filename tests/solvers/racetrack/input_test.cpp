#include <fmt/format.h>
#include <gmock/gmock.h>

#include "solvers/racetrack/fast/solve.hpp"
#include "solvers/racetrack/map.hpp"
#include "solvers/racetrack/measured_map.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "tests/solvers/racetrack/reference.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::racetrack {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// The clean text followed by the lines that were warned of, or the refusal.
std::string reading(std::string_view text) {
    const auto loaded = load(text, {&puzzle()}, &puzzle());
    if (!loaded) return loaded.error().message("map");
    std::string result = loaded->input->text();
    for (const Diagnostic& warning : loaded->warnings) result += fmt::format("skipped {};", warning.line);
    return result;
}

int likeness(std::string_view text) { return puzzle().resemblance(*read_input(text)); }

TEST(RacetrackInput, FormsGiveTheCleanMap) {
    for (const auto* form : {"bom-crlf", "commented", "fenced", "indented", "lower-case", "quoted", "utf16"}) {
        EXPECT_EQ(reading(test::case_text(fmt::format("forms/racetrack-{}.txt", form))), example_map) << form;
    }
    const std::string clean = "#####\n#S.E#\n#####\n";
    EXPECT_EQ(reading("grid = \"\"\"#####\n#S.E#\n#####\"\"\".strip()"), clean);
    EXPECT_EQ(reading("[\"#####\",\n \"#S.E#\",\n \"#####\"]"), clean);
    EXPECT_EQ(reading("# #####\n# #S.E#\n# #####"), clean);
    EXPECT_EQ(reading("### 20\n# See\n" + clean + "sees.\n"), clean + "skipped 1;skipped 2;skipped 6;");
    EXPECT_EQ(reading("S\n.\nE"), "S\n.\nE\n");
}

TEST(RacetrackInput, RefusalsPointAtTheCause) {
    EXPECT_THAT(reading("####\n#S.E#\n#####"), StartsWith("map:1:5: this row has 4 cells where the map is 5 wide"));
    EXPECT_THAT(reading("#####\n#S.E#\n##"), StartsWith("map:3:3: this row has 2 cells"));
    EXPECT_THAT(reading("#####\n#SOE#\n#####"), StartsWith("map:2:3: 'O' does not belong"));
    EXPECT_THAT(reading("#####\n#S…E#\n#####"), StartsWith("map:2:3: '…' does not belong"));
    EXPECT_THAT(reading("#####\n#S.E#\n#123#"), StartsWith("map:3:2: '1' does not belong"));
    EXPECT_THAT(reading("## ##\n#S.E#\n#####"), StartsWith("map:1:3: a space does not belong"));
    EXPECT_THAT(reading("S.E\n..e"), StartsWith("map:2:3: this is a second E, after the one on line 1"));
    EXPECT_THAT(reading("S.E\n\nand\nS.E"), StartsWith("map:4:1: a second map starts here"));
    EXPECT_THAT(reading("..E"), HasSubstr("no S"));
    EXPECT_THAT(reading("hello"), HasSubstr("no map"));
}

TEST(RacetrackInput, LimitsOnBothSides) {
    const std::string widest = "S" + std::string(max_side - 2, '.') + "E\n";
    EXPECT_EQ(reading(widest), widest);
    EXPECT_THAT(reading("." + widest), StartsWith("map:1:4097: the map is 4097 cells wide, over the limit of 4096"));
    std::string tallest = "SE\n";
    for (int row = 1; row < max_side; ++row) tallest += "..\n";
    EXPECT_EQ(reading(tallest), tallest);
    EXPECT_THAT(reading(tallest + "..\n"), StartsWith("map:4097:1: the map has 4097 rows, over the limit of 4096"));
    EXPECT_TRUE(puzzle().validate(puzzle().task(1, overrides({8190, 1}))));
    EXPECT_FALSE(puzzle().validate(puzzle().task(1, overrides({8191, 1}))));
    EXPECT_FALSE(puzzle().validate(puzzle().task(1, overrides({0, 1}))));
    EXPECT_FALSE(puzzle().validate(puzzle().task(1, overrides({2, 0}))));
}

TEST(RacetrackInput, TinyMapsAreMapsButWordsAreNot) {
    constexpr int bare_word = 10;
    for (const auto* map : {"S.E", "S#\n#E", "S\nE", "s.e"}) EXPECT_GT(likeness(map), bare_word) << map;
    for (const auto* other : {"se", "SE", "ssee", "hijkl\n...", "#####\n#####\n#####\nhijkl"}) {
        EXPECT_LT(likeness(other), bare_word) << other;
    }
    EXPECT_EQ(likeness(example_map), 60);
}

TEST(RacetrackGenerator, StylesHaveTheirShape) {
    for (const int size : {5, 6, 7, 20, 141}) {
        for (std::uint64_t seed = 1; seed <= 5; ++seed) {
            EXPECT_TRUE(solve_corridor(*generated("corridor", size, seed), std::array{Rules{}}, {}));
            for (const auto style : puzzle().info.generator.styles) {
                const MapPtr map = map_of(puzzle().generate({seed, size, std::string(style)}));
                EXPECT_EQ(map->summary(), fmt::format("{0}x{0}", size));
                EXPECT_TRUE(MeasuredMap::measure(map)->has_route());
            }
        }
    }
    EXPECT_GT(MeasuredMap::measure(generated("corridor", 141))->honest, 9000);
    // A tree on 70 x 70 posts has one link fewer than posts; every link more closes a loop.
    EXPECT_EQ(std::ranges::count(generated("maze", 141)->track, 1), 2 * 70 * 70 - 1);
    EXPECT_GT(std::ranges::count(generated("loops", 141)->track, 1), 2 * 70 * 70);
}

TEST(RacetrackGenerator, ASeedAlwaysGivesTheSameMap) {
    EXPECT_EQ(generated("corridor", 9, 7)->text(),
              "#########\n"
              "###...#S#\n"
              "###.#.#.#\n"
              "#...#...#\n"
              "#.#######\n"
              "#.#.....#\n"
              "#.#.###.#\n"
              "#...#E..#\n"
              "#########\n");
    EXPECT_EQ(generated("loops", 9, 7)->text(),
              "#########\n"
              "#.....#S#\n"
              "#.###.#.#\n"
              "#...#.#.#\n"
              "###.###.#\n"
              "#...#...#\n"
              "#.###.#.#\n"
              "#....E..#\n"
              "#########\n");
}

} // namespace
} // namespace searchlight::racetrack
