#include "solvers/racetrack/puzzle.hpp"

#include <fmt/format.h>

#include "solvers/racetrack/fast/solve.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {
namespace {

Result<void> check_usage(const Task& task, std::string_view algorithm) {
    if (algorithm != "remove-wall" || Rules::of(task).length == 2) return {};
    return refuse(
        fmt::format("remove-wall finds only the cheats of part 1, of length 2, not {}; "
                    "choose part 1 with that length, or another algorithm",
                    grouped(Rules::of(task).length)));
}

std::optional<Suggestion> suggest(const InputPtr& input, const Task& task) {
    // An input does not open until this returns, so a large map gets no suggestion. The limit counts work rather than
    // time, so that a map opens with the same parameters on every machine.
    constexpr std::int64_t most_pairs = 4'000'000'000;
    constexpr std::int64_t pairs_as_dear_as_a_flooded_cell = 200;
    const Rules any{.length = Rules::of(task).length, .minimum = 1};
    const std::int64_t cells = as_map(input)->count();
    if (cells * (std::min(cells, diamond_area(any.length)) + pairs_as_dear_as_a_flooded_cell) > most_pairs)
        return std::nullopt;
    const Solution all = solve(as_map(input), {&any, 1}, {})[0];
    if (!all.exact) return std::nullopt;
    const auto& best = findings(all).best;
    if (!best || best->saving >= Rules::of(task).minimum) return std::nullopt;
    std::int64_t minimum = 1;
    for (const int round : {2, 5, 10, 20, 50}) {
        if (2 * round <= best->saving) minimum = round;
    }
    return Suggestion{std::string(minimum_parameter), minimum,
                      fmt::format("No cheat on this map saves {}, so the minimum saving starts at {}.",
                                  grouped(Rules::of(task).minimum), minimum)};
}

} // namespace

Places places(const InputPtr& input, const Task& /*task*/) {
    const MapPtr map = as_map(input);
    Places places = map->places(map->place(map->start), map->place(map->end));
    places.open = map->track;
    places.owner = input;
    return places;
}

const Puzzle& puzzle() {
    static const Puzzle puzzle{
        .info = {.name = "racetrack",
                 .title = "Racetrack",
                 .origin = "2024, day 20",
                 .about = "Count the shortcuts through the walls of a racetrack",
                 .input = "a racetrack map",
                 .place = "cell",
                 .work_unit = "cells and pairs examined",
                 .questions = {"Short cheats that save enough", "Long cheats that save enough"},
                 .rules = {"A car drives from S to E, one cell up, down, left or right at a time. The fewest moves "
                           "that keep to the track are the honest time.",
                           "A cheat is one jump from a track cell to another, through any walls between. It costs its "
                           "length in moves: the columns plus the rows that it crosses. Two cheats are the same if "
                           "they start and end on the same cells.",
                           "Its saving is the honest time, less the moves from S to the jump, the jump itself, and the "
                           "moves from there to E.",
                           "The answer is the number of cheats that save at least 100. A jump may be 2 moves long in "
                           "part 1, and 20 in part 2."},
                 .parameters = {{.name = length_parameter,
                                 .label = "Cheat length",
                                 .help = "The most moves that a cheat may take",
                                 .presets = {std::int64_t{2}, std::int64_t{20}},
                                 .lowest = 1,
                                 .highest = max_cheat_length,
                                 .slider_highest = 40},
                                {.name = minimum_parameter,
                                 .label = "Minimum saving",
                                 .help = "The fewest picoseconds that a cheat must save to count",
                                 .presets = {std::int64_t{100}, std::int64_t{100}},
                                 .lowest = 1,
                                 .highest = max_saving,
                                 .slider_highest = 500}},
                 .algorithms = {{"diamond", diamond, "Tries each track cell against the cells within reach"},
                                {"all-pairs", all_pairs, "Tries each track cell against every other"},
                                {"remove-wall", remove_wall,
                                 "Opens each thin wall and floods again; counts walls, not cheats", false}},
                 .generator = {.styles = {"corridor", "maze", "loops"},
                               .size_help = "cells along a side",
                               .size = 141,
                               .smallest = 5,
                               .largest = max_side},
                 .example = example_map,
                 .work_help =
                     "Your cheats, one a line, as four numbers: where it starts and where it ends, such as 7,1 9,1",
                 .sample_events = {{"where a cell gets its distance from S", "@visit {x},{y} from_start={d}"},
                                   {"where a cheat is counted", "@cheat {x1},{y1} {x2},{y2} saving={saving}"}}},
        .resemblance = resemblance,
        .parse = parse,
        .solve = solve,
        .places = places,
        .generate = generate,
        .check_usage = check_usage,
        .suggest = suggest,
        .diagnose = diagnose,
        .testing = &program_testing,
        .claims = make_claims};
    return puzzle;
}

} // namespace searchlight::racetrack
