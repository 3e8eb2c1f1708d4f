#include <fmt/format.h>

#include "solvers/text/sentence.hpp"
#include "solvers/vault/diagnosis/mistakes.hpp"
#include "solvers/vault/evidence.hpp"

namespace searchlight::vault {
namespace {

using namespace std::string_view_literals;

// Of a path that arrives.
Review compare_with_best(int part, const std::string& path, const Traversal& right) {
    const auto verdict = [](bool correct, const char* sentence, Stop stop = Stop::none) {
        Review result{.correct = correct, .stop = stop};
        result.findings.emplace_back(sentence);
        return result;
    };
    if (part == 1) {
        if (!right.shortest)
            return verdict(false, "The search stopped before it could tell whether a path is shorter.", right.stop);
        if (path.size() > right.shortest->size()) return verdict(false, "There is a shorter path.");
        return verdict(true, "No path is shorter.");
    }
    if (right.longest && path.size() < right.longest->size()) return verdict(false, "There is a longer path.");
    if (right.stop != Stop::none)
        return verdict(false, "The search stopped before it found a longer path; there may be one.", right.stop);
    return verdict(true, "No path is longer.");
}

} // namespace

Result<std::string> read_moves(const Line& line) {
    std::string moves;
    for (std::size_t i = 0; i < line.text.size(); ++i) {
        const char c = line.text[i];
        const char upper = is_letter(c) ? static_cast<char>(c & ~0x20) : c;
        if (door_letters.contains(upper)) {
            moves += upper;
        } else if (!" \t,;.->[]()'\"`"sv.contains(c)) {
            return line.refuse(i, fmt::format("{} is not a move; a path has only the letters U, D, L and R",
                                              quoted_character(line.text, i)));
        }
    }
    return moves;
}

std::string describe_end(const Maze& maze, std::string_view path, const Walk& walk) {
    const auto moves = static_cast<std::int64_t>(walk.moves());
    const std::string room = maze.grid.name(walk.rooms.back());
    switch (walk.end) {
        case Walk::End::arrived:
            return fmt::format("The path is legal, and reaches the vault in {}.", counted(moves, "move"));
        case Walk::End::unfinished:
            return fmt::format("The path is legal, but after {} it ends in room {}, short of the vault at {}.",
                               counted(moves, "move"), room, maze.grid.name(maze.grid.vault()));
        case Walk::End::past_vault:
            return fmt::format("The path reaches the vault on move {}, and must end there, but goes on for {} more.",
                               grouped(moves), grouped(static_cast<std::int64_t>(path.size()) - moves));
        case Walk::End::wall:
            return fmt::format("Move {} goes {} from room {} into the outer wall (the hash there begins {}).",
                               grouped(moves + 1), path[moves], room, walk.digest.head());
        default:
            return fmt::format(
                "Move {} goes {} from room {} through a locked door: the hash there begins {}, so {} has the digit {}, "
                "and only b to f open a door.",
                grouped(moves + 1), path[moves], room, walk.digest.head(), path[moves],
                walk.digest.head()[door_of(path[moves])]);
    }
}

Witness witness_of(const Maze& maze, const std::string& path, const Walk& walk, const Limits& limits) {
    Sentence caption = describe_end(maze, path, walk);
    if (walk.rooms.back() == maze.grid.vault() &&
        walk.moves() >= traverse(maze, Goal::both, with_little_memory(limits)).longest.value_or("").size()) {
        caption =
            secret(caption.full, walk.end == Walk::End::arrived
                                     ? "The path is legal, and reaches the vault in ••• moves."
                                     : "The path reaches the vault on move •••, and must end there, but goes on.");
    }
    return {caption, std::make_shared<const PathEvidence>(path, walk.moves())};
}

Review review_moves(const Maze& maze, int part, const std::string& path, const Traversal& right, const Limits& limits) {
    const Walk walk = replay(maze, path);
    const Witness end = witness_of(maze, path, walk, limits);
    Review result = walk.end == Walk::End::arrived ? compare_with_best(part, path, right) : Review();
    result.findings.emplace_back(end.caption);
    result.evidence = end.evidence;
    return result;
}

Result<Review> review(const InputPtr& input, const Task& task, const Text& work, ChosenReading /*reading*/,
                      const Limits& limits) {
    const Maze maze = Maze::of(*input, task);
    const int part = task.part;
    std::string path;
    bool had_passcode = false;
    for (const Line& whole : work.lines) {
        if (is_fence(whole)) continue;
        const Line line = unwrap(whole);
        auto moves = read_moves(line);
        if (!moves && path.empty() && line.text.starts_with(maze.passcode)) {
            moves = read_moves(line.with(line.text.substr(maze.passcode.size())));
            had_passcode = true;
        }
        if (!moves) return std::unexpected(moves.error());
        path += *moves;
    }
    if (path.empty()) return refuse("there are no moves here; paste a path of the letters U, D, L and R");

    // An illegal path needs no search, which on a big grid is slow.
    const bool arrives = replay(maze, path).end == Walk::End::arrived;
    Review result =
        review_moves(maze, part, path, arrives ? traverse(maze, goal_of(part), limits) : Traversal{}, limits);
    if (had_passcode)
        result.findings.emplace_back("The passcode before the moves was skipped: it is no part of the path.");
    return result;
}

} // namespace searchlight::vault
