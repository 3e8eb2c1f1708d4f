#include "solvers/racetrack/diagnosis/mistakes.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "solvers/kit/flood.hpp"
#include "solvers/racetrack/map.hpp"

namespace searchlight::racetrack {
namespace {

// The shortest walks from one cell that cross only walls. The last start's walks are remembered.
class WallWalks {
public:
    WallWalks(const Map& map, int longest) : map_(map), longest_(longest) {}

    int length(Cell from, Cell to) {
        if (visited_.empty() || visited_[0] != from) walk(from);
        return lengths_[map_.place(to)];
    }

private:
    void walk(Cell from) {
        lengths_.resize(map_.track.size(), unreached);
        for (const Cell cell : visited_) lengths_[map_.place(cell)] = unreached;
        visited_ = {from};
        lengths_[map_.place(from)] = 0;
        flood_levels(from, [&](Cell cell, int length, std::vector<Cell>& next) {
            if (length > longest_ || (cell != from && map_.is_track(cell))) return;
            for (const Cell move : directions) {
                if (!map_.contains(cell + move) || lengths_[map_.place(cell + move)] != unreached) continue;
                lengths_[map_.place(cell + move)] = length;
                next.push_back(visited_.emplace_back(cell + move));
            }
        });
    }

    const Map& map_;
    int longest_;
    Distances lengths_;
    std::vector<Cell> visited_;
};

} // namespace

// Two different cells in play.
struct Pair {
    const MeasuredMap& measured;
    Rules rules;
    WallWalks& wall_walks;
    Cell from;
    Cell to;
    int length = 0;
    int skipped = 0; // the saving, before the cheat's own moves are charged

    [[nodiscard]] bool enough(int saving) const { return saving >= rules.minimum; }
    [[nodiscard]] int saving() const { return skipped - length; }
    // Whether the pair would count if the cheat took this many moves.
    [[nodiscard]] bool counts_at(int cost) const { return cost <= rules.length && enough(skipped - cost); }
    [[nodiscard]] bool counts() const { return counts_at(length); }
    [[nodiscard]] bool leaves_start() const { return from == measured.map->start; }
    [[nodiscard]] bool lands_on_end() const { return to == measured.map->end; }

