#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <map>

#include "solvers/valves/diagnosis/mistakes.hpp"
#include "solvers/valves/puzzle.hpp"
#include "tests/solvers/valves/reference.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/sentences.hpp"

namespace searchlight::valves {
namespace {

using testing::HasSubstr;

InputPtr example() { return test::parsed(puzzle(), puzzle().info.example); }

Diagnosis diagnosed(const InputPtr& input, int part, const Answer& given, const Parameters& overrides = {}) {
    return puzzle().diagnose(input, puzzle().task(part, overrides), {&given, 1}, {})[0];
}

const Mistake* find(const Diagnosis& diagnosis, std::string_view id) {
    const auto found = std::ranges::find(diagnosis.mistakes, id, &Mistake::id);
    return found == diagnosis.mistakes.end() ? nullptr : &*found;
}

const PlanEvidence& plan_evidence(const std::shared_ptr<const Evidence>& evidence) {
    return dynamic_cast<const PlanEvidence&>(*evidence);
}

TEST(ValvesExplain, EachMistakeGivesItsFigureOnTheExample) {
    struct Row {
        std::string_view id;
        int part;
        std::int64_t figure;
    };
    for (const Row& row : std::vector<Row>{{"elephant-gets-leftovers", 2, 1327},
                                           {"greedy-gain", 1, 1595},
                                           {"cannot-wait", 1, 1639},
                                           {"cannot-wait", 2, 1675},
                                           {"opens-in-passing", 1, 1650},
                                           {"minute-short", 1, 1570},
                                           {"minute-short", 2, 1626},
                                           {"minute-long", 1, 1732},
                                           {"minute-long", 2, 1788},
                                           {"no-teaching-time", 2, 2031},
                                           {"opening-is-free", 1, 1925},
                                           {"valves-opened-twice", 2, 2654},
                                           {"no-elephant", 2, 1327},
                                           {"valve-cap", 2, 1381},
                                           {"valve-cap", 2, 1630},
                                           {"valve-cap", 2, 1675},
                                           {"greedy-rate", 1, 1240}}) {
        SCOPED_TRACE(row.id);
        const Diagnosis diagnosis = diagnosed(example(), row.part, row.figure);
        EXPECT_EQ(diagnosis.direction, row.figure > (row.part == 1 ? 1651 : 1707) ? Deviation::high : Deviation::low);
        EXPECT_TRUE(diagnosis.hints.empty());
        const Mistake* mistake = find(diagnosis, row.id);
        ASSERT_NE(mistake, nullptr);
        EXPECT_EQ(mistake->strength, Strength::weak);
        const PlanEvidence& evidence = plan_evidence(mistake->witness.evidence);
        EXPECT_EQ(score(*evidence.cave, evidence.rules, evidence.plan.routes), row.figure);
    }
}

TEST(ValvesExplain, TheExampleHidesAStartAtTheFirstLine) {
    const InputPtr input = example();
    const std::string text = input->text();
    const std::size_t second = text.find('\n') + 1;
    const InputPtr moved = test::parsed(puzzle(), text.substr(second) + text.substr(0, second));
    const Answer from_first = test::solved(puzzle(), input, 1, {{"start", "BB"}}).answer;
    EXPECT_EQ(find(diagnosed(input, 1, from_first), "starts-at-first-line"), nullptr);
    EXPECT_NE(find(diagnosed(moved, 1, from_first), "starts-at-first-line"), nullptr);
}

TEST(ValvesExplain, EachCounterexampleShowsItsMistake) {
    for (const auto& rule : mistake_rules()) {
        const InputPtr input = test::parsed(puzzle(), rule.recipe.sample);
        Parameters overrides;
        if (rule.recipe.sample_minutes) overrides["minutes"] = *rule.recipe.sample_minutes;
        for (const int part : {1, 2}) {
            SCOPED_TRACE(testing::Message() << rule.id << ", part " << part);
            const Rules rules = rules_of(input->as<Cave>(), puzzle().task(part, overrides));
            if (!rule.recipe.applies(part, rules)) continue;
            const Plan plan = rule.recipe.plan(cave_of(input), rule.recipe.changed(rules), {}).plan;
            const Diagnosis diagnosis = diagnosed(input, part, plan.pressure, overrides);
            const Mistake* mistake = find(diagnosis, rule.id);
            ASSERT_NE(mistake, nullptr);
            EXPECT_EQ(mistake->counterexample.input, rule.recipe.sample);
            EXPECT_EQ(mistake->counterexample.overrides, overrides);
            EXPECT_EQ(mistake->counterexample.part, part);
            EXPECT_EQ(mistake->counterexample.right, Answer(brute_force(input->as<Cave>(), rules)));
            EXPECT_EQ(mistake->counterexample.wrong, Answer(plan.pressure));
            EXPECT_NE(mistake->counterexample.wrong, mistake->counterexample.right);
        }
    }
}

TEST(ValvesExplain, MistakesThatOnlyPlanBadlyGiveLegalPlans) {
    Random random(5);
    for (int round = 0; round < 100; ++round) {
        const auto cave = std::make_shared<const Cave>(awkward_cave(random, 9, 6));
        for (const auto& rule : mistake_rules()) {
            const Recipe& recipe = rule.recipe;
            const Rules rules = recipe.changed({cave->find("AA"), 14, recipe.scope == Recipe::Scope::team ? 2 : 1});
            const Plan plan = recipe.plan(cave, rules, {}).plan;
            if (rule.id == "opening-is-free" || rule.id == "valves-opened-twice") continue;
            ASSERT_TRUE(is_legal(*cave, rules, plan)) << rule.id << '\n' << cave->text();
        }
    }
}

// Programs as people write them, with the distances from Floyd-Warshall and no pruning.
class NaivePrograms {
public:
    explicit NaivePrograms(const Cave& cave) : cave_(cave), apart_(cave.size(), std::vector(cave.size(), 1000)) {
        for (Place a = 0; a < cave.size(); ++a) {
            for (const Place b : cave[a].tunnels) apart_[a][b] = 1;
            apart_[a][a] = 0;
        }
        for (Place via = 0; via < cave.size(); ++via) {
            for (auto& row : apart_) {
                for (Place b = 0; b < cave.size(); ++b) row[b] = std::min(row[b], row[via] + apart_[via][b]);
            }
        }
    }

