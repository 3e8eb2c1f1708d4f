#include "solvers/racetrack/fast/solve.hpp"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <map>

#include "solvers/engine/shared_results.hpp"
#include "solvers/racetrack/fast/cheat_table.hpp"
#include "solvers/racetrack/map.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "tests/solvers/racetrack/reference.hpp"

namespace searchlight::racetrack {
namespace {

using testing::ElementsAre;
using testing::Pair;

Solution solved(const MapPtr& map, const Rules& rules, const Limits& limits = {}) {
    return solve(map, {&rules, 1}, limits)[0];
}

// Holds every vector target that this machine has, on one thread and on several, against the brute force.
void expect_exact(const MapPtr& map, const Rules& rules) {
    SCOPED_TRACE(testing::Message() << "length " << rules.length << ", minimum " << rules.minimum << "\n"
                                    << map->text().substr(0, 2000));
    const auto cheats = brute_force(*map, rules);
    Tally expected;
    for (const Cheat& cheat : cheats.value_or(std::vector<Cheat>())) expected.add(cheat);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        for (const int threads : {1, 2, 7}) {
            const Solution found = solved(map, rules, {.threads = threads});
            EXPECT_TRUE(found.exact);
            EXPECT_EQ(found.answer, cheats ? Answer(expected.count) : Answer()) << hwy::TargetName(target);
            EXPECT_EQ(findings(found).best, expected.best) << hwy::TargetName(target);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

// A corridor with no border that runs to and fro along every other row, and stops after `moves`.
MapPtr serpentine(int width, int directions) {
    auto map = std::make_shared<Map>();
    map->width = width;
    map->height = 2 * (directions / (width + 1)) + 2;
    map->track.resize(static_cast<std::size_t>(width) * map->height);
    for (int i = 0; i <= directions; ++i) {
        const int lap = i / (width + 1);
        const int along = std::min(i % (width + 1), width - 1);
        map->end = {lap % 2 == 0 ? along : width - 1 - along, 2 * lap + (i % (width + 1) == width ? 1 : 0)};
        map->track[map->place(map->end)] = 1;
    }
    return map;
}

TEST(RacetrackSolve, ScatteredMaps) {
    Random random(1);
    for (int round = 0; round < 120 && !HasFailure(); ++round) {
        const int width = random.between(1, 70);
        const int height = random.between(2, round % 4 == 0 ? 70 : 12);
        const int length = random.between(1, round % 3 == 0 ? 45 : 6);
        const int minimum = random.between(1, 8);
        expect_exact(map_of(scattered_map(random, width, height)), {length, minimum});
    }
}

TEST(RacetrackSolve, GeneratedMaps) {
    Random random(2);
    for (int round = 0; round < 90 && !HasFailure(); ++round) {
        const int size = random.between(5, 70);
        const int length = random.between(1, 24);
        const int minimum = random.between(1, round % 2 == 0 ? 10 : 260);
        expect_exact(generated(puzzle().info.generator.styles[round % 3], size, round), {length, minimum});
    }
}

TEST(RacetrackSolve, OfficialSize) { expect_exact(generated("corridor", 141), {20, 100}); }

TEST(RacetrackSolve, CorridorsAtTheEdgesOfLanesAndBytes) {
    for (const int width : {1, 2, 15, 16, 17, 31, 32, 33, 63, 64, 65}) expect_exact(serpentine(width, 300), {3, 2});
    for (const Rules rules : {Rules{127, 2}, {127, 3}, {128, 1}, {1, 254}, {2, 252}, {2, 253}, {20, 216}, {20, 217}}) {
        expect_exact(serpentine(300, 950), rules);
        expect_exact(serpentine(2, 700), rules);
    }
}

TEST(RacetrackSolve, TakesTheShortCutOnlyForOneCorridor) {
    EXPECT_TRUE(solve_corridor(*map_of(example_map), std::array{Rules{20}}, {}));
    EXPECT_TRUE(solve_corridor(*map_of("SE"), std::array{Rules{20}}, {}));
    for (const auto* text : {"S..#...\n##.#.#.\nE..#...", "S...\n##.#\nE..#", ".S..\n###.\nE...", "S.#.E", "S.\n.E"}) {
        EXPECT_FALSE(solve_corridor(*map_of(text), std::array{Rules{20}}, {})) << text;
        expect_exact(map_of(text), {4, 1});
    }
}

TEST(RacetrackSolve, WalksCorridorsOfEveryLengthAndSeesRingsBesideThem) {
    for (int directions = 1; directions <= 20; ++directions) {
        const MapPtr corridor = serpentine(3, directions);
        const MapPtr with_ring = map_of(corridor->text() + "###\n...\n.#.\n...\n");
        EXPECT_TRUE(solve_corridor(*corridor, std::array{Rules{2}}, {})) << directions;
        EXPECT_FALSE(solve_corridor(*with_ring, std::array{Rules{2}}, {})) << directions;
        for (const Rules rules : {Rules{1, 1}, {2, 1}, {2, 2}, {2, 3}, {3, 1}}) {
            expect_exact(corridor, rules);
            expect_exact(with_ring, rules);
        }
    }
}

TEST(RacetrackSolve, DistancesPast16Bits) {
    for (const int honest : {24'577, 24'578, 32'768, 66'000}) {
        expect_exact(serpentine(333, honest), {3, 300});
        expect_exact(serpentine(333, honest), {3, 100});
    }
}

TEST(RacetrackSolve, CountsPast32Bits) {
    const MapPtr map = generated("corridor", 1451);
    const std::array<Rules, 2> questions{{{100, 50}, {1, 1000}}}; // the second forces the general path
    const Solution by_corridor = solved(map, questions[0]);
    EXPECT_GT(std::get<std::int64_t>(by_corridor.answer), std::int64_t{1} << 32);
    EXPECT_EQ(solve(map, questions, {})[0].answer, by_corridor.answer);
}

TEST(RacetrackSolve, TheLongestCheatReachesEverywhere) {
    expect_exact(generated("maze", 41), {max_cheat_length, 1});
    expect_exact(serpentine(max_side, max_side + 40), {max_cheat_length, 10});
    expect_exact(map_of(example_map), {2, max_saving});
}

TEST(RacetrackSolve, ATooBigSearchStopsWithABound) {
    const MapPtr map = generated("corridor", 1501);
    const Solution stopped = solved(map, {max_cheat_length, 100}, Limits{}.within(0.15));
    EXPECT_EQ(stopped.stop, Stop::time);
    EXPECT_FALSE(stopped.exact);
    EXPECT_THAT(stopped.text(), testing::AnyOf(testing::StartsWith("at least "), "none found yet"));

    const std::stop_source cancelled;
    cancelled.request_stop();
    EXPECT_EQ(solved(map, {20, 100}, {.cancel = cancelled.get_token()}).text(), "at least 0");
    EXPECT_FALSE(CheatTable::build(*MeasuredMap::measure(map), {.length = 20}, {.cancel = cancelled.get_token()}));
}

std::map<int, std::int64_t> savings(int length, int from) {
    const auto table = CheatTable::build(*MeasuredMap::measure(map_of(example_map)), {.length = length});
    std::map<int, std::int64_t> counts;
    for (int saving = from; saving <= table->greatest_saving(); ++saving) {
        if (table->histogram[saving] != 0) counts[saving] = table->histogram[saving];
    }
    return counts;
}

TEST(RacetrackCheatTable, PublishedHistograms) {
    EXPECT_THAT(savings(2, 1), ElementsAre(Pair(2, 14), Pair(4, 14), Pair(6, 2), Pair(8, 4), Pair(10, 2), Pair(12, 3),
                                           Pair(20, 1), Pair(36, 1), Pair(38, 1), Pair(40, 1), Pair(64, 1)));
    EXPECT_THAT(savings(20, 50), ElementsAre(Pair(50, 32), Pair(52, 31), Pair(54, 29), Pair(56, 39), Pair(58, 25),
                                             Pair(60, 23), Pair(62, 20), Pair(64, 19), Pair(66, 12), Pair(68, 14),
                                             Pair(70, 12), Pair(72, 22), Pair(74, 4), Pair(76, 3)));
}

TEST(RacetrackCheatTable, CountsADiamondOfManyThousandCells) {
    const MapPtr map = serpentine(150, 9000);
    const Rules rules{300, 1};
    EXPECT_EQ(Answer(CheatTable::build(*MeasuredMap::measure(map), {rules.length})->count), solved(map, rules).answer);
}

TEST(RacetrackCheatTable, PagesAndHeatFollowTheFilter) {
    Random random(3);
    const auto targets = hwy::SupportedAndGeneratedTargets();
    for (int round = 0; round < 60; ++round) {
        const MapPtr map = round % 5 == 0 ? map_of(scattered_map(random, 9, 9)) : generated("loops", 21, round);
        const MeasuredMap measured = *MeasuredMap::measure(map);
        hwy::SetSupportedTargetsForTest(targets[round / 2 % targets.size()]);
        CheatFilter filter{.length = random.between(2, 9), .lowest = random.between(1, 6)};
        auto expected = brute_force(*map, {filter.length, filter.lowest}).value_or(std::vector<Cheat>());
        if (round % 2 == 0 && !expected.empty()) {
            expected.resize(1 + random.below(expected.size()));
            filter.until = {expected.back().from, expected.back().to};
        }
        if (round % 3 == 0) filter.highest = filter.lowest + random.below(12);
        std::erase_if(expected, [&](const Cheat& cheat) { return cheat.saving > filter.highest; });
        std::ranges::sort(expected, &Cheat::beats);

        const CheatTable table = *CheatTable::build(measured, filter);
        std::vector<Cheat> rows;
        for (std::int64_t row = 0; row <= table.count; row += 37) {
            std::ranges::copy(*table.page(measured, row, 37), std::back_inserter(rows));
        }
        ASSERT_EQ(rows, expected);
        std::vector<std::uint32_t> heat(map->track.size());
        for (const Cheat& cheat : expected) ++heat[map->place(cheat.from)];
        EXPECT_EQ(table.heat, heat);
        EXPECT_EQ(table.hottest, std::ranges::max(heat));
        for (std::size_t row = 0; row < rows.size(); row += 11) EXPECT_EQ(table.row_of(measured, rows[row]), row);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(RacetrackMeasuredMap, IsSharedOnlyWhileInUseAndNeverWithACopy) {
    const MapPtr map = map_of("S.E");
    const Limits limits{.shared = std::make_shared<SharedResults>()};
    auto measured = MeasuredMap::measure(map, limits);
    EXPECT_EQ(MeasuredMap::measure(map, limits), measured);
    EXPECT_NE(MeasuredMap::measure(map), measured);
    const auto edited = std::make_shared<Map>(*map);
    edited->track[1] = 0;
    EXPECT_FALSE(MeasuredMap::measure(edited, limits)->has_route());
    const std::weak_ptr<const MeasuredMap> kept = measured;
    measured.reset();
    EXPECT_TRUE(kept.expired());
}

TEST(RacetrackMeasuredMap, SaysWhyAPairDoesNotCount) {
    const MeasuredMap measured = *MeasuredMap::measure(map_of("S...#.\n###.##\nE...##"));
    const auto why = [&](Cell from, Cell to) { return measured.explain(from, to, {2, 4}); };
    EXPECT_EQ(why({0, 0}, {0, 2}), "Cheat (0, 0) to (0, 2) saves 6: 8 honest - (0 from S + 2 jumped + 0 to E).");
    EXPECT_EQ(why({2, 0}, {2, 2}),
              "(2, 0) to (2, 2) saves 2: 8 honest - (2 from S + 2 jumped + 2 to E). The minimum saving is 4.");
    EXPECT_EQ(why({0, 2}, {0, 0}),
              "(0, 2) to (0, 0) loses 10: 8 honest - (8 from S + 2 jumped + 8 to E). The minimum saving is 4.");
    EXPECT_EQ(why({0, 0}, {1, 2}), "(0, 0) to (1, 2) takes 3 moves, and a cheat may take only 2.");
    EXPECT_EQ(why({0, 0}, {0, 1}), "(0, 1) is a wall, and a cheat must end on track.");
    EXPECT_EQ(why({5, 0}, {3, 0}), "(5, 0) cannot be reached from S.");
    EXPECT_EQ(why({3, 0}, {5, 0}), "E cannot be reached from (5, 0).");
    EXPECT_EQ(why({0, 0}, {-1, 0}), "(-1, 0) is off the 6x3 map.");
    EXPECT_THAT(measured.route_to({2, 0}), ElementsAre(Cell(0, 0), Cell(1, 0), Cell(2, 0)));
    EXPECT_THAT(measured.route_from({1, 2}), ElementsAre(Cell(1, 2), Cell(0, 2)));
    EXPECT_THAT(measured.jump({0, 0}, {1, 2}), ElementsAre(Cell(0, 0), Cell(0, 1), Cell(1, 1), Cell(1, 2)));
}

} // namespace
} // namespace searchlight::racetrack