    [[nodiscard]] int cost_by_way_of_a_wall() const {
        int cost = unreached;
        for (const Cell move : directions) {
            if (measured.map->is_wall(from + move)) cost = std::min(cost, 1 + manhattan(from + move, to));
        }
        return cost;
    }
};

namespace {

using Reach = Recipe::Reach;

// A U-turn, and a ring with a short way and a long way round.
constexpr std::string_view u_turn = "S...\n###.\nE...\n";
constexpr std::string_view branching = ".....S..\n.######.\n.....E..\n";

constexpr auto table = std::to_array<MistakeRule<Recipe>>({
    {"cheat-is-free",
     "The moves of the cheat itself are not charged.",
     "The saving is the difference of two distances and nothing more. Subtract the cheat's Manhattan length too.",
     {u_turn, {2, 4}, nullptr, [](const MeasuredMap&, const Cheat& c) { return c.saving + c.length(); }}},
    {"square-reach",
     "A cheat reaches a whole square of cells, not a diamond.",
     "Two loops run from -length to +length with no test of |dx| + |dy| <= length inside them.",
     {u_turn, {2, 4}, [](const Pair& p) { return p.enough(p.saving()); }, nullptr, Reach::square}},
    {"cannot-land-on-end",
     "No cheat may land on E.",
     "The landing cell is tested with == '.', or the walk stops before it stores a distance for E.",
     {u_turn, {2, 2}, [](const Pair& p) { return p.counts() && !p.lands_on_end(); }}},
    {"walls-only",
     "A cheat ends at the first track that it touches.",
     "A search from the start that spreads only through '#'. A cheat may cross track and walls in any order, so its "
     "length is simply |dx| + |dy|.",
     {example_map,
      {20, 50},
      [](const Pair& p) { return p.counts() && p.counts_at(p.wall_walks.length(p.from, p.to)); }}},
    {"one-too-long",
     "A cheat may take one move too many.",
     "The length counts only the walls that are crossed, or a bound that already includes its end has a + 1.",
     {u_turn, {2, 4}, [](const Pair& p) { return p.enough(p.saving()); }, nullptr, Reach::one_further}},
    {"one-distance-field",
     "Savings come from the distances from S alone.",
     "saving = dist[b] - dist[a] - d holds only on a single corridor. Where the track branches, flood from E as well.",
     {branching,
      {2, 2},
      nullptr,
      [](const MeasuredMap& measured, const Cheat& c) {
          return measured.before(c.to) - measured.before(c.from) - c.length();
      }}},
    {"one-field-from-end",
     "Savings come from the distances to E alone.",
     "saving = dist[a] - dist[b] - d holds only on a single corridor. Where the track branches, flood from S as well.",
     {branching,
      {2, 2},
      nullptr,
      [](const MeasuredMap& measured, const Cheat& c) {
          return measured.after(c.from) - measured.after(c.to) - c.length();
      }}},
    {"one-too-short",
     "A cheat may take one move too few.",
     "A < where <= belongs, or a range that leaves out its end, in the test of the cheat's length.",
     {u_turn, {2, 2}, [](const Pair& p) { return p.counts() && p.length < p.rules.length; }}},
    {"strictly-greater",
     "A cheat that saves exactly the minimum is left out.",
     "saving > minimum, where the puzzle asks for at least the minimum: >=.",
     {u_turn, {2, 4}, [](const Pair& p) { return p.saving() > p.rules.minimum; }}},
    {"exact-saving",
     "Only cheats that save exactly the minimum are counted.",
     "saving == minimum, or one entry read from a table of savings. Add up every saving from the minimum on.",
     {u_turn, {2, 4}, [](const Pair& p) { return p.saving() == p.rules.minimum; }}},
    {"exact-length",
     "Only cheats of the full length are counted.",
     "|dx| + |dy| == length, or a loop round the diamond's rim. A cheat may end early: use <=.",
     {u_turn, {3, 2}, [](const Pair& p) { return p.counts() && p.length == p.rules.length; }}},
    {"always-costs-two",
     "Every cheat is charged two moves, however long it is.",
     "A fixed 2 in the saving, left over from part 1. Subtract the cheat's own |dx| + |dy|.",
     {example_map, {20, 50}, nullptr, [](const MeasuredMap&, const Cheat& c) { return c.saving + c.length() - 2; }}},
    {"cannot-leave-start",
     "No cheat may start on S.",
     "The first cell is tested with == '.', the loop over the route starts at 1, or a distance of 0 passes for none.",
     {u_turn, {2, 2}, [](const Pair& p) { return p.counts() && !p.leaves_start(); }}},
    {"start-and-end-not-track",
     "S and E are not taken for track.",
     "Cells are tested with == '.'. Test with != '#', or turn S and E into '.' once you have found them.",
     {example_map, {2, 2}, [](const Pair& p) { return p.counts() && !p.leaves_start() && !p.lands_on_end(); }}},
    {"straight-only",
     "A cheat may go only in a straight line.",
     "The ends are found by going along the four directions. A cheat may turn, so loop over both dx and dy.",
     {u_turn, {3, 2}, [](const Pair& p) { return p.counts() && (p.from.x == p.to.x || p.from.y == p.to.y); }}},
    {"must-enter-wall",
     "A cheat's first move must enter a wall.",
     "The cheat starts from a neighbouring '#'. It may set out along the track just as well.",
     {example_map, {20, 50}, [](const Pair& p) { return p.counts() && p.counts_at(p.cost_by_way_of_a_wall()); }}},
    {"counted-both-ways",
     "Each cheat is counted twice, once from either end.",
     "abs() round the difference of the distances, while the loops visit both (a, b) and (b, a).",
     {u_turn,
      {2, 2},
      nullptr,
      [](const MeasuredMap& measured, const Cheat& c) {
          return std::max(c.saving, measured.cheat(c.to, c.from).saving);
      }}},
});

} // namespace

std::span<const MistakeRule<Recipe>> mistake_rules() { return table; }

std::optional<MistakenCount> count_with(const Recipe& recipe, const MeasuredMap& measured, const Rules& rules,
                                        std::int64_t most, const Limits& limits) {
    const Map& map = *measured.map;
    const int reach = rules.length + (recipe.reach == Reach::one_further ? 1 : 0);
    WallWalks wall_walks(map, rules.length);
    Pair pair{.measured = measured, .rules = rules, .wall_walks = wall_walks};
    LimitPoller poller(limits);
    MistakenCount found;
    for (Place place = 0; place < map.track.size() && found.count <= most; ++place) {
        if (measured.from_start[place] == unreached) continue;
        if (poller.expired(diamond_area(reach))) return std::nullopt;
        pair.from = map.cell(place);
        measured.for_each_span(pair.from, reach, [&](int y, int first, int last) {
            if (recipe.reach == Reach::square) {
                first = std::max(0, pair.from.x - reach);
                last = std::min(map.width - 1, pair.from.x + reach);
            }
            const int spare = measured.honest - measured.before(pair.from);
            const std::int32_t* to_end = &measured.to_end[map.place({0, y})];
            for (int x = first; x <= last; ++x) {
                pair.to = {x, y};
                if (to_end[x] == unreached || pair.to == pair.from) continue;
                pair.length = manhattan(pair.from, pair.to);
                pair.skipped = spare - to_end[x];
                const Cheat cheat{pair.from, pair.to, pair.saving()};
                const bool counted = recipe.counts ? recipe.counts(pair) : pair.enough(recipe.saving(measured, cheat));
                found.count += counted ? 1 : 0;
                if (counted != pair.counts()) (counted ? found.extra : found.missing).add(cheat);
            }
        });
    }
    return found;
}

} // namespace searchlight::racetrack