    [[nodiscard]] std::int64_t never_resting(Place me, int mine, Place other, int theirs, unsigned open = 0) const {
        const bool my_turn = mine >= theirs;
        std::int64_t best = 0;
        for (Place next = 0; next < cave_.size(); ++next) {
            const int left = (my_turn ? mine - apart_[me][next] : theirs - apart_[other][next]) - 1;
            if (!is_shut(next, open) || left <= 0) continue;
            const std::int64_t later = my_turn ? never_resting(next, left, other, theirs, open | 1U << next)
                                               : never_resting(me, mine, next, left, open | 1U << next);
            best = std::max(best, left * cave_[next].rate + later);
        }
        return best;
    }

    [[nodiscard]] std::int64_t too_strict(const Rules& rules, Place at, int time, int agents, unsigned open = 0) const {
        std::int64_t best = agents > 1 ? too_strict(rules, rules.start, rules.minutes, agents - 1, open) : 0;
        for (Place next = 0; next < cave_.size(); ++next) {
            const int left = time - apart_[at][next] - 1;
            if (!is_shut(next, open) || left <= 1) continue;
            best = std::max(best, left * cave_[next].rate + too_strict(rules, next, left, agents, open | 1U << next));
        }
        return best;
    }

private:
    [[nodiscard]] bool is_shut(Place valve, unsigned open) const {
        return cave_[valve].rate > 0 && (open >> valve & 1) == 0;
    }

