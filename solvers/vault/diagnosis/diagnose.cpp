// Tries each known mistake on the user's answer, and gives a hint if none matches.
#include <fmt/format.h>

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
    const Walk walk = replay(check.maze, path);
    Witness hint = witness_of(check.maze, path, walk, check.limits);
    if (check.part == 2) hint.caption = "Part 2 asks for a number of moves, not a path. " + hint.caption;
    if (walk.end != Walk::End::arrived) return hint;
    const char* better = check.part == 1 ? "shorter" : "longer";
    if (check.right.solution(check.part).beats({.answer = path})) {
        hint.caption = compose("{} There is a {} path.", hint.caption, better);
    } else if (check.right_path() == nullptr) {
        hint.caption =
            compose("{} The search stopped before it could tell whether a path is {}.", hint.caption, better);
    } else {
        const char* advice = check.part == 1 ? "Type it in capital letters, with nothing else. " : "";
        hint.caption = compose("{}{} No path is {}.", advice, hint.caption, better);
    }
    return hint;
}

std::optional<Witness> hint_on_number(const AnswerCheck& check, std::int64_t number, Deviation direction) {
    const int distance = check.maze.grid.distance_to_vault(Rooms::start);
    if (check.part == 1)
        return Witness{"Part 1 asks for the path itself, in the letters U, D, L and R, not for a number."};
    if (number % 2 != distance % 2 || number < distance) {
        return Witness{
            fmt::format("No path has that length: on this grid every path to the vault has an {} number of moves, "
                        "and at least {}.",
                        distance % 2 == 0 ? "even" : "odd", distance)};
    }
    if (direction == Deviation::high)
        return Witness{"No legal path is that long. Paste yours into Check my work to see its first illegal move."};
    if (direction == Deviation::none)
        return Witness{"The search stopped before it found a path that long; there may be one."};
    if (check.right.shortest && check.is(check.right.shortest->size())) {
        return path_witness(*check.right.shortest,
                            "That is the length of the shortest path: the search must go on after its first arrival.");
    }
    return std::nullopt;
}

std::optional<Witness> hint(const AnswerCheck& check, Deviation direction) {
    if (!check.right.shortest && check.right.stop == Stop::none && !check.typed) {
        return path_witness(
            "", "No path reaches the vault with this passcode. Check that it is yours, in the right letter case.");
    }
    if (check.typed) return hint_on_path(check, *check.typed);
    if (const auto* number = std::get_if<std::int64_t>(&check.given)) return hint_on_number(check, *number, direction);
    if (const auto* text = std::get_if<std::string>(&check.given)) {
        const auto rest =
            text->starts_with(check.maze.passcode) ? as_path(text->substr(check.maze.passcode.size())) : std::nullopt;
        if (!rest) return Witness{"That is neither a number nor a path, which has only the letters U, D, L and R."};
        const Witness witness = hint_on_path(check, *rest);
        return Witness{"The passcode is no part of the path. " + witness.caption, witness.evidence};
    }
    return path_witness("", fmt::format("Compare your first step with this one: in the first room, {}.",
                                        describe_doors(check.maze, check.maze.hash(""))));
}

AnswerCheck check_of(const Maze& maze, int part, const Answer& given, const Traversal& right, const Limits& limits) {
    const auto* text = std::get_if<std::string>(&given);
    return {maze, part, given, limits, right, text != nullptr ? as_path(*text) : std::nullopt};
}

Diagnosis verdict_on(const AnswerCheck& check, const Observation& seen) {
    const Solution right = check.right.solution(check.part);
    Diagnosis verdict = judge(check.given, right);
    verdict.correct = verdict.correct || is_another_shortest(seen, right.answer);
    return verdict;
}

// None unless the mistake gives the user's answer.
std::optional<Mistake> match(const MistakeRule<Recipe>& rule, const AnswerCheck& check) {
    auto witness = rule.recipe.match(check);
    if (!witness) return std::nullopt;
    return mistake_of(rule, std::move(*witness), rule.recipe.counterexample,
                      rule.recipe.searches && !check.typed ? Strength::weak : Strength::strong);
}

} // namespace

bool is_another_shortest(const Observation& observation, const Answer& right) {
    const auto* given = std::get_if<std::string>(&observation.given);
    const auto* shortest = std::get_if<std::string>(&right);
    return given != nullptr && shortest != nullptr && given->size() == shortest->size() && as_path(*given) == *given &&
           replay(Maze::of(*observation.input, observation.task), *given).end == Walk::End::arrived;
}

std::vector<Diagnosis> diagnose(const InputPtr& input, const Task& task, std::span<const Answer> guesses,
                                const Limits& limits) {
    const Maze maze = Maze::of(*input, task);
    const Traversal right = traverse(maze, goal_of(task.part), limits);
    std::vector<Diagnosis> diagnoses;
    for (const Answer& given : guesses) {
        const AnswerCheck check = check_of(maze, task.part, given, right, limits);
        Diagnosis& diagnosis = diagnoses.emplace_back(verdict_on(check, {input, task, given}));
        if (diagnosis.correct) continue;
        for (const auto& rule : mistake_rules()) {
            if (auto mistake = match(rule, check)) diagnosis.mistakes.push_back(std::move(*mistake));
        }
        if (diagnosis.stop == Stop::none && limits.expired()) diagnosis.stop = Stop::time;
        if (auto found = diagnosis.mistakes.empty() ? hint(check, diagnosis.direction) : std::nullopt)
            diagnosis.hints = {std::move(*found)};
        if (is_nothing(given) && !diagnosis.mistakes.empty()) {
            diagnosis.hints = {path_witness("", fmt::format("Almost any slip finds no path, such as reading the doors "
                                                            "in another order than U, D, L, R. In the first room, {}.",
                                                            describe_doors(maze, maze.hash(""))))};
        }
    }
    return diagnoses;
}

std::vector<Mistake> fitting_mistakes(std::span<const Observation> observations, const Limits& limits) {
    std::vector<Mistake> mistakes;
    for (const auto& rule : mistake_rules()) {
        std::optional<Mistake> on_failure;
        const auto fits = [&](const Observation& seen) {
            const Maze maze = Maze::of(*seen.input, seen.task);
            const int part = seen.task.part;
            const AnswerCheck check = check_of(maze, part, seen.given, traverse(maze, goal_of(part), limits), limits);
            if (verdict_on(check, seen).correct) {
                return rule.recipe.may_be_right != nullptr ? rule.recipe.may_be_right(check)
                                                           : part != observations[0].task.part;
            }
            const auto mistake = match(rule, check);
            if (!on_failure) on_failure = mistake;
            return mistake.has_value();
        };
        if (std::ranges::all_of(observations, fits) && on_failure) mistakes.push_back(*on_failure);
    }
    return mistakes;
}

} // namespace searchlight::vault
