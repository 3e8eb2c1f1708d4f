#include <gmock/gmock.h>

#include "solvers/vault/evidence.hpp"
#include "solvers/vault/passcode.hpp"
#include "solvers/vault/puzzle.hpp"
#include "tests/solvers/vault/reference.hpp"
#include "tests/support/sentences.hpp"

namespace searchlight::vault {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Diagnosis diagnosed(std::string_view passcode, int part, const Answer& given, const Parameters& overrides = {},
                    const Limits& limits = {}) {
    return puzzle().diagnose(std::make_shared<const Passcode>(std::string(passcode)), puzzle().task(part, overrides),
                             {&given, 1}, limits)[0];
}

std::vector<std::string> ids(std::string_view passcode, int part, const Answer& given) {
    std::vector<std::string> all;
    for (const auto& mistake : diagnosed(passcode, part, given).mistakes) all.push_back(mistake.id);
    return all;
}

const PathEvidence& evidence(const std::shared_ptr<const Evidence>& evidence) {
    return static_cast<const PathEvidence&>(*evidence);
}

Answer answer_of(const reference::Tree& tree, int part) {
    if (!tree.shortest) return {};
    return part == 1 ? Answer(*tree.shortest) : Answer(std::ssize(*tree.longest));
}

std::string first_arrival_depth_first(const std::string& passcode, const std::string& path, int x, int y) {
    if (x < 0 || y < 0 || x > 3 || y > 3) return "";
    if (x == 3 && y == 3) return path;
    const std::string hex = reference::hex_md5(passcode + path);
    for (const auto& [door, dx, dy] : {std::tuple{0, 0, -1}, {1, 0, 1}, {2, -1, 0}, {3, 1, 0}}) {
        if (hex[door] < 'b') continue;
        if (auto found = first_arrival_depth_first(passcode, path + "UDLR"[door], x + dx, y + dy); !found.empty())
            return found;
    }
    return "";
}

// What a solver with this mistake prints.
Answer faulty(std::string_view id, const std::string& passcode, int part) {
    const auto solve = [&](const std::string& word, const reference::Bugs& bugs) {
        return *reference::explore(word, 4, 4, 100'000, bugs);
    };
    if (id == "length-not-path") return std::ssize(*solve(passcode, {}).shortest);
    if (id == "passcode-included") return std::ssize(passcode + *solve(passcode, {}).longest);
    if (id == "off-by-one") return std::ssize(*solve(passcode, {}).longest) - 1;
    if (id == "not-shortest") return first_arrival_depth_first(passcode, "", 0, 0);
    if (id == "a-is-open") return answer_of(solve(passcode, {.lowest_open = 'a', .stops_at_first = true}), part);
    if (id == "through-the-vault") return answer_of(solve(passcode, {.goes_through_vault = true}), part);
    if (id == "newline-hashed") return answer_of(solve(passcode + '\n', {}), part);
    return answer_of(solve(passcode, {.keeps_visited_set = true}), part);
}

TEST(VaultMistakes, EachIsRecognisedByItsFigure) {
    EXPECT_THAT(ids("ihgpwlah", 1, 6), ElementsAre("length-not-path"));
    EXPECT_THAT(ids("ihgpwlah", 1, "ihgpwlahDDRRRD"), ElementsAre("passcode-included"));
    EXPECT_THAT(ids("ihgpwlah", 1, 14), ElementsAre("passcode-included"));
    EXPECT_THAT(ids("ihgpwlah", 2, 378), ElementsAre("passcode-included"));
    EXPECT_THAT(ids("ihgpwlah", 2, 369), ElementsAre("off-by-one"));
    EXPECT_THAT(ids("ihgpwlah", 2, 371), ElementsAre("off-by-one"));
    EXPECT_THAT(ids("ihgpwlah", 1, *reference::explore("ihgpwlah", 4, 4)->longest), ElementsAre("not-shortest"));
    EXPECT_THAT(ids("ulqzkmiv", 1, "DRDDRR"), ElementsAre("a-is-open"));
    EXPECT_THAT(ids("ihgpwlah", 1, "DDRRRDUD"), ElementsAre("through-the-vault"));
    EXPECT_THAT(ids("vault29", 2, 74), ElementsAre("through-the-vault"));
    EXPECT_THAT(ids("kglvqrro", 1, {}), ElementsAre("newline-hashed", "visited-set"));
    EXPECT_THAT(ids("kglvqrro", 2, {}), ElementsAre("newline-hashed", "visited-set"));
    EXPECT_THAT(ids("vault49", 1, "RDRRDD"), ElementsAre("newline-hashed"));
    EXPECT_THAT(ids("ihgpwlah", 2, 6), ElementsAre("visited-set"));
}

TEST(VaultMistakes, EachCounterexampleShowsItsMistake) {
    const std::vector<std::tuple<std::string, int, Answer>> claims{
        {"ihgpwlah", 1, 6},
        {"ihgpwlah", 2, 378},
        {"ihgpwlah", 2, 371},
        {"ulqzkmiv", 1, "DRDDRR"},
        {"vault29", 2, 74},
        {"kglvqrro", 1, {}},
        {"vault29", 1, *reference::explore("vault29", 4, 4)->longest}};
    std::set<std::string> seen;
    for (const auto& [claimed_on, part, given] : claims) {
        for (const Mistake& mistake : diagnosed(claimed_on, part, given).mistakes) {
            SCOPED_TRACE(mistake.id);
            seen.insert(mistake.id);
            EXPECT_FALSE(mistake.summary.empty() || mistake.look_for.empty() || mistake.witness.caption.full.empty());
            EXPECT_TRUE(mistake.witness.evidence);
            const Counterexample& counterexample = mistake.counterexample;
            const std::string passcode = counterexample.input.substr(0, counterexample.input.size() - 1);
            EXPECT_EQ(counterexample.right, answer_of(*reference::explore(passcode, 4, 4), counterexample.part));
            EXPECT_EQ(counterexample.wrong, faulty(mistake.id, passcode, counterexample.part));
            EXPECT_NE(counterexample.wrong, counterexample.right);
            EXPECT_THAT(ids(passcode, counterexample.part, counterexample.wrong), testing::Contains(mistake.id));
        }
    }
    EXPECT_EQ(seen.size(), 8U);
}

TEST(VaultMistakes, AWitnessPointsAtTheDoor) {
    const Witness witness = diagnosed("vault15", 1, "DDRRRLDR").mistakes.at(0).witness;
    EXPECT_THAT(witness.caption.full, HasSubstr("has the digit a"));
    const std::size_t focus = evidence(witness.evidence).focus;
    EXPECT_EQ(
        reference::hex_md5(
            std::string("vault15DDRRRLDR").substr(0, 7 + focus))[std::string_view("UDLR").find("DDRRRLDR"[focus])],
        'a');
}

TEST(VaultMistakes, ARightAnswerListsNone) {
    for (const auto& diagnosis :
         {diagnosed("ihgpwlah", 1, "DDRRRD"), diagnosed("ihgpwlah", 2, 370), diagnosed("hijkl", 1, {})}) {
        EXPECT_TRUE(diagnosis.correct);
        EXPECT_TRUE(diagnosis.mistakes.empty() && diagnosis.hints.empty());
    }
}

TEST(VaultMistakes, AnyShortestPathIsRight) {
    const InputPtr input = std::make_shared<const Passcode>("fdfsamns");
    ASSERT_NE(reference::explore("fdfsamns", 4, 4)->shortest, "DDDURRUDRD");
    EXPECT_TRUE(diagnosed("fdfsamns", 1, "DDDURRUDRD").correct);
    EXPECT_TRUE(review_work({&puzzle(), input, puzzle().task(1)}, *read_text("DDDURRUDRD"), std::nullopt, {})->correct);
    EXPECT_FALSE(diagnosed("fdfsamns", 1, "DDDURRUDDR").correct);
}

TEST(VaultMistakes, FindingNoPathIsAWeakMatch) {
    for (const Answer& nothing : {Answer(), Answer(0)}) {
        const Diagnosis diagnosis = diagnosed("kglvqrro", 2, nothing);
        EXPECT_TRUE(diagnosis.mistakes.size() == 2 && !diagnosis.has_strong_match());
        EXPECT_THAT(diagnosis.hints.at(0).caption.full, HasSubstr("another order"));
    }
    EXPECT_TRUE(diagnosed("ihgpwlah", 2, 371).has_strong_match());
}

TEST(VaultMistakes, WithoutAMatchThereIsAHint) {
    const auto hint = [](std::string_view passcode, int part, const Answer& given) {
        const Diagnosis diagnosis = diagnosed(passcode, part, given);
        EXPECT_FALSE(diagnosis.correct);
        EXPECT_THAT(diagnosis.mistakes, IsEmpty());
        return diagnosis.hints.at(0).caption.full;
    };
    EXPECT_THAT(hint("hijkl", 1, "DRD"),
                HasSubstr("Move 3 goes D from room (1, 1) through a locked door: the hash there begins 5745"));
    EXPECT_THAT(hint("hijkl", 1, "DL"), HasSubstr("Move 2 goes L from room (0, 1) into the outer wall"));
    EXPECT_THAT(hint("hijkl", 2, 10), HasSubstr("No path reaches the vault"));
    EXPECT_THAT(hint("ihgpwlah", 1, "DDR"), HasSubstr("short of the vault"));
    EXPECT_THAT(hint("ihgpwlah", 1, "ddrrrd"), HasSubstr("capital letters"));
    EXPECT_THAT(hint("ihgpwlah", 1, "ihgpwlahDDR"), HasSubstr("passcode is no part"));
    EXPECT_THAT(hint("ihgpwlah", 1, "north"), HasSubstr("neither a number nor a path"));
    EXPECT_THAT(hint("ihgpwlah", 1, 7), HasSubstr("asks for the path itself"));
    EXPECT_THAT(hint("ihgpwlah", 2, "DDRRRD"), HasSubstr("asks for a number"));
    EXPECT_THAT(hint("ihgpwlah", 2, 201), HasSubstr("even number of moves"));
    EXPECT_THAT(diagnosed("ihgpwlah", 2, 200).hints, IsEmpty());
    EXPECT_THAT(hint("ihgpwlah", 2, 400), HasSubstr("No legal path is that long"));
    EXPECT_THAT(hint("kglvqrro", 2, 12), HasSubstr("length of the shortest path"));
}

TEST(VaultMistakes, AStoppedSearchCallsNoNumberHigh) {
    const Diagnosis diagnosis = diagnosed("ulqzkmiv", 2, 100'000, {{"width", 6}, {"height", 6}}, {.memory = 4 << 20});
    EXPECT_EQ(diagnosis.stop, Stop::memory);
    EXPECT_EQ(diagnosis.direction, Deviation::none);
    EXPECT_THAT(diagnosis.hints.at(0).caption.full, HasSubstr("there may be one"));
}

Result<Review> review(int part, std::string_view work) {
    return review_work({&puzzle(), std::make_shared<const Passcode>("ihgpwlah"), puzzle().task(part)}, *read_text(work),
                       std::nullopt, {});
}

TEST(VaultReview, AcceptsTheRightPathHoweverItIsWritten) {
    for (const char* work : {"DDRRRD", "ddr\nrrd\n", "['D', 'D', 'R', 'R', 'R', 'D']", "D -> D -> R -> R -> R -> D",
                             "```\nDDRRRD\n```", "ihgpwlahDDRRRD"}) {
        EXPECT_TRUE(review(1, work)->correct) << work;
    }
    EXPECT_TRUE(review(2, *reference::explore("ihgpwlah", 4, 4)->longest)->correct);
}

TEST(VaultReview, StopsAtTheFirstIllegalMove) {
    const Review checked = *review(1, "DDRRRDLL");
    EXPECT_FALSE(checked.correct);
    EXPECT_THAT(checked.findings[0].caption.full, HasSubstr("reaches the vault on move 6"));
    EXPECT_EQ(evidence(checked.findings[0].evidence).focus, 6U);
    EXPECT_EQ(review(2, "DDRRRD")->findings[0].caption.full, "Your path is legal, but it is not the longest.");
    EXPECT_THAT(review(1, "DD\nRxR").error().message("work"), HasSubstr("work:2:2: 'x' is not a move"));
    EXPECT_THAT(review(1, "[]").error().cause, HasSubstr("no moves"));
}

TEST(VaultSecrets, NothingTellsTheShortestPathOrTheLongestLength) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const std::string passcode = puzzle().generate({seed, 8, "small"}).substr(0, 8);
        const reference::Tree tree = *reference::explore(passcode, 4, 4);
        const std::string shortest = *tree.shortest;
        const std::string longest = *tree.longest;
        const std::int64_t length = std::ssize(longest);
        ASSERT_GT(length, std::ssize(shortest) + 2); // so that no other number equals it by chance
        const auto check = [&](const std::string& text) {
            EXPECT_FALSE(text.contains(shortest) || test::mentions(text, length)) << passcode << ": " << text;
        };
        for (const int part : {1, 2}) {
            for (const std::string& path : {shortest, longest, longest + "U", longest + "LR", passcode + longest,
                                            lower_case(shortest), shortest.substr(0, 3), std::string("UU")}) {
                check(test::redacted_text(diagnosed(passcode, part, path)));
                check(test::redacted_text(*review_work(
                    {&puzzle(), std::make_shared<const Passcode>(std::string(passcode)), puzzle().task(part)},
                    *read_text(path), {}, {})));
            }
            check(test::redacted_text(diagnosed(passcode, part, {})));
            for (const int error : {-4, -2, -1, 1, 2, 8})
                check(test::redacted_text(diagnosed(passcode, part, length + error)));
        }
    }
}

TEST(VaultSecrets, TheLengthOfAnyOtherPathIsShown) {
    EXPECT_THAT(test::redacted_text(*review(2, "DDRRRD")), HasSubstr("reaches the vault in 6 moves"));
}

} // namespace
} // namespace searchlight::vault
