// The one reading of a log: its cells, its distances and its parts.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "solvers/racetrack/measured_map.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "solvers/valves/puzzle.hpp"
#include "solvers/vault/puzzle.hpp"
#include "tests/support/logs.hpp"

namespace searchlight::test {
namespace {

// What a right solver of a generated racetrack prints.
struct TrackLog : testing::Test {
    [[nodiscard]] Question question(int part = 1) const {
        return {&racetrack::puzzle(), input, racetrack::puzzle().task(part, {{"min-saving", 30}})};
    }
    [[nodiscard]] std::string written(Cell cell) const {
        const auto [first, second] = notation.from_xy({cell.x, cell.y});
        return fmt::format("({}, {})", first, second);
    }
    [[nodiscard]] std::string visit(Cell cell, int extra = 0) const {
        return fmt::format("@visit {} from_start={}\n", written(cell), measured->before(cell) + extra);
    }
    [[nodiscard]] std::string flood(int extra = 0) const {
        std::string lines;
        for (const Cell cell : track) lines += visit(cell, extra);
        return lines;
    }
    [[nodiscard]] std::string cheats(int part) const {
        std::string lines;
        for (const Cell cell : track) {
            measured->for_each_cheat(cell, racetrack::Rules::of(question(part).task), [&](const auto& cheat) {
                lines += fmt::format("@cheat {} {}\n", written(cheat.from), written(cheat.to));
            });
        }
        return lines;
    }

