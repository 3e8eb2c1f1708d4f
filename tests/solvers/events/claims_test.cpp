#include <fmt/format.h>
#include <gmock/gmock.h>

#include "solvers/racetrack/puzzle.hpp"
#include "solvers/valves/puzzle.hpp"
#include "solvers/vault/maze.hpp"
#include "solvers/vault/puzzle.hpp"
#include "tests/support/logs.hpp"

namespace searchlight::test {
namespace {

using testing::HasSubstr;

// Each line is judged by itself. An empty sentence means that it holds.
void expect_verdicts(const Question& question, const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [line, sentence] : cases) {
        const auto log = checked(question, line + "\n", {CellOrder::xy});
        EXPECT_GT(log->claims_made, 0) << line;
        const std::string found = first_false(question, line + "\n", {CellOrder::xy});
        EXPECT_EQ(found.empty(), sentence.empty()) << line << ": " << found;
        EXPECT_THAT(found, HasSubstr(sentence)) << line;
    }
}

TEST(RacetrackClaims, AreDistancesAndCheats) {
    expect_verdicts(
        example_question(racetrack::puzzle(), 1, {{"min-saving", 20}}),
        {{"@visit 1,3 from_start=0 to_end=84.0", ""},
         {"@x 0,0 from_start=inf to_end=-1", ""},
         {"@cheat 7,7 5,7 saving=64 from_start=18 to_end=0", ""},
         {"@visit 1,1 from_start=3",
          "Line 1 says that (1, 1) is 3 from S, but it is 2: the shortest way comes by (1, 2), which is 1 from S."},
         {"@visit 1,3 from_start=0 to_end=83", "is 83 to E, but it is 84"},
         {"@visit 0,0 from_start=4", "is a wall"},
         {"@visit 15,1 from_start=4", "(15, 1) is off the map"},
         {"@cheat 7,7 5,7 saving=66", "saves 66, but it saves 64: 84 honest - (18 from S + 2 jumped + 0 to E)"},
         {"@cheat 7,1 9,1", "saves 12: 84 honest - (12 from S + 2 jumped + 58 to E). The minimum saving is 20"},
         {"@x 0,0 from_start=2147483647", ""},
         {"@cheat 5,7 7,7", "It would count the other way round"},
         {"@cheat 7,7 4,7", "takes 3 moves"},
         {"@cheat 7,7 5,7\n@cheat 7,7 5,7", "Line 2 counts (7, 7) to (5, 7) again, after line 1"}});
}

TEST(RacetrackClaims, MissCheatsOnlyIfOneWasClaimedAndTheLogIsWhole) {
    const Question question = example_question(racetrack::puzzle(), 1, {{"min-saving", 20}});
    EXPECT_EQ(checked(question, "@visit 1,3 from_start=0\n")->unclaimed.count, 0);
    EXPECT_EQ(checked(question, "@cheat 7,7 5,7\n")->unclaimed.count, 4);
    EXPECT_EQ(checked(question, log_text("@cheat 7,7 5,7\n", {}, {events::Ending::Kind::stopped}))->unclaimed.count, 0);
}

std::string all_paths(const vault::Maze& maze, const std::string& path) {
    const vault::Walk walk = vault::replay(maze, path);
    if (walk.moves() < path.size()) return "";
    std::string lines = fmt::format("@{} {} md5={}\n", walk.end == vault::Walk::End::arrived ? "found" : "visit", path,
                                    walk.digest.head());
    for (const char move : vault::door_letters) lines += all_paths(maze, path + move);
    return lines;
}

TEST(VaultClaims, AreLegalPathsAndTheirHashes) {
    const Puzzle& puzzle = vault::puzzle();
    expect_verdicts(example_question(puzzle),
                    {{"@visit - md5=DE9F", ""},
                     {"@visit md5=de", ""},
                     {"@found ihgpwlahDDRRRD", ""},
                     {"@visit - md5=de9e", "begins de9e, but that of ihgpwlah + nothing begins de9f"},
                     {"@queue U", "outer wall"},
                     {"@found DDRRR", "short of the vault"},
                     {"@visit DDRRRDU", "must end there"}});
    const Question dead_end{&puzzle, parsed(puzzle, "hijkl"), puzzle.task(2)};
    expect_verdicts(dead_end, {{"@visit R", "locked door: the hash there begins ced9"}});

    const std::string whole = all_paths(vault::Maze::of(*dead_end.input, dead_end.task), "");
    const auto log = checked(dead_end, whole);
    EXPECT_TRUE(log->correct());
    EXPECT_EQ(log->tree.size(), 5U);
    const auto part = checked(dead_end, "@visit D\n@visit DUR\n");
    EXPECT_EQ(part->unclaimed.count, 2);
    EXPECT_THAT(part->unclaimed.shown.caption.full,
                HasSubstr("The shortest is DU, which goes on from D: there, hash f2bc opens"));
}

TEST(VaultClaims, TheWayToAMissedShortestPathIsASecret) {
    const auto log = checked(example_question(vault::puzzle()), "@visit D\n@visit DD\n");
    const Sentence& caption = log->unclaimed.shown.caption;
    EXPECT_THAT(caption.full, HasSubstr("One goes on from DD by R"));
    EXPECT_EQ(caption.redacted(), "It named no shortest path.");
}

TEST(ValvesClaims, AreDistancesAndRoutes) {
    expect_verdicts(example_question(valves::puzzle()),
                    {{"@distance AA hh minutes=5", ""},
                     {"@route DD,BB,JJ,HH,EE,CC pressure=1651", ""},
                     {"@route ['AA', 'DD'] pressure=560", ""},
                     {"@route - pressure=0", ""},
                     {"@distance AA AA minutes=2", ""},
                     {"@distance AA JJ minutes=3", "takes 2 minutes: AA, II, JJ."},
                     {"@route DD,BB pressure=900", "in 30 minutes it releases 885: 20 × 28 + 13 × 25"},
                     {"@route DD,BB,DD pressure=885", "DD was already opened in minute 2"},
                     {"@route DD,ZZ pressure=560", "no valve ZZ"}});
}

TEST(Claims, AreWordedInTheProgramsOrder) {
    EXPECT_THAT(
        first_false(example_question(racetrack::puzzle()), "@visit 3,1 from_start=0\n@visit 2,1 from_start=5\n"),
        HasSubstr("(2, 1) is 5 from S, but it is 1: the shortest way comes by (3, 1)"));
}

TEST(Claims, ThatAllHoldStillShowAnAnswerThatWasMissed) {
    for (const auto& [question, lines, sentence] : std::vector<std::tuple<Question, std::string, std::string>>{
             {example_question(racetrack::puzzle(), 1, {{"min-saving", 64}}), "@visit 1,3 from_start=0\n",
              "1 cheat was never claimed: (7, 7) to (5, 7)"},
             {example_question(vault::puzzle()), "@visit D\n@visit DD\n", "goes on from DD by R"},
             {example_question(valves::puzzle()), "@route DD pressure=560\n", "DD BB JJ HH EE CC releases 1,651"}}) {
        const auto log = checked(question, lines);
        EXPECT_TRUE(log->correct() && log->unclaimed.shown.has_picture());
        EXPECT_THAT(log->unclaimed.shown.caption.full, HasSubstr(sentence));
    }
    EXPECT_FALSE(checked(example_question(vault::puzzle()), "@found DDRRRD\n")->unclaimed.shown.has_picture());
}

TEST(Claims, OfTheOtherPartAreLeftOutOrPointedTo) {
    const Question question = example_question(valves::puzzle());
    const auto both = checked(question, "@part 1\n@route DD pressure=560\n@part 2\n@route DD pressure=480\n");
    EXPECT_TRUE(both->correct());
    EXPECT_EQ(both->left_out, 1);
    EXPECT_THAT(events::remarks_on(*checked(question, "@route DD pressure=480\n"), 1),
                testing::ElementsAre(HasSubstr("would hold in part 2"), HasSubstr("Part 2 before")));
}

} // namespace
} // namespace searchlight::test
