#include <fmt/format.h>
#include <gmock/gmock.h>

#include <deque>
#include <map>
#include <span>

#include "solvers/racetrack/diagnosis/candidates.hpp"
#include "solvers/racetrack/map.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "tests/solvers/racetrack/reference.hpp"
#include "tests/support/sentences.hpp"

namespace searchlight::racetrack {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

Diagnosis diagnosed(std::string_view map, const Rules& rules, const Answer& given) {
    return puzzle().diagnose(map_of(map), puzzle().task(1, overrides(rules)), {&given, 1}, {})[0];
}

std::vector<std::string> ids(const Diagnosis& diagnosis) {
    std::vector<std::string> found(diagnosis.mistakes.size());
    std::ranges::transform(diagnosis.mistakes, found.begin(), &Mistake::id);
    return found;
}

struct Figures {
    std::string_view id;
    std::int64_t short_cheats; // length 2, minimum 2: rightly 44
    std::int64_t long_cheats;  // length 20, minimum 50: rightly 285
};

constexpr auto figures = std::to_array<Figures>({{"cheat-is-free", 127, 627},     {"square-reach", 145, 285},
                                                 {"cannot-land-on-end", 43, 259}, {"walls-only", 44, 228},
                                                 {"one-too-long", 142, 285},      {"one-distance-field", 44, 285},
                                                 {"one-field-from-end", 44, 285}, {"one-too-short", 0, 285},
                                                 {"strictly-greater", 30, 253},   {"exact-saving", 14, 32},
                                                 {"exact-length", 44, 0},         {"always-costs-two", 44, 561},
                                                 {"cannot-leave-start", 43, 265}, {"start-and-end-not-track", 42, 240},
                                                 {"straight-only", 44, 52},       {"must-enter-wall", 44, 282},
                                                 {"counted-both-ways", 88, 570},  {"wall-first-manhattan", 44, 285},
                                                 {"source-revisited", 44, 284},   {"source-revisited", 44, 284},
                                                 {"source-revisited", 44, 283}});

std::int64_t count_under(const MistakeRule<Recipe>& wrong, std::string_view map, const Rules& rules) {
    return count_each(std::array{Candidate{{&wrong}}}, *MeasuredMap::measure(map_of(map)), rules, {})->at(0).count;
}

TEST(RacetrackMistakes, EachGivesItsFigures) {
    ASSERT_EQ(mistake_rules().size(), figures.size());
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const auto& wrong = mistake_rules()[i];
        EXPECT_EQ(wrong.id, figures[i].id);
        EXPECT_EQ(count_under(wrong, example_map, {2, 2}), figures[i].short_cheats) << wrong.id;
        EXPECT_EQ(count_under(wrong, example_map, {20, 50}), figures[i].long_cheats) << wrong.id;
    }
}

TEST(RacetrackMistakes, EachIsExposedByItsInputAndHasATrueWitness) {
    for (const auto& wrong : mistake_rules()) {
        SCOPED_TRACE(wrong.id);
        const std::string_view map = wrong.recipe.sample_map;
        const Rules rules = wrong.recipe.sample_rules;
        const std::int64_t count = count_under(wrong, map, rules);
        const Diagnosis diagnosis = diagnosed(map, rules, count);
        const auto mistake = std::ranges::find(diagnosis.mistakes, wrong.id, &Mistake::id);
        ASSERT_NE(mistake, diagnosis.mistakes.end());

        const Counterexample& counterexample = mistake->counterexample;
        const auto right = *brute_force(*map_of(counterexample.input),
                                        Rules::of(puzzle().task(counterexample.part, counterexample.overrides)));
        EXPECT_EQ(counterexample.right, Answer(std::ssize(right)));
        EXPECT_EQ(counterexample.wrong, Answer(count));
        EXPECT_NE(counterexample.wrong, counterexample.right);

        const auto& shown = static_cast<const CheatEvidence&>(*mistake->witness.evidence);
        EXPECT_FALSE(shown.extra.empty() && shown.missing.empty());
        for (const Cheat& cheat : shown.extra) EXPECT_THAT(right, testing::Not(Contains(cheat)));
        for (const Cheat& cheat : shown.missing) EXPECT_THAT(right, Contains(cheat));
    }
}

