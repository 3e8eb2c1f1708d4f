// Reads a path that the user wrote, and says how it ends.
#include <fmt/format.h>

#include "solvers/text/sentence.hpp"
#include "solvers/vault/diagnosis/mistakes.hpp"
#include "solvers/vault/evidence.hpp"

namespace searchlight::vault {
namespace {

using namespace std::string_view_literals;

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

} // namespace searchlight::vault