    const Cave& cave_;
    std::vector<std::vector<int>> apart_;
};

TEST(ValvesExplain, NamesTheMistakeOfAProgramThatNeverRestsOrDropsTheLastMinute) {
    std::map<std::string_view, int> wrong;
    Random random(3);
    for (int round = 0; round < 150; ++round) {
        const auto cave = std::make_shared<const Cave>(awkward_cave(random, 11, 6));
        const Place start = cave->find("AA");
        const int minutes = random.between(5, 14);
        const auto check = [&](std::string_view id, int part, std::int64_t given) {
            const Diagnosis diagnosis = diagnosed(cave, part, given, {{"minutes", minutes}});
            wrong[id] += diagnosis.correct ? 0 : 1;
            EXPECT_TRUE(diagnosis.correct || find(diagnosis, id) != nullptr) << id << minutes << '\n' << cave->text();
        };
        const NaivePrograms programs(*cave);
        check("agent-cannot-rest", 2, programs.never_resting(start, minutes, start, minutes));
        for (const int part : {1, 2})
            check("last-minute-dropped", part, programs.too_strict({start, minutes}, start, minutes, part));
    }
    EXPECT_GT(wrong["agent-cannot-rest"], 5);
    EXPECT_GT(wrong["last-minute-dropped"], 20);
}

TEST(ValvesExplain, ARightAnswerHasNoMistakes) {
    const Diagnosis diagnosis = diagnosed(example(), 1, 1651);
    EXPECT_TRUE(diagnosis.correct);
    EXPECT_TRUE(diagnosis.mistakes.empty() && diagnosis.hints.empty());
}

TEST(ValvesExplain, EachCapHasTheBestLegalPlanWithThatManyValves) {
    Random random(9);
    for (int round = 0; round < 30; ++round) {
        const auto cave = std::make_shared<const Cave>(awkward_cave(random, 8, 5));
        const Rules rules{cave->find("AA"), 14, 1 + round % 3};
        std::array<std::int64_t, 6> best{};
        for (unsigned kept = 0; kept < 32; ++kept) {
            Cave fewer = *cave;
            for (int bit = 0; Valve & valve : fewer.valves) {
                if (valve.rate > 0 && (kept >> bit++ & 1) == 0) valve.rate = 0;
            }
            best[fewer.flowing()] = std::max(best[fewer.flowing()], brute_force(fewer, rules));
        }
        const std::vector<Plan> plans = best_plans_by_cap(cave, rules, {});
        ASSERT_EQ(plans.back().pressure, best.back());
        for (std::size_t cap = 0; cap < plans.size(); ++cap) {
            ASSERT_EQ(plans[cap].pressure, best[cap]) << cave->text();
            ASSERT_TRUE(is_legal(*cave, rules, plans[cap]));
        }
    }
    EXPECT_EQ(find(diagnosed(example(), 2, 1630), "valve-cap")->value, 4);
}

TEST(ValvesExplain, HintsOnlyThatNoPlanHasTheScore) {
    for (const int given : {1649, 2}) EXPECT_THAT(diagnosed(example(), 1, given).hints, testing::IsEmpty());
    for (const std::int64_t given : std::array<std::int64_t, 4>{-4'000'000'000'000, -5, 1, 5000}) {
        EXPECT_THAT(diagnosed(example(), 1, given).hints.at(0).caption.full, HasSubstr("No legal plan"));
    }
    EXPECT_THAT(diagnosed(example(), 1, "DD").hints.at(0).caption.full, HasSubstr("is a number"));
}

Result<Review> reviewed(int part, std::string_view work, std::optional<int> reading = {}) {
    return review_work({&puzzle(), example(), puzzle().task(part)}, *read_text(work), reading, {});
}

TEST(ValvesReview, AcceptsTheBestPlanInEveryForm) {
    for (const auto* work : {"DD BB JJ HH EE CC", "AA -> dd -> bb -> jj -> hh -> ee -> cc",
                             "```\n['DD', 'BB', 'JJ', 'HH', 'EE', 'CC']\n```",
                             "AA DD DD CC BB BB AA II JJ JJ II AA DD EE FF GG HH HH GG FF EE EE DD CC CC CC"}) {
        EXPECT_TRUE(reviewed(1, work).value().correct) << work;
    }
    for (const auto* work :
         {"JJ BB CC\nDD HH EE", "You: JJ,BB,CC | The elephant: DD,HH,EE", "[[JJ, BB, CC], [DD, HH, EE]]"}) {
        EXPECT_TRUE(reviewed(2, work).value().correct) << work;
    }
}

TEST(ValvesReview, SaysWhatIsLost) {
    const Review review = reviewed(1, "DD BB JJ HH EE").value();
    EXPECT_FALSE(review.correct);
    EXPECT_THAT(test::full_findings(review),
                testing::ElementsAre(HasSubstr("1,639, which is 12 short"), HasSubstr("CC stays shut")));
}

TEST(ValvesReview, StopsAtTheFirstIllegalMove) {
    const Review twice = reviewed(2, "JJ BB\nDD BB HH").value();
    EXPECT_THAT(twice.findings[0].caption.full, HasSubstr("minute 7 (You): BB was already opened in minute 5"));
    const PlanEvidence& evidence = plan_evidence(twice.findings[0].evidence);
    EXPECT_EQ(evidence.summary(), "JJ | DD BB");
    EXPECT_EQ(evidence.fault, evidence.cave->find("BB"));
    EXPECT_THAT(reviewed(2, "HH JJ EE BB GG CC").value().findings[0].caption.full, HasSubstr("GG comes too late"));

    const Review guessed = reviewed(1, "JJ JJ").value();
    EXPECT_TRUE(guessed.readings.is_guess);
    EXPECT_THAT(guessed.findings[0].caption.full, HasSubstr("no tunnel leads from AA to JJ"));
    EXPECT_THAT(reviewed(1, "JJ JJ", 0).value().findings[0].caption.full, HasSubstr("already opened"));
}

TEST(ValvesReview, RefusesWhatIsNoRoute) {
    EXPECT_THAT(reviewed(1, "DD ZZ").error().message("work"), HasSubstr("work:1:4: this cave has no valve ZZ"));
    EXPECT_THAT(reviewed(1, "DD\nBB").error().message("work"), HasSubstr("work:2:1: this is route 2"));
    EXPECT_THAT(reviewed(1, "...").error().cause, HasSubstr("no route"));
}

TEST(ValvesSecrets, NothingTellsTheBestScore) {
    for (int round = 0; round < 20; ++round) {
        const InputPtr input =
            test::parsed(puzzle(), puzzle().generate({static_cast<std::uint64_t>(round), 20, "official"}));
        const Cave& cave = input->as<Cave>();
        const Task task = puzzle().task(1 + round % 2);
        const Rules rules = rules_of(cave, task);
        const Plan best = solve(cave_of(input), rules, {}).plan;
        const std::int64_t right = best.pressure;

        std::vector<Answer> answers{Answer(), "DD", 0, right - 1, right + 1};
        for (const auto& [id, summary, look_for, recipe] : mistake_rules()) {
            if (!recipe.applies(task.part, rules)) continue;
            answers.emplace_back(recipe.plan(cave_of(input), recipe.changed(rules), {}).plan.pressure);
        }
        for (const Answer& given : answers) {
            const std::string text = test::redacted_text(diagnosed(input, task.part, given));
            EXPECT_FALSE(test::mentions(text, right)) << text;
        }

        const auto told = [&](const std::string& work) {
            return test::redacted_text(review_work({&puzzle(), input, task}, *read_text(work), 0, {}).value());
        };
        EXPECT_EQ(told(plan_text(cave, best)),
                  "This plan is legal and releases •••, which is the most that any can.\n");
        const std::string opened_twice = plan_text(cave, best) + " " + cave[best.routes[0][0].valve].name;
        EXPECT_FALSE(test::mentions(told(opened_twice), right)) << told(opened_twice);
        for (Plan cut = best; cut.routes[0].size() > 1;) {
            cut.routes[0].pop_back();
            const std::int64_t pressure = score(cave, rules, cut.routes);
            const std::string text = told(plan_text(cave, cut));
            EXPECT_THAT(text, HasSubstr(grouped(pressure) + ", which is ••• short"));
            EXPECT_FALSE(test::mentions(text, right) || test::mentions(text, right - pressure)) << text;
        }
    }
}

TEST(ValvesSecrets, WhatTellsNothingIsShown) {
    EXPECT_EQ(reviewed(1, "DD DD", 0)->findings.at(1).caption.redacted(), "The valves opened before it release 560.");
    EXPECT_THAT(reviewed(1, "DD")->findings.at(1).caption.redacted(),
                testing::EndsWith("JJ stays shut, which costs 441."));
}

} // namespace
} // namespace searchlight::valves
