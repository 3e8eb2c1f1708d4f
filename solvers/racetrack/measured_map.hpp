// A map with its distances from S and to E, from which any cheat's saving is one sum.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solvers/racetrack/distances.hpp"

namespace searchlight::racetrack {

// Whether a pair of cells is a cheat that counts, and the sum or the reason in a sentence.
struct Verdict {
    enum class Kind { counts, off_the_map, in_a_wall, cut_off, no_route, same_cell, too_long, too_little };
    Kind kind = Kind::counts;
    std::string sentence;

    [[nodiscard]] bool counts() const { return kind == Kind::counts; }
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
    [[nodiscard]] Verdict::Kind classify(Cell from, Cell to, const Rules& rules) const;
    [[nodiscard]] bool counts(Cell from, Cell to, const Rules& rules) const {
        return classify(from, to, rules) == Verdict::Kind::counts;
    }
    [[nodiscard]] Verdict verdict(Cell from, Cell to, const Rules& rules) const;
    // "84 honest - (18 from S + 2 jumped + 0 to E)"
    [[nodiscard]] std::string sum(Cell from, Cell to) const;

    // A shortest route from S to a cell in play, and one from it to E. Each includes both of its ends.
    [[nodiscard]] std::vector<Cell> route_to(Cell cell) const;
    [[nodiscard]] std::vector<Cell> route_from(Cell cell) const;
    // The cells that a cheat passes, including both ends. Where it has the choice, it goes through walls.
    [[nodiscard]] std::vector<Cell> jump(Cell from, Cell to) const;

    // Calls visit(y, first x, last x) for each row of the map that the diamond round a cell touches.
    template <class Visit>
    void for_each_span(Cell centre, int reach, Visit&& visit) const {
        const int last_row = std::min(map->height - 1, centre.y + reach);
        for (int y = std::max(0, centre.y - reach); y <= last_row; ++y) {
            const int sideways = reach - std::abs(y - centre.y);
            visit(y, std::max(0, centre.x - sideways), std::min(map->width - 1, centre.x + sideways));
        }
    }

    // Calls visit(cheat) for each cheat that counts and starts at the cell, in reading order.
    template <class Visit>
    void for_each_cheat(Cell from, const Rules& rules, Visit&& visit) const {
        if (!in_play(from) || honest - before(from) <= rules.minimum) return;
        for_each_span(from, rules.length, [&](int y, int first, int last) {
            const int left = honest - before(from) - std::abs(y - from.y);
            const std::int32_t* row = &to_end[map->place({0, y})];
            for (int x = first; x <= last; ++x) {
                const int saving = left - std::abs(x - from.x) - row[x];
                if (saving >= rules.minimum) visit(Cheat{from, {x, y}, saving});
            }
        });
    }
    [[nodiscard]] Tally tally_from(Cell from, const Rules& rules) const {
        Tally tally;
        for_each_cheat(from, rules, [&](const Cheat& found) { tally.add(found); });
        return tally;
    }
};

// "saves 4", "saves nothing" or "loses 4"
std::string describe_saving(std::int64_t saving);

} // namespace searchlight::racetrack