    InputPtr input = parsed(racetrack::puzzle(), racetrack::puzzle().generate({.size = 21, .style = "corridor"}));
    std::shared_ptr<const racetrack::MeasuredMap> measured = racetrack::MeasuredMap::measure(racetrack::as_map(input));
    std::vector<Cell> track = measured->route_to(measured->map->end);
    CellNotation notation;
};

std::size_t lines_in(std::string_view text) { return std::ranges::count(text, '\n'); }

// Where a line starts, counting from 0.
std::size_t start_of_line(std::string_view text, std::size_t line) {
    std::size_t at = 0;
    for (; line > 0; --line) at = text.find('\n', at) + 1;
    return at;
}

TEST_F(TrackLog, MayHaveAnyOrderShiftAndFirstDistance) {
    for (const CellOrder order : {CellOrder::xy, CellOrder::rc}) {
        for (const WrittenCell& shift : std::vector<WrittenCell>{{0, 0}, {1, 1}, {-1, -1}, {0, 1}, {2, 2}, {-7, 300}}) {
            notation = {order, shift};
            for (const int first : {0, 1}) {
                const auto log = checked(question(), flood(first) + cheats(1));
                EXPECT_TRUE(log->correct() && log->notation == notation && log->first_distance == first)
                    << written({0, 0}) << first;
            }
            EXPECT_EQ(checked(question(), cheats(1))->notation, notation) << written({0, 0});
        }
    }
}

TEST_F(TrackLog, KeepsTheOrderThatWasGiven) {
    notation = {CellOrder::rc, {1, 1}};
    EXPECT_EQ(checked(question(), flood(), {CellOrder::rc})->notation, notation);
    EXPECT_TRUE(checked(question(), flood(), {CellOrder::xy})->has_fault());
}

TEST_F(TrackLog, IsToldOfAFaultInItsOwnTerms) {
    notation = {CellOrder::rc, {1, 1}};
    const auto log = checked(question(), flood(1) + visit(track[5], 3));
    ASSERT_EQ(log->false_claims.size(), 1U);
    EXPECT_THAT(log->explain(log->false_claims[0]).witness.caption.full,
                testing::HasSubstr(fmt::format("{} is 8 from S, but it is 6: the shortest way comes by {}, which is 5",
                                               written(track[5]), written(track[4]))));
    EXPECT_THAT(events::remarks_on(*log, 1), testing::ElementsAre(testing::HasSubstr("row,column, counted from 1"),
                                                                  testing::HasSubstr("distances are read as")));
}

TEST_F(TrackLog, IsNotExplainedAwayByAReading) {
    // Each is wrong by a constant, as a shift along a straight stretch would make it.
    for (const int extra : {-1, 2, 4}) {
        const auto log = checked(question(), flood(extra));
        EXPECT_TRUE(log->notation == notation && log->false_claims.size() == track.size()) << extra;
    }
    for (const Cell cell : track)
        EXPECT_TRUE(checked(question(), visit(cell, 40), {CellOrder::xy})->has_fault()) << written(cell);
    const auto late_start = checked(question(), flood(1) + visit(track[0]));
    EXPECT_EQ(late_start->false_claims.size(), track.size() - 1);
    EXPECT_TRUE(checked(question(2), flood() + "Part 1: 0\n" + flood(1) + "Part 2: 0\n")->has_fault());
    const std::string unshifted = visit(track[0]) + visit(track[1]);
    notation.shift = {1, 1};
    EXPECT_TRUE(checked(question(), unshifted + flood())->has_fault());
}

TEST_F(TrackLog, IsJudgedByTheLastValueOfEachDistance) {
    const auto improved = checked(question(), flood(6) + flood());
    EXPECT_TRUE(improved->correct());
    EXPECT_TRUE(std::cmp_equal(improved->claims_made, track.size()));
    const auto spoiled = checked(question(), flood() + visit(track[9], 2));
    ASSERT_EQ(spoiled->false_claims.size(), 1U);
    EXPECT_EQ(spoiled->false_claims[0].event, track.size());

    const std::string cut_short = flood() + visit(track[8], 2) + visit(track[9], -2);
    const auto stopped = checked(question(), log_text(cut_short, {}, {events::Ending::Kind::stopped}));
    EXPECT_TRUE(stopped->unsettled == 1 && stopped->false_claims.size() == 1);
}

TEST(ValvesLog, MayImproveItsDistancesAndCountThemFromOne) {
    const Question question = example_question(valves::puzzle());
    const auto log = checked(question,
                             "@distance AA AA minutes=0\n@distance AA JJ minutes=inf\n@distance AA JJ minutes=3\n"
                             "@distance AA BB minutes=2\n@distance AA HH minutes=6\n");
    EXPECT_TRUE(log->correct() && log->first_distance == 1);
}

TEST_F(TrackLog, IsDividedByItsOwnLines) {
    for (const auto& [before, between, after] :
         std::vector<std::array<std::string, 3>>{{"", "Part 1: 44\n", "Part 2: 285\n"},
                                                 {"--- Part One ---\n", "44\n--- Part Two ---\n", "285\n"},
                                                 {"Part 1\n", "Part 1: 44\nPart 2\n", "Part 2: 285\n"},
                                                 {"part1: counting\n", "part2: counting\n", ""},
                                                 {"", "Part 1\n44\n", "Part 2\n285\n"},
                                                 {"", "The answer to part 1 is 44\n", "285\n"},
                                                 {"", "", "Part 1: 44\nPart 2: 285\n"},
                                                 {"", "", "Part 1: 44, part 2: 285\n"},
                                                 {"", "", "44\n285\n"}}) {
        const std::string text = fmt::format("{}{}{}{}{}{}", flood(), before, cheats(1), between, cheats(2), after);
        EXPECT_TRUE(checked(question(1), text)->correct()) << before << between << after;
        const auto second = checked(question(2), text);
        EXPECT_TRUE(second->correct()) << before << between << after;
        EXPECT_EQ(second->events.size(), lines_in(cheats(2))) << before << between << after;
    }
}

TEST_F(TrackLog, MayHaveItsAnswerAFewEventsEarlyOrLate) {
    for (const std::string& middle : {std::string(), flood(2) + flood()}) {
        const std::string first = cheats(1) + middle;
        for (const int lag : {-5, -1, 1, 5}) {
            std::string text = fmt::format("{}{}{}Part 2: 285\n", first, middle, cheats(2));
            text.insert(start_of_line(text, lines_in(first) + lag), "Part 1: 44\n");
            EXPECT_TRUE(checked(question(1), text)->correct() && checked(question(2), text)->correct()) << lag;
        }
    }
}

TEST_F(TrackLog, MayHaveOnlyOnePart) {
    EXPECT_TRUE(checked(question(1), cheats(1) + "Part 1: 44\nPart 2: 285\n")->correct());
    for (const char* answers : {"Part 2: 285\n", "Part 1: 44\nPart 2: 285\n"}) {
        EXPECT_TRUE(checked(question(1), cheats(2) + answers)->events.empty()) << answers;
        EXPECT_TRUE(checked(question(2), cheats(2) + answers)->correct()) << answers;
    }
}

TEST_F(TrackLog, KeepsAFaultInThePartThatMadeIt) {
    const std::string first = cheats(1);
    const std::string second = cheats(2);
    for (const char* between : {"Part 1: 44\n", ""}) {
        const auto both = [&](std::string_view one, std::string_view two) {
            return fmt::format("{}{}{}{}Part 2: 285\n", one, between, two, *between == 0 ? "Part 1: 44\n" : "");
        };
        const std::string lacking = both(first, second.substr(0, start_of_line(second, lines_in(second) - 1)));
        EXPECT_TRUE(checked(question(1), lacking)->correct()) << between;
        EXPECT_EQ(checked(question(2), lacking)->unclaimed.count, 1) << between;
        const std::string extra = fmt::format("@cheat {} {}\n", written(track[0]), written(track[1]));
        EXPECT_EQ(checked(question(1), both(extra + first, second))->false_claims.size(), 1U) << between;
    }
}

TEST(ValvesLog, CannotGiveAWrongPartToTheOther) {
    const auto both_take = [](int pressure) {
        return fmt::format("@route DD pressure={0}\nPart 1: {0}\n@route DD pressure={0}\nPart 2: {0}\n", pressure);
    };
    EXPECT_TRUE(checked(example_question(valves::puzzle(), 1), both_take(480))->has_fault());
    EXPECT_TRUE(checked(example_question(valves::puzzle(), 2), both_take(560))->has_fault());
}

TEST(VaultLog, MayAnswerBothPartsInOneSearch) {
    const Puzzle& puzzle = vault::puzzle();
    const Question question{&puzzle, parsed(puzzle, "hijkl"), puzzle.task(2)};
    const std::string start = "@visit -\n@visit D\nPart 1: none\n@visit DU\n@visit DR\n";
    EXPECT_TRUE(checked(question, start + "@visit DUR\nPart 2: 0\n")->correct());
    EXPECT_EQ(checked(question, start + "Part 2: 0\n")->unclaimed.count, 1);
}

TEST_F(TrackLog, ReadsAlikeWhetherItGrewOrCameWhole) {
    notation = {CellOrder::rc, {20, 20}};
    const std::string text = flood(1) + cheats(1) + "Part 1: 44\n" + cheats(2) + "Part 2: 285\n";
    const Question asked = question(2);
    events::Reader reader(asked, asked.puzzle->claims(asked.input, asked.task, {}), {});
    events::LiveLog writer;
    for (std::size_t at = 0; at < text.size(); at += 100 + at / 8) {
        writer.append(text.substr(at, 100 + at / 8));
        std::ignore = reader.read(writer.text(), {});
    }
    writer.end({});
    const auto log = reader.read(writer.text(), {});
    EXPECT_TRUE(log->correct() && log->notation == notation);
    EXPECT_EQ(log->events.size(), lines_in(cheats(2)));
}

} // namespace
} // namespace searchlight::test
