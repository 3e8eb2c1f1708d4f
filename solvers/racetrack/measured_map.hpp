// A map with its distances from S and to E, from which any cheat's saving is one sum.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "solvers/racetrack/cheat.hpp"

namespace searchlight::racetrack {

// The distance of a wall, or of track that is cut off. Any saving computed from it is negative.
inline constexpr std::int32_t unreached = 4 * max_saving;

using Distances = std::vector<std::int32_t>; // by place
inline constexpr int distances_slack = 8;    // spare entries, so that a vector can be loaded at any place

// Whether a pair of cells is a cheat that counts, or else why not.
enum class Verdict { counts, off_the_map, in_a_wall, cut_off, no_route, same_cell, too_long, too_little };
inline bool has_saving(Verdict verdict) { return verdict == Verdict::counts || verdict == Verdict::too_little; }

// The first and the last of `size` rows or columns that are within reach of the one at `centre`.
inline std::pair<int, int> within(int centre, int reach, int size) {
    return {std::max(0, centre - reach), std::min(size - 1, centre + reach)};
}

struct BestCheats {
    std::int64_t total = 0; // of all the cheats that count
    std::vector<Cheat> cheats;
};

struct MeasuredMap {
    MapPtr map;
    Distances from_start;
    Distances to_end;
    int honest = unreached; // the time without cheating

    // Floods the map from both ends, unless another worker holds the result already. Null if the limits expire first.
    static std::shared_ptr<const MeasuredMap> measure(const MapPtr& map, const Limits& limits = {});

    [[nodiscard]] bool has_route() const { return honest != unreached; }
    [[nodiscard]] std::optional<int> honest_time() const { return has_route() ? std::optional(honest) : std::nullopt; }
    [[nodiscard]] int before(Cell cell) const { return from_start[map->place(cell)]; }
    [[nodiscard]] int after(Cell cell) const { return to_end[map->place(cell)]; }
    // Whether the cell is connected to both S and E.
    [[nodiscard]] bool in_play(Cell cell) const {
        return has_route() && map->contains(cell) && before(cell) != unreached;
    }

    // The two cells may be any on the map, however far apart.
    [[nodiscard, gnu::always_inline]] Cheat cheat(Cell from, Cell to) const {
        return {from, to, honest - (before(from) + manhattan(from, to) + after(to))};
    }
    [[nodiscard]] Verdict classify(Cell from, Cell to, const Rules& rules) const;
    [[nodiscard]] bool counts(Cell from, Cell to, const Rules& rules) const {
        return classify(from, to, rules) == Verdict::counts;
    }
    // The verdict as a sentence, with the sum or the reason.
    [[nodiscard]] std::string explain(Cell from, Cell to, const Rules& rules) const;
    // "84 honest - (18 from S + 2 jumped + 0 to E)"
    [[nodiscard]] std::string sum(Cell from, Cell to) const;

    // A shortest route from S to a cell in play, and one from it to E. Each includes both of its ends.
    [[nodiscard]] std::vector<Cell> route_to(Cell cell) const;
    [[nodiscard]] std::vector<Cell> route_from(Cell cell) const;
    // The cells that a cheat passes, including both ends. Where it has the choice, it goes through walls.
    [[nodiscard]] std::vector<Cell> jump(Cell from, Cell to) const;

    // Calls visit(cheat) for each cheat that counts and starts at the cell, in reading order.
    template <class Visit>
    void for_each_cheat(Cell from, const Rules& rules, Visit&& visit) const {
        if (!in_play(from) || honest - before(from) <= rules.minimum) return;
        const auto [top, bottom] = within(from.y, rules.length, map->height);
        for (int y = top; y <= bottom; ++y) {
            const auto [first, last] = within(from.x, rules.length - std::abs(y - from.y), map->width);
            const int left = honest - before(from) - std::abs(y - from.y);
            const std::int32_t* row = &to_end[map->place({0, y})];
            for (int x = first; x <= last; ++x) {
                const int saving = left - std::abs(x - from.x) - row[x];
                if (saving >= rules.minimum) visit(Cheat{from, {x, y}, saving});
            }
        }
    }
    [[nodiscard]] std::optional<Cheat> best_from(Cell from, const Rules& rules) const {
        Tally tally;
        for_each_cheat(from, rules, [&](const Cheat& found) { tally.consider(found); });
        return tally.best;
    }
    // The `most` best cheats that count and are wanted. Nothing if the limits expire first.
    [[nodiscard]] std::optional<BestCheats> best_cheats(const Rules& rules, std::size_t most, const Limits& limits,
                                                        const std::function<bool(const Cheat&)>& wanted = {}) const;
};

// "saves 4", "saves nothing" or "loses 4"
std::string describe_saving(std::int64_t saving);

} // namespace searchlight::racetrack
