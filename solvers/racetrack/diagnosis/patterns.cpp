// What the cheats that a program misses, or wrongly counts, may have in common.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "solvers/engine/pattern.hpp"
#include "solvers/racetrack/measured_map.hpp"
#include "solvers/racetrack/puzzle.hpp"

namespace searchlight::racetrack {
namespace {

struct Jump : Cheat {
    const MeasuredMap& measured;
    const Map& map = *measured.map;
    Cell offset = to - from;

    // Whether the cell is in the last row or column inside the border, or in the first.
    [[nodiscard]] bool is_last(Cell cell) const { return cell.x >= map.width - 2 || cell.y >= map.height - 2; }
    [[nodiscard]] static bool is_first(Cell cell) { return cell.x <= 1 || cell.y <= 1; }
};

enum NearMiss : std::uint8_t { none, too_long, saves_too_little };

class CheatPatterns final : public PatternsOf<Jump> {
public:
    CheatPatterns() {
        noun = "cheats";
        is_count = true;
        near_misses = {"are too long", "save too little"};
        using J = const Jump&;
        add(std::to_array<Row>({
            {{"end on E"}, [](J j) -> int { return j.to == j.map.end; }},
            {{"start on S"}, [](J j) -> int { return j.from == j.map.start; }},
            {{"turn a corner", "go in a straight line"}, [](J j) -> int { return j.offset.x != 0 && j.offset.y != 0; }},
            {{"stay in their row", "leave their row"}, [](J j) -> int { return j.offset.y == 0; }},
            {{"stay in their column", "leave their column"}, [](J j) -> int { return j.offset.x == 0; }},
            {{"go to the right"}, [](J j) -> int { return j.offset.x > 0; }},
            {{"go to the left"}, [](J j) -> int { return j.offset.x < 0; }},
            {{"go down"}, [](J j) -> int { return j.offset.y > 0; }},
            {{"go up"}, [](J j) -> int { return j.offset.y < 0; }},
            {{"save at least {}", "save at most {}", "save exactly {}"}, [](J j) { return j.saving; }},
            {{"take at least {} moves", "take at most {} moves", "take exactly {} moves"},
             [](J j) { return j.length(); }},
            {{"take an odd number of moves", "take an even number of moves"}, [](J j) { return j.length() % 2; }},
            {{"go at least {} to the right"}, [](J j) -> int { return j.offset.x; }},
            {{"go at least {} to the left"}, [](J j) { return -j.offset.x; }},
            {{"go at least {} down"}, [](J j) -> int { return j.offset.y; }},
            {{"go at least {} up"}, [](J j) { return -j.offset.y; }},
            {{"cross at least {} rows or columns", "cross at most {} rows and columns"},
             [](J j) { return std::max(std::abs(j.offset.x), std::abs(j.offset.y)); }},
            {{"go down and right, or up and left"}, [](J j) -> int { return j.offset.x * j.offset.y > 0; }},
            {{"go up and right, or down and left"}, [](J j) -> int { return j.offset.x * j.offset.y < 0; }},
            {{"end later in reading order", "end earlier in reading order"}, [](J j) -> int { return j.from < j.to; }},
            {{"start in the last row or column of the track"}, [](J j) -> int { return j.is_last(j.from); }},
            {{"end in the last row or column of the track"}, [](J j) -> int { return j.is_last(j.to); }},
            {{"start in the first row or column of the track"}, [](J j) -> int { return Jump::is_first(j.from); }},
            {{"end in the first row or column of the track"}, [](J j) -> int { return Jump::is_first(j.to); }},
            {{"", "start within {} moves of S"}, [](J j) { return j.measured.before(j.from); }},
            {{"", "end within {} moves of E"}, [](J j) { return j.measured.after(j.to); }},
        }));
    }

    [[nodiscard]] Witness show(std::span<const JudgedRun> runs, const Statement& statement,
                               const Limits& limits) const override {
        constexpr std::size_t most_runs = 100;
        using enum Statement::Form;
        if (statement.form != misses && statement.form != counts_twice && statement.form != counts_also) return {};
        const auto shown = std::make_shared<CheatEvidence>();
        std::vector<Cheat>& list = statement.form == misses ? shown->missing : shown->extra;
        if (statement.form == counts_twice) shown->extra_label = "Counted twice: ";
        for (const JudgedRun& run : runs.first(std::min(runs.size(), most_runs))) {
            for_each(run, limits, [&](const Jump& jump, const Thing& thing) {
                const bool is_wrong = thing.near_miss == statement.number && covers(statement, jump);
                if (!is_wrong && thing.near_miss != none) return;
                ++(is_wrong ? shown->by_offset[jump.offset].wrong : shown->by_offset[jump.offset].right);
                if (&run != runs.data()) return;
                shown->honest_time = jump.measured.honest;
                if (is_wrong && list.size() < most_shown) list.push_back(jump);
            });
        }
        return {{}, shown};
    }

private:
    bool for_each(const JudgedRun& run, const Limits& limits, const Visit& visit) const override {
        constexpr std::int64_t most_pairs = 40'000'000;
        constexpr int spare_length = 2;
        constexpr int spare_saving = 4;
        const Rules rules = Rules::of(run.task);
        const MapPtr map = as_map(run.input);
        const int reach = rules.length + spare_length;
        if (map->count() * std::min<std::int64_t>(2 * diamond_area(reach), map->count()) > most_pairs) return false;
        const auto measured = MeasuredMap::measure(map, limits);
        if (!measured || !measured->has_route()) return false;
        for (Place place = 0; place < map->count(); ++place) {
            const Cell from = map->cell(place);
            if (!measured->in_play(from)) continue;
            const auto [top, bottom] = within(from.y, reach, map->height);
            const auto [left, right] = within(from.x, reach, map->width);
            for (int y = top; y <= bottom; ++y) {
                for (int x = left; x <= right; ++x) {
                    const Cheat cheat = measured->cheat(from, {x, y});
                    const bool is_short = cheat.length() <= rules.length;
                    if (cheat.saving < std::max(1, rules.minimum - (is_short ? spare_saving : 0))) continue;
                    visit({cheat, *measured}, {!is_short                      ? too_long
                                               : cheat.saving < rules.minimum ? saves_too_little
                                                                              : none});
                }
            }
        }
        return true;
    }
};

} // namespace

const Patterns& patterns() {
    static const CheatPatterns all;
    return all;
}

} // namespace searchlight::racetrack
