// The wrong rules that `diagnose` recognises, each as a change to the way of counting.
#include "solvers/racetrack/diagnosis/candidates.hpp"

namespace searchlight::racetrack {
namespace {

// A U-turn, and a ring with a short way and a long way round.
constexpr std::string_view u_turn = "S...\n###.\nE...\n";
constexpr std::string_view branching = ".....S..\n.######.\n.....E..\n";

// A program floods from S, from E or from both, so this mistake has three forms.
constexpr std::string_view unmarked_source =
    "The source is queued but not marked as seen, or its distance of 0 passes for none, so a neighbour reaches it "
    "again. Mark it before the loop.";

constexpr auto table = std::to_array<Rule>({
    {"cheat-is-free",
     "The moves of the cheat itself are not charged.",
     "The saving is the difference of two distances and nothing more. Subtract the cheat's Manhattan length too.",
     {u_turn, {2, 4}, [](Method& m) { m.charge = Method::Charge::nothing; }}},
    {"square-reach",
     "A cheat reaches a whole square of cells, not a diamond.",
     "Two loops run from -length to +length with no test of |dx| + |dy| <= length inside them.",
     {u_turn, {2, 4}, [](Method& m) { m.square = true; }}},
    {"cannot-land-on-end",
     "No cheat may land on E.",
     "The landing cell is tested with == '.', or the walk stops before it stores a distance for E.",
     {u_turn, {2, 2}, [](Method& m) { m.never_to_end = true; }}},
    {"walls-only",
     "A cheat ends at the first track that it touches.",
     "A search from the start that spreads only through '#'. A cheat may cross track and walls in any order, so its "
     "length is simply |dx| + |dy|.",
     {example_map, {20, 50}, [](Method& m) { m.way = Method::Way::walls_only; }}},
    {"one-too-long",
     "A cheat may take one move too many.",
     "The length counts only the walls that are crossed, or a bound that already includes its end has a + 1.",
     {u_turn, {2, 4}, [](Method& m) { ++m.rules.length; }}},
    {"one-distance-field",
     "Savings come from the distances from S alone.",
     "saving = dist[b] - dist[a] - d holds only on a single corridor. Where the track branches, flood from E as well.",
     {branching, {2, 2}, [](Method& m) { m.skip = Method::Skip::from_start; }}},
    {"one-field-from-end",
     "Savings come from the distances to E alone.",
     "saving = dist[a] - dist[b] - d holds only on a single corridor. Where the track branches, flood from S as well.",
     {branching, {2, 2}, [](Method& m) { m.skip = Method::Skip::to_end; }}},
    {"one-too-short",
     "A cheat may take one move too few.",
     "A < where <= belongs, or a range that leaves out its end, in the test of the cheat's length.",
     {u_turn, {2, 2}, [](Method& m) { --m.rules.length; }}},
    {"strictly-greater",
     "A cheat that saves exactly the minimum is left out.",
     "saving > minimum, where the puzzle asks for at least the minimum: >=.",
     {u_turn, {2, 4}, [](Method& m) { ++m.rules.minimum; }}},
    {"exact-saving",
     "Only cheats that save exactly the minimum are counted.",
     "saving == minimum, or one entry read from a table of savings. Add up every saving from the minimum on.",
     {u_turn, {2, 4}, [](Method& m) { m.exact_saving = true; }}},
    {"exact-length",
     "Only cheats of the full length are counted.",
     "|dx| + |dy| == length, or a loop round the diamond's rim. A cheat may end early: use <=.",
     {u_turn, {3, 2}, [](Method& m) { m.exact_length = true; }}},
    {"always-costs-two",
     "Every cheat is charged two moves, however long it is.",
     "A fixed 2 in the saving, left over from part 1. Subtract the cheat's own |dx| + |dy|.",
     {example_map, {20, 50}, [](Method& m) { m.charge = Method::Charge::two; }}},
    {"cannot-leave-start",
     "No cheat may start on S.",
     "The first cell is tested with == '.', the loop over the route starts at 1, or a distance of 0 passes for none.",
     {u_turn, {2, 2}, [](Method& m) { m.never_from_start = true; }}},
    {"start-and-end-not-track",
     "S and E are not taken for track.",
     "Cells are tested with == '.'. Test with != '#', or turn S and E into '.' once you have found them.",
     {example_map, {2, 2}, [](Method& m) { m.never_from_start = m.never_to_end = true; }}},
    {"straight-only",
     "A cheat may go only in a straight line.",
     "The ends are found by going along the four directions. A cheat may turn, so loop over both dx and dy.",
     {u_turn, {3, 2}, [](Method& m) { m.straight_only = true; }}},
    {"must-enter-wall",
     "A cheat's first move must enter a wall.",
     "The cheat starts from a neighbouring '#'. It may set out along the track just as well.",
     {example_map, {20, 50}, [](Method& m) { m.way = Method::Way::wall_first; }}},
    {"counted-both-ways",
     "Each cheat is counted twice, once from either end.",
     "abs() round the difference of the distances, while the loops visit both (a, b) and (b, a).",
     {u_turn, {2, 2}, [](Method& m) { m.skip = Method::Skip::either_direction; }}},
    {"wall-first-manhattan",
     "A cheat's reach is measured from a neighbouring wall.",
     "The ends are found within length - 1 of each '#' beside the start, which misses the far rim where the track runs "
     "straight at it. Measure from the start itself.",
     {example_map,
      {3, 2},
      [](Method& m) {
          m.way = Method::Way::wall_first;
          if (m.charge == Method::Charge::way) m.charge = Method::Charge::manhattan;
      }}},
    {"source-revisited",
     "The flood from S does not mark S, which so gets distance 2.",
     unmarked_source,
     {u_turn, {2, 6}, [](Method& m) { m.start_revisited = true; }}},
    {"source-revisited",
     "The flood from E does not mark E, which so gets distance 2.",
     unmarked_source,
     {example_map, {2, 64}, [](Method& m) { m.end_revisited = true; }}},
    {"source-revisited",
     "Neither flood marks its source, so S and E each get distance 2.",
     unmarked_source,
     {u_turn, {2, 4}, [](Method& m) { m.start_revisited = m.end_revisited = true; }}},
});

} // namespace

std::span<const Rule> mistake_rules() { return table; }

} // namespace searchlight::racetrack
