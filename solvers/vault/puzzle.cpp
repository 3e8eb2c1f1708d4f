#include "solvers/vault/puzzle.hpp"

#include "solvers/space/puzzle.hpp"
#include "solvers/vault/passcode.hpp"
#include "solvers/vault/paths.hpp"

namespace searchlight::vault {
namespace {

ParameterInfo side(std::string_view name, std::string_view label, std::string_view help) {
    constexpr std::int64_t preset = 4;
    return {.name = name,
            .label = label,
            .help = help,
            .presets = {preset, preset},
            .lowest = 1,
            .highest = max_side,
            .slider_highest = max_side};
}

Result<void> check_usage(const Task& task, std::string_view algorithm) {
    if (algorithm == "a-star" && task.part != 1)
        return refuse("a-star finds only the shortest path, of part 1; choose that part, or another algorithm");
    if (Rooms::of(task).count() < 2)
        return refuse("a 1x1 grid is under the limit of two rooms; raise the width or the height");
    return {};
}

} // namespace

const Puzzle& puzzle() {
    using enum space::Algorithm;
    using space::search;
    static const Puzzle& puzzle = space::puzzle_of<Paths>(
        {.info = {.name = "vault",
                  .title = "Vault",
                  .origin = "2016, day 17",
                  .about = "Cross rooms whose doors change with the hash of your path",
                  .input = "a vault passcode",
                  .place = "room",
                  .work_unit = "paths hashed",
                  .questions = {"Shortest path", "Length of the longest path"},
                  .rules =
                      {"You start in the top left of 4 × 4 rooms, and the vault is in the bottom right. A path is your "
                       "moves so far, written with U, D, L and R. It ends as soon as it reaches the vault.",
                       "Take the MD5 hash of the passcode followed by the path. Its first four hex digits govern the "
                       "doors up, down, left and right: b, c, d, e or f is open, and any other is locked. No door "
                       "leads through the outer wall.",
                       "The doors depend on the path, so a room has other doors each time that you come back to it.",
                       "Part 1 asks for the shortest path to the vault, and part 2 for the length of the longest."},
                  .parameters = {side("width", "Width", "Rooms from left to right"),
                                 side("height", "Height", "Rooms from top to bottom")},
                  .algorithms = {{"bfs", search<Paths, bfs>,
                                  "A queue of paths, level by level, the shorter before the longer"},
                                 {"dfs", search<Paths, dfs>, "One path at a time, stepping back from each dead end"},
                                 {"a-star", search<Paths, a_star>,
                                  "A priority queue by length plus distance to the vault; part 1 only"}},
                  .generator = {.styles = {"official", "small"},
                                .size_help = "letters in the passcode",
                                .size = 8,
                                .smallest = 4,
                                .largest = max_passcode_bytes},
                  .example = "ihgpwlah\n",
                  .work_help = "A path, such as DDRRRD",
                  .sample_events = {{"where a path is hashed", "@visit {path} md5={hash}"},
                                    {"where a path reaches the vault", "@found {path}"}}},
         .resemblance = resemblance,
         .parse = parse,
         .solve = solve,
         .generate = generate,
         .check_usage = check_usage,
         .diagnose = diagnose,
         .claims = make_claims},
        program_testing);
    return puzzle;
}

} // namespace searchlight::vault
