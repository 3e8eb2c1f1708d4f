// Tries each known mistake on the user's answer, and gives a hint if none matches.
#include <fmt/core.h>

#include "solvers/vault/diagnosis/diagnosis.hpp"
#include "solvers/vault/diagnosis/mistakes.hpp"

namespace searchlight::vault {
namespace {

std::optional<std::string> as_path(const std::string& text) {
    const auto moves = read_moves({text, text.data()});
    return moves && !moves->empty() ? std::optional(*moves) : std::nullopt;
}

Witness hint_on_path(const Claim& claim, const std::string& path) {
    const Review review = assess(claim.maze, claim.part, path, claim.right, claim.limits);
    Sentence caption = claim.part == 2 ? "Part 2 asks for a number of moves, not a path. " : "";
    if (review.correct && claim.part == 1) caption = "Type it in capital letters, with nothing else. ";
    return {caption + review.findings.back() + (review.findings.size() > 1 ? " " + review.findings[0] : ""),
            review.evidence};
}

Witness hint_on_number(const Claim& claim, std::int64_t number, Deviation direction) {
    const int distance = claim.maze.grid.distance_to_vault(Rooms::start);
    if (claim.part == 1) return {"Part 1 asks for the path itself, in the letters U, D, L and R, not for a number."};
    if (number % 2 != distance % 2 || number < distance) {
        return {
            fmt::format("No path has that length: on this grid every path to the vault has an {} number of moves, "
                        "and at least {}.",
                        distance % 2 == 0 ? "even" : "odd", distance)};
    }
    if (direction == Deviation::high)
        return {"No legal path is that long. Paste yours into Check my work to see its first illegal move."};
    if (direction == Deviation::none) return {"The search stopped before it found a path that long; there may be one."};
    if (claim.right.shortest && claim.is(claim.right.shortest->size())) {
        return showing(*claim.right.shortest,
                       "That is the length of the shortest path: the search must go on after its first arrival.");
    }
    return {
        "There is a longer path. Look for a limit on depth or time, or anything else that drops a path before its "
        "end."};
}

Witness hint(const Claim& claim, Deviation direction) {
    if (!claim.right.shortest && claim.right.stop == Stop::none && !claim.typed) {
        return showing(
            "", "No path reaches the vault with this passcode. Check that it is yours, in the right letter case.");
    }
    if (claim.typed) return hint_on_path(claim, *claim.typed);
    if (const auto* number = std::get_if<std::int64_t>(&claim.given)) return hint_on_number(claim, *number, direction);
    if (const auto* text = std::get_if<std::string>(&claim.given)) {
        const auto rest =
            text->starts_with(claim.maze.passcode) ? as_path(text->substr(claim.maze.passcode.size())) : std::nullopt;
        if (!rest) return {"That is neither a number nor a path, which has only the letters U, D, L and R."};
        const Witness witness = hint_on_path(claim, *rest);
        return {"The passcode is no part of the path. " + witness.caption, witness.evidence};
    }
    return showing("", fmt::format("Compare your first step with this one: in the first room, {}.",
                                   describe_doors(claim.maze, claim.maze.hash(""))));
}

} // namespace

Diagnosis explain(const Maze& maze, int part, const Answer& given, const Limits& limits) {
    Claim claim{maze, part, given, limits, traverse(maze, goal_of(part), limits)};
    if (const auto* text = std::get_if<std::string>(&given)) claim.typed = as_path(*text);
    return diagnose(
        given, claim.right.solution(part), mistake_rules(), limits,
        [&](const Recipe& recipe) { return RuleResult{recipe.match(claim), recipe.counterexample}; },
        [&](const Diagnosis& so_far) { return std::vector{hint(claim, so_far.direction)}; });
}

} // namespace searchlight::vault