TEST(RacetrackMistakes, ListsEveryMatchAndNoneWhenRight) {
    const Diagnosis low = diagnosed(example_map, {2, 2}, std::int64_t{43});
    EXPECT_EQ(low.direction, Deviation::low);
    EXPECT_THAT(ids(low), ElementsAre("cannot-land-on-end", "cannot-leave-start"));
    EXPECT_EQ(low.mistakes[0].witness.caption.full,
              "Missed: Cheat (7, 7) to (5, 7) saves 64: 84 honest - (18 from S + 2 jumped + 0 to E).");
    const Diagnosis right = diagnosed(example_map, {2, 2}, std::int64_t{44});
    EXPECT_TRUE(right.correct);
    EXPECT_TRUE(right.mistakes.empty() && right.hints.empty());
}

TEST(RacetrackMistakes, AWitnessGivesTheSavingThatTheMistakeWorksOut) {
    const Diagnosis high = diagnosed(example_map, {20, 50}, std::int64_t{561});
    ASSERT_THAT(ids(high), ElementsAre("always-costs-two"));
    const Cheat& extra = static_cast<const CheatEvidence&>(*high.mistakes[0].witness.evidence).extra.at(0);
    EXPECT_THAT(high.mistakes[0].witness.caption.full,
                testing::EndsWith(fmt::format("With this mistake it saves {}.", extra.saving + extra.length() - 2)));
}

