// Tries each known mistake on the user's answer, and gives a hint if none matches.
#include <fmt/core.h>

#include "solvers/kit/mistakes.hpp"
#include "solvers/text/sentence.hpp"
#include "solvers/vault/diagnosis/mistakes.hpp"

namespace searchlight::vault {
namespace {

std::optional<std::string> as_path(const std::string& text) {
    const auto moves = read_moves({text, text.data()});
    return moves && !moves->empty() ? std::optional(*moves) : std::nullopt;
}

Witness hint_on_path(const AnswerCheck& check, const std::string& path) {
    const Review result = review_moves(check.maze, check.part, path, check.right, check.limits);
    Sentence caption = check.part == 2 ? "Part 2 asks for a number of moves, not a path. " : "";
    if (result.correct && check.part == 1) caption = "Type it in capital letters, with nothing else. ";
    return {
        caption + result.findings.back().caption + (result.findings.size() > 1 ? " " + result.findings[0].caption : ""),
        result.evidence};
}

Witness hint_on_number(const AnswerCheck& check, std::int64_t number, Deviation direction) {
    const int distance = check.maze.grid.distance_to_vault(Rooms::start);
    if (check.part == 1) return {"Part 1 asks for the path itself, in the letters U, D, L and R, not for a number."};
    if (number % 2 != distance % 2 || number < distance) {
        return {
            fmt::format("No path has that length: on this grid every path to the vault has an {} number of moves, "
                        "and at least {}.",
                        distance % 2 == 0 ? "even" : "odd", distance)};
    }
    if (direction == Deviation::high)
        return {"No legal path is that long. Paste yours into Check my work to see its first illegal move."};
    if (direction == Deviation::none) return {"The search stopped before it found a path that long; there may be one."};
    if (check.right.shortest && check.is(check.right.shortest->size())) {
        return path_witness(*check.right.shortest,
                            "That is the length of the shortest path: the search must go on after its first arrival.");
    }
    return {
        "There is a longer path. Look for a limit on depth or time, or anything else that drops a path before its "
        "end."};
}

Witness hint(const AnswerCheck& check, Deviation direction) {
    if (!check.right.shortest && check.right.stop == Stop::none && !check.typed) {
        return path_witness(
            "", "No path reaches the vault with this passcode. Check that it is yours, in the right letter case.");
    }
    if (check.typed) return hint_on_path(check, *check.typed);
    if (const auto* number = std::get_if<std::int64_t>(&check.given)) return hint_on_number(check, *number, direction);
    if (const auto* text = std::get_if<std::string>(&check.given)) {
        const auto rest =
            text->starts_with(check.maze.passcode) ? as_path(text->substr(check.maze.passcode.size())) : std::nullopt;
        if (!rest) return {"That is neither a number nor a path, which has only the letters U, D, L and R."};
        const Witness witness = hint_on_path(check, *rest);
        return {"The passcode is no part of the path. " + witness.caption, witness.evidence};
    }
    return path_witness("", fmt::format("Compare your first step with this one: in the first room, {}.",
                                        describe_doors(check.maze, check.maze.hash(""))));
}

} // namespace

Diagnosis explain(const InputPtr& input, const Task& task, const Answer& given, const Limits& limits) {
    const Maze maze = Maze::of(*input, task);
    const int part = task.part;
    AnswerCheck check{maze, part, given, limits, traverse(maze, goal_of(part), limits)};
    if (const auto* text = std::get_if<std::string>(&given)) check.typed = as_path(*text);
    return diagnose(
        given, check.right.solution(part), mistake_rules(), limits,
        [&](const Recipe& recipe) { return RuleResult{recipe.match(check), recipe.counterexample}; },
        [&](const Diagnosis& so_far) { return std::vector{hint(check, so_far.direction)}; });
}

} // namespace searchlight::vault
