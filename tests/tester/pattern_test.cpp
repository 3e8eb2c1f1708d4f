// Looks for patterns in the answers of wrong programs, which are written here as functions.
#include "solvers/engine/pattern.hpp"

#include <gmock/gmock.h>

#include "solvers/kit/random.hpp"
#include "solvers/racetrack/measured_map.hpp"
#include "solvers/registry.hpp"
#include "solvers/valves/network.hpp"
#include "solvers/vault/maze.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::test {
namespace {

using WrongProgram = std::function<Answer(const InputPtr&, const Answer& right)>;

// It learns from 20 runs, and gets up to `most_fresh` more.
std::optional<Pattern> pattern_of(std::string_view name, int part, const WrongProgram& program, int most_fresh = 200) {
    const Puzzle& puzzle = *find_puzzle(all_puzzles(), name);
    std::uint64_t seed = 0;
    const auto next_run = [&] {
        ++seed;
        const InputPtr input = puzzle.testing->sample({puzzle.task(part), seed}, 0.04 * static_cast<double>(seed % 10));
        const Answer right = solved(puzzle, input, part).answer;
        const Answer given = program(input, right);
        return JudgedRun{{input, puzzle.task(part), given},
                         right,
                         given != right,
                         puzzle.testing->size(input, puzzle.task(part)).rank[0]};
    };
    std::vector<JudgedRun> runs;
    while (seed < 20) runs.push_back(next_run());
    std::ranges::stable_sort(
        runs, {}, [](const JudgedRun& run) { return std::tuple(!run.is_wrong, is_nothing(run.given), run.size); });
    const Limits limits;
    PatternSearch search(puzzle.testing->patterns(), runs, limits);
    for (int fresh = 0; fresh < most_fresh && !search.is_settled(); ++fresh) search.test(next_run());
    return search.result();
}

std::string sentence_for(std::string_view name, int part, const WrongProgram& program) {
    return pattern_of(name, part, program).value_or(Pattern()).sentence;
}

// A program that counts the cheats under these rules that pass a test.
WrongProgram counting(racetrack::Rules rules,
                      const std::function<bool(const racetrack::Cheat&, const racetrack::Map&)>& counts) {
    return [=](const InputPtr& input, const Answer&) {
        const auto measured = racetrack::MeasuredMap::measure(racetrack::as_map(input));
        std::int64_t count = 0;
        for (Place from = 0; from < measured->map->count(); ++from)
            measured->for_each_cheat(measured->map->cell(from), rules, [&](const racetrack::Cheat& cheat) {
                count += counts(cheat, *measured->map) ? 1 : 0;
            });
        return count;
    };
}

TEST(Pattern, NamesTheCheatsThatAreMissed) {
    EXPECT_EQ(
        sentence_for("racetrack", 2, counting({20, 100}, [](auto& cheat, auto& map) { return cheat.to != map.end; })),
        "You miss exactly the cheats that end on E.");
    EXPECT_EQ(sentence_for("racetrack", 2, counting({20, 100}, [](auto& cheat, auto&) { return cheat.saving != 100; })),
              "You miss exactly the cheats that save exactly 100.");
    EXPECT_EQ(
        sentence_for(
            "racetrack", 2,
            counting({21, 100}, [](auto& cheat, auto&) { return cheat.length() <= 20 || cheat.to.x > cheat.from.x; })),
        "You also count the cheats that are too long, if they go to the right and take exactly 21 moves.");
}

TEST(Pattern, DrawsARangeThatEndsTooSoonByOffset) {
    const auto is_in_range = [](auto& cheat, auto&) {
        return cheat.to.x - cheat.from.x < 2 && cheat.to.y - cheat.from.y < 2;
    };
    const Pattern pattern = pattern_of("racetrack", 1, counting({2, 100}, is_in_range)).value();
    EXPECT_EQ(pattern.sentence, "You miss exactly the cheats that end later in reading order.");
    const auto& shown = dynamic_cast<const racetrack::CheatEvidence&>(*pattern.witness.evidence);
    EXPECT_FALSE(shown.missing.empty());
    EXPECT_EQ(shown.by_offset.size(), 4U);
    for (const auto& [offset, verdicts] : shown.by_offset) {
        EXPECT_EQ(verdicts.wrong > 0, offset.x > 0 || offset.y > 0);
        EXPECT_NE(verdicts.wrong > 0, verdicts.right > 0);
    }
}

TEST(Pattern, NamesTheRestrictionOnPlansAndWhereTheyPart) {
    const auto opens_at_most_three = [](const InputPtr& input, const Answer&) {
        const auto& cave = input->as<valves::Cave>();
        std::int64_t best = 0;
        for_each_route(collapse(cave, cave.find("AA"), 30), 30, 1'000'000,
                       [&](valves::ValveSet open, std::int64_t pressure) {
                           if (std::popcount(open) <= 3) best = std::max(best, pressure);
                       });
        return best;
    };
    const Pattern pattern = pattern_of("valves", 1, opens_at_most_three).value();
    EXPECT_EQ(pattern.sentence, "You miss exactly the plans that open at least 4 valves.");
    EXPECT_THAT(pattern.witness.caption.full, testing::HasSubstr("It parts from the best where"));
}

TEST(Pattern, FindsTheLengthFromWhichAHashIsWrong) {
    const auto hashes_20_bytes = [](const InputPtr& input, const Answer&) {
        const vault::Maze maze{input->text().substr(0, 8)};
        std::int64_t longest = 0;
        for (std::vector<std::string> paths{""}; !paths.empty();) {
            const std::string path = paths.back();
            paths.pop_back();
            const vault::Walk::End end = replay(maze, path).end;
            if (end == vault::Walk::End::arrived) longest = std::max(longest, std::ssize(path));
            for (const char door :
                 end == vault::Walk::End::unfinished && path.size() + 8 < 21 ? vault::door_letters : "")
                paths.push_back(path + door);
        }
        return longest;
    };
    const Pattern pattern = pattern_of("vault", 2, hashes_20_bytes).value();
    EXPECT_EQ(pattern.sentence, "You miss exactly the paths that need the hash of a text of at least 21 bytes.");
    EXPECT_THAT(pattern.witness.caption.full, testing::HasSubstr("one that gives your answer part at"));
}

TEST(Pattern, FindsAConstantAndAConditionOnTheInput) {
    const auto plus = [](const Answer& right, int more) { return Answer(std::get<std::int64_t>(right) + more); };
    EXPECT_EQ(sentence_for("valves", 2, [&](auto&, auto& right) { return plus(right, 3); }),
              "Your answer is always too high by 3.");
    const auto minds_the_order = [&](const InputPtr& input, const Answer& right) {
        return plus(right, input->text().starts_with("Valve AA") ? 0 : 7);
    };
    EXPECT_EQ(sentence_for("valves", 1, minds_the_order),
              "You were wrong only where the file's first line is not that of the start.");
}

TEST(Pattern, IsNotShownUntilFreshRunsCouldHaveRefutedIt) {
    EXPECT_FALSE(pattern_of("racetrack", 2,
                            counting({20, 100}, [](auto& cheat, auto& map) { return cheat.to != map.end; }), 10));
    // This one changes its ways once it has been seen.
    int runs = 0;
    const WrongProgram fickle =
        counting({20, 100}, [&](auto& cheat, auto& map) { return cheat.to != map.end || runs > 50; });
    EXPECT_FALSE(pattern_of("racetrack", 2, [&](auto& input, auto& right) { return ++runs, fickle(input, right); }));
}

TEST(Pattern, IsNeverFoundInChance) {
    for (const std::string_view puzzle : {"racetrack", "valves", "vault"}) {
        for (int seed = 1; seed <= 4; ++seed) {
            Random random(seed);
            // The larger the answer, the more often it is wrong, as with many real bugs.
            const auto slips = [&](const InputPtr&, const Answer& right) {
                const std::int64_t number = std::get<std::int64_t>(right);
                const bool is_wrong = random.chance(
                    10 * seed + std::min<int>(30, std::bit_width(static_cast<std::uint64_t>(number)) * 3));
                return Answer(number - (is_wrong ? random.between(1, 3) : 0));
            };
            EXPECT_EQ(sentence_for(puzzle, 2, slips), "") << puzzle << seed;
        }
    }
}

} // namespace
} // namespace searchlight::test