TEST(RacetrackMistakes, AHintDependsOnTheAnswer) {
    EXPECT_THAT(diagnosed(example_map, {2, 2}, std::int64_t{99'999}).hints, testing::IsEmpty());
    EXPECT_THAT(diagnosed(example_map, {2, 2}, Answer()).hints.at(0).caption.full, HasSubstr("S can reach E"));
    EXPECT_THAT(diagnosed("S#E", {2, 2}, std::int64_t{0}).hints.at(0).caption.full, HasSubstr("S cannot reach E"));
}

// A count written straight from the words of each mistake.
std::int64_t count_by_hand(const MapPtr& map, const Rules& rules, bool wall_first, bool charged) {
    const auto measured = MeasuredMap::measure(map);
    std::int64_t count = 0;
    for (Place a = 0; a < map->count(); ++a) {
        for (Place b = 0; b < map->count() && map->track[a] != 0; ++b) {
            const Cheat cheat = measured->cheat(map->cell(a), map->cell(b));
            const auto by_a_wall = [&](Cell move) {
                return map->is_wall(cheat.from + move) && 1 + manhattan(cheat.from + move, cheat.to) <= rules.length;
            };
            const bool near = wall_first ? std::ranges::any_of(directions, by_a_wall) : cheat.length() <= rules.length;
            count += a != b && near && cheat.saving + (charged ? 0 : cheat.length()) >= rules.minimum ? 1 : 0;
        }
    }
    return count;
}

TEST(RacetrackMistakes, FindsWrongParametersAndTwoMistakesAtOnce) {
    const MapPtr map = generated("corridor", 45);
    const std::vector<std::tuple<std::string, std::optional<std::int64_t>, std::int64_t>> rows{
        {"wall-first-manhattan", {}, count_by_hand(map, {20, 100}, true, true)},
        {"wrong-cheat-length", 30, count_by_hand(map, {30, 100}, false, true)},
        {"wrong-minimum", 50, count_by_hand(map, {20, 50}, false, true)},
        {"wrong-minimum", 200, count_by_hand(map, {20, 200}, false, true)},
        {"one-too-short+wall-first-manhattan", {}, count_by_hand(map, {19, 100}, true, true)},
        {"cheat-is-free+wrong-cheat-length", 30, count_by_hand(map, {30, 100}, false, false)},
        {"cheat-is-free+wrong-minimum", 50, count_by_hand(map, {20, 50}, false, false)},
        {"wrong-cheat-length+wrong-minimum", 30, count_by_hand(map, {30, 50}, false, true)}};
    std::vector<Answer> guesses;
    guesses.reserve(rows.size());
    for (const auto& row : rows) guesses.emplace_back(std::get<2>(row));
    const auto diagnoses = puzzle().diagnose(map, puzzle().task(2), guesses, {});
    for (std::size_t i = 0; const auto& [id, value, count] : rows) {
        const std::vector<Mistake>& mistakes = diagnoses[i++].mistakes;
        const auto found = std::ranges::find(mistakes, id, &Mistake::id);
        ASSERT_NE(found, mistakes.end()) << id;
        EXPECT_EQ(found->value, value) << id;
        EXPECT_NE(found->counterexample.right, found->counterexample.wrong) << id;
    }
    EXPECT_THAT(common_mistakes(guesses, diagnoses), testing::IsSupersetOf({"cheat-is-free", "wall-first-manhattan",
                                                                            "wrong-cheat-length", "wrong-minimum"}));
}

// A program whose floods forget to mark their source. With one flood, it takes the difference of two distances.
std::int64_t count_with_unmarked_sources(const Map& map, const Rules& rules, bool from_start, bool from_end) {
    const auto flood = [&](Cell source) {
        std::map<Place, int> distances;
        for (std::deque<std::pair<Cell, int>> queue{{source, 0}}; !queue.empty(); queue.pop_front()) {
            const auto [cell, distance] = queue.front();
            for (const Cell move : directions) {
                if (map.is_track(cell + move) && distances.emplace(map.place(cell + move), distance + 1).second)
                    queue.emplace_back(cell + move, distance + 1);
            }
        }
        return distances;
    };
    const auto before = flood(map.start);
    const auto after = flood(map.end);
    std::int64_t count = 0;
    for (const auto& [a, before_a] : before) {
        for (const auto& [b, after_b] : after) {
            const int length = manhattan(map.cell(a), map.cell(b));
            if (length == 0 || length > rules.length) continue;
            const int skipped = !from_end     ? before.at(b) - before_a
                                : !from_start ? after.at(a) - after_b
                                              : before.at(map.place(map.end)) - before_a - after_b;
            count += skipped - length >= rules.minimum ? 1 : 0;
        }
    }
    return count;
}

TEST(RacetrackMistakes, NamesAFloodThatRevisitsItsSourceOnce) {
    int wrong = 0;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        const MapPtr map = generated("corridor", 21, seed);
        const Rules rules{seed % 2 == 0 ? 20 : 6, 10};
        for (const auto& [from_start, from_end] : {std::pair{true, false}, {false, true}, {true, true}}) {
            const Diagnosis diagnosis =
                diagnosed(map->text(), rules, count_with_unmarked_sources(*map, rules, from_start, from_end));
            wrong += diagnosis.correct ? 0 : 1;
            EXPECT_EQ(std::ranges::count(ids(diagnosis), "source-revisited"), diagnosis.correct ? 0 : 1) << seed;
        }
    }
    EXPECT_GT(wrong, 9);
    EXPECT_EQ(count_with_unmarked_sources(*map_of(example_map), {20, 50}, true, true), 283);
}

TEST(RacetrackMistakes, AMatchIsWeakWhereChanceOftenGivesOne) {
    EXPECT_FALSE(diagnosed(example_map, {2, 2}, std::int64_t{43}).has_strong_match());
    const MapPtr map = generated("corridor", 45);
    const std::int64_t right = count_by_hand(map, {20, 100}, false, true);
    std::vector<Answer> guesses{count_by_hand(map, {20, 100}, false, false)};
    for (int i = 1; i <= 100; ++i) guesses.emplace_back(right / 2 + i * right / 101);
    const auto diagnoses = puzzle().diagnose(map, puzzle().task(2), guesses, {});
    EXPECT_TRUE(diagnoses[0].has_strong_match());
    EXPECT_LE(std::ranges::count_if(diagnoses, &Diagnosis::has_strong_match), 5);
}

Result<Review> reviewed(std::string_view work, const Rules& rules, std::optional<int> reading = {}) {
    return review_work({&puzzle(), map_of(example_map), puzzle().task(1, overrides(rules))}, *read_text(work), reading,
                       {});
}

TEST(RacetrackReview, DetectsEachReading) {
    const auto cheats = *brute_force(*map_of(example_map), {2, 2});
    for (int reading = 0; reading < 4; ++reading) {
        const auto written = [&](Cell cell) {
            const int origin = reading / 2;
            return reading % 2 == 0 ? fmt::format("({}, {})", cell.x + origin, cell.y + origin)
                                    : fmt::format("{}-{}", cell.y + origin, cell.x + origin);
        };
        std::string work = "x1,y1,x2,y2\n";
        for (const Cheat& cheat : cheats) work += written(cheat.from) + " -> " + written(cheat.to) + "\n";
        const Review result = *reviewed(work, {2, 2});
        EXPECT_EQ(result.readings.used, reading);
        EXPECT_TRUE(result.correct);
        EXPECT_FALSE(result.readings.is_guess);
        EXPECT_FALSE(reviewed(work, {2, 2}, (reading + 1) % 4)->correct);
    }
    EXPECT_TRUE(reviewed("1 1 3 3", {2, 2})->readings.is_guess);
}

TEST(RacetrackReview, FindsTheMissingTheExtraAndTheRepeated) {
    const Review result = *reviewed("7,7 5,7\n7,7 5,7\n7,9 7,7\n-1,0 1,1\n8,7 8,9", {2, 38}, 0);
    EXPECT_FALSE(result.correct);
    EXPECT_EQ(result.findings[0].caption.full, "Your list has 2 cheats right, 1 repeated, 2 extra and 1 missing.");
    EXPECT_THAT(test::full_findings(result), Contains(HasSubstr("Line 2 counts (7, 7) to (5, 7) again, after line 1")));
    EXPECT_THAT(test::full_findings(result),
                Contains(testing::AllOf(HasSubstr("Line 3"), HasSubstr("other way round"))));
    EXPECT_THAT(test::full_findings(result), Contains(HasSubstr("(-1, 0) is off the map")));
    const auto& shown = static_cast<const CheatEvidence&>(*result.findings[0].evidence);
    EXPECT_THAT(shown.missing, ElementsAre(Cheat{{7, 7}, {7, 9}, 40}));
    EXPECT_THAT(shown.extra, ElementsAre(Cheat{{7, 9}, {7, 7}, -44}));
}

TEST(RacetrackReview, NamesMissingCheatsAsTheUserWouldWriteThem) {
    const Review result = *reviewed("8,8 8,6", {2, 38}, 3);
    EXPECT_THAT(
        test::full_findings(result),
        ElementsAre("Your list has 1 cheat right, 0 extra and 2 missing.", HasSubstr("Missing: (8, 8) to (10, 8)"),
                    HasSubstr("Missing: (8, 9) to (10, 9)"), HasSubstr("read as row,column, counted from 1")));
}

TEST(RacetrackReview, ShowsTheBestOfManyMissing) {
    const MapPtr map = generated("corridor", 41);
    auto expected = *brute_force(*map, {20, 2});
    std::ranges::sort(expected, &Cheat::beats);
    expected.resize(most_shown);
    const auto result =
        review_work({&puzzle(), map, puzzle().task(2, {{"min-saving", 2}})}, *read_text("0 0 0 0"), 0, {});
    EXPECT_EQ(static_cast<const CheatEvidence&>(*result->findings[0].evidence).missing, expected);
}

TEST(RacetrackReview, RefusesWhatIsNoList) {
    EXPECT_THAT(reviewed("7,7 5,7\n7,1 9", {2, 2}).error().message("work"), HasSubstr("work:2:1: this line has 3"));
    EXPECT_THAT(reviewed("7,7 5,99999999999", {2, 2}).error().message("work"), HasSubstr("work:1:7: this is no"));
    EXPECT_THAT(reviewed("nothing", {2, 2}).error().cause, HasSubstr("no cheats"));
}

TEST(RacetrackSecrets, NoDiagnosisTellsTheCount) {
    const Rules rules{6, 2};
    for (const auto* style : {"corridor", "maze", "loops"}) {
        const MapPtr map = generated(style, 21);
        const std::int64_t right = std::ssize(*brute_force(*map, rules));
        ASSERT_GT(right, std::ranges::count(map->track, 1)); // so that no distance equals it by chance
        std::vector<Answer> answers{Answer(), "many", 0, right - 1, right + 1};
        for (const auto& rule : mistake_rules()) answers.emplace_back(count_under(rule, map->text(), rules));
        for (const Answer& given : answers) {
            const std::string text = test::redacted_text(diagnosed(map->text(), rules, given));
            EXPECT_FALSE(test::mentions(text, right)) << text;
        }
    }
}

TEST(RacetrackSecrets, AReviewHidesTheCountOrWhatIsMissingFromIt) {
    const Rules rules{6, 2};
    for (const auto* style : {"corridor", "maze", "loops"}) {
        const MapPtr map = generated(style, 21);
        const auto cheats = *brute_force(*map, rules);
        const auto verdict = [&](std::size_t listed, std::string work) {
            for (const Cheat& cheat : std::span(cheats).first(listed)) work += name(cheat) + '\n';
            const Review result =
                *review_work({&puzzle(), map, puzzle().task(1, overrides(rules))}, *read_text(work), 0, {});
            EXPECT_FALSE(test::mentions(test::redacted_text(result), std::ssize(cheats)));
            return result.findings[0].caption.redacted();
        };
        EXPECT_EQ(verdict(cheats.size(), ""), "Your list of ••• cheats is right and complete.");
        EXPECT_EQ(verdict(cheats.size(), "0 0 0 0\n"), "Your list has ••• cheats right, 1 extra and 0 missing.");
        for (std::size_t listed = 0; listed < cheats.size(); listed += 37) {
            EXPECT_EQ(verdict(listed, "0 0 0 0\n"),
                      fmt::format("Your list has {} cheats right, 1 extra and ••• missing.", grouped(listed)));
        }
    }
}

} // namespace
} // namespace searchlight::racetrack
