#include <fmt/format.h>
#include <gmock/gmock.h>

#include "solvers/valves/cave.hpp"
#include "solvers/valves/network.hpp"
#include "solvers/valves/puzzle.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::valves {
namespace {

using testing::HasSubstr;

Result<Loaded> loaded(std::string_view text) { return load(text, {&puzzle()}); }

std::string refusal(std::string_view text) {
    const auto result = loaded(text);
    return result ? "accepted" : result.error().message("f");
}

std::string lonely_valves(int count, std::int64_t rate) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format("Valve {} has flow rate={}; no tunnels\n", nth_name(i), rate);
    return text;
}

TEST(ValvesParser, ReadsEveryFormAsTheCleanFile) {
    const std::string clean = test::case_text("examples/valves.txt");
    for (const auto* form :
         {"bom-crlf", "commented", "fenced", "indented", "loose", "lower-case", "quoted", "title", "utf16"}) {
        const auto input = test::parsed(puzzle(), test::case_text(fmt::format("forms/valves-{}.txt", form)));
        EXPECT_EQ(lower_case(input->text()), lower_case(clean)) << form;
    }
}

TEST(ValvesParser, NamesAreAnyLettersAndDigitsInAnyCase) {
    const auto input = test::parsed(puzzle(),
                                    "VALVE aa HAS FLOW RATE=0; TUNNELS LEAD TO VALVES has, 7, HAS\n\n"
                                    "Valve Has has flow rate=5; tunnel leads to valve AA\n"
                                    "Valve 7 has flow rate=007; tunnel leads to valve Aa");
    EXPECT_EQ(input->as<Cave>().valves, (std::vector<Valve>{{"aa", 0, {1, 2}}, {"Has", 5, {0}}, {"7", 7, {0}}}));
}

TEST(ValvesParser, PointsAtTheFault) {
    const std::string first = "Valve AA has flow rate=0; no tunnels\n";
    for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
             {"Valve BB has flow rate=1; tunnel leads to valve ZZ", "f:2:49: this tunnel leads to ZZ"},
             {"Valve aa has flow rate=1; no tunnels", "f:2:7: valve aa is already defined on line 1"},
             {"Valve BB has flow rate=-1; no tunnels", "f:2:24: a flow rate cannot be negative"},
             {"Valve BB has flow rate=1x; no tunnels", "f:2:24: this flow rate is not a whole number"},
             {"Valve BB has flow rate=1.5; no tunnels", "f:2:25: expected ';' but found '.'"},
             {"Valve BB has flow rate=1; tunnels lead to valves", "f:2:49: expected a valve's name"},
             {"Valve BB has flow rate=1; tunnels lead to valves AA BB", "f:2:53: expected a comma"},
             {"alve BB has flow rate=1; no tunnels", "f:2:1: expected 'Valve'"},
             {"Valve BB ha", "f:2:10: expected 'has'"},
             {"Valve BB", "f:2:9: expected 'has'"}}) {
        EXPECT_THAT(refusal(first + line), HasSubstr(message));
    }
}

TEST(ValvesParser, WarnsOfSkippedLinesAndOneWayTunnels) {
    const Warnings warnings = loaded(
                                  "Valve puzzle\nValve AA has flow rate=0; tunnel leads to valve BB\n"
                                  "Valve BB has flow rate=1; no tunnels\nThe flow rate is odd.")
                                  .value()
                                  .warnings;
    std::vector<std::string> messages;
    for (const Diagnostic& warning : warnings) messages.push_back(warning.message("f"));
    EXPECT_THAT(messages, testing::UnorderedElementsAre(HasSubstr("f:1:1: skipped"), HasSubstr("f:4:1: skipped"),
                                                        HasSubstr("f:2:49: the tunnel from AA to BB is one-way")));
}

TEST(ValvesParser, HoldsEachLimitOnBothSides) {
    EXPECT_EQ(refusal(lonely_valves(max_valves, 0)), "accepted");
    EXPECT_THAT(refusal(lonely_valves(max_valves + 1, 0)),
                HasSubstr("f:10001:1: this valve is over the limit of 10,000"));
    EXPECT_EQ(refusal(lonely_valves(max_flowing, max_rate)), "accepted");
    EXPECT_THAT(refusal(lonely_valves(max_flowing + 1, 1)), HasSubstr("limit of 64 valves with flow"));
    EXPECT_THAT(refusal(lonely_valves(1, max_rate + 1)), HasSubstr("limit of 1,000,000,000"));
    EXPECT_TRUE(puzzle().validate(puzzle().task(1, {{"minutes", max_minutes}, {"agents", max_agents}})));
    EXPECT_FALSE(puzzle().validate(puzzle().task(1, {{"minutes", max_minutes + 1}})));
    EXPECT_FALSE(puzzle().validate(puzzle().task(1, {{"agents", max_agents + 1}})));
    EXPECT_FALSE(puzzle().validate(puzzle().task(1, {{"agents", 0}})));
}

TEST(ValvesParser, TheStartMustExist) {
    const auto input = test::parsed(puzzle(), test::case_text("bad/valves-no-start.txt"));
    EXPECT_THAT(puzzle().check_input(*input, puzzle().task(1)).error().cause, HasSubstr("no valve AA"));
    EXPECT_EQ(test::solved(puzzle(), input, 1, {{"start", "ab"}}).answer, Answer(1651));
}

TEST(ValvesGenerator, MakesConnectedCavesOfEverySize) {
    for (const auto* style : {"official", "large"}) {
        for (const int size : {2, 3, 4, 5, 6, 7, 10, 23, 58, 240, 677, max_valves}) {
            const Cave cave = generate_cave({3, size, style});
            ASSERT_EQ(cave.size(), size);
            const auto reread = loaded(cave.text());
            ASSERT_TRUE(reread && reread->warnings.empty()) << size;
            EXPECT_EQ(collapse(cave, cave.find("AA"), max_minutes).size(), cave.flowing());
        }
    }
    EXPECT_EQ(generate_cave({1, 58, "official"}).flowing(), 15);
    EXPECT_EQ(generate_cave({1, 240, "large"}).flowing(), 60);
    EXPECT_EQ(generate_cave({1, 2000, "large"}).flowing(), max_flowing);
}

TEST(ValvesGenerator, GivesTheSameCaveOnEveryPlatform) {
    EXPECT_EQ(generate_cave({1, 4, "official"}).text(),
              "Valve GJ has flow rate=0; tunnels lead to valves AK, NL\n"
              "Valve AA has flow rate=0; tunnel leads to valve NL\n"
              "Valve NL has flow rate=0; tunnels lead to valves GJ, AA\n"
              "Valve AK has flow rate=10; tunnel leads to valve GJ\n");
}

} // namespace
} // namespace searchlight::valves
