// The mistakes that `explain` knows. Each is a test of the user's answer, which gives a witness if it matches.
// Those that change the rules bend a copy of the Maze, and hand it to the ordinary replay or solver.
#include "solvers/vault/diagnosis/mistakes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "solvers/text/words.hpp"
#include "solvers/vault/diagnosis/diagnosis.hpp"

namespace searchlight::vault {
namespace {

using Match = std::optional<Witness>;

// The path's first illegal move, if it ends that way.
Match breaking(const Claim& claim, const std::optional<std::string>& path, Walk::End end) {
    if (!path) return {};
    const Walk walk = replay(claim.maze, *path);
    if (walk.end != end) return {};
    return witness_of(claim.maze, *path, walk, claim.limits);
}

Match length_not_path(const Claim& claim) {
    if (claim.part != 1 || claim.best() == nullptr || !claim.is(claim.best()->size())) return {};
    return showing(*claim.best(), fmt::format("The shortest path does have {} moves, but the answer is their letters.",
                                              to_text(claim.given)));
}

Match passcode_included(const Claim& claim) {
    if (claim.best() == nullptr) return {};
    const std::string whole = claim.maze.passcode + *claim.best();
    if (!claim.is(whole.size()) && claim.given != Answer(whole)) return {};
    return showing(*claim.best(), fmt::format("The passcode's {} are hashed before the path, but are not moves.",
                                              counted(std::ssize(claim.maze.passcode), "byte")));
}

Match off_by_one(const Claim& claim) {
    if (claim.part != 2 || claim.best() == nullptr) return {};
    if (claim.is(claim.best()->size() + 1)) {
        return showing(*claim.best(),
                       "That is the number of rooms on the longest path, which is one more than its moves.");
    }
    if (!claim.is(claim.best()->size() - 1)) return {};
    return showing(*claim.best(), "That is the longest path without its last move, the one into the vault.");
}

Match not_shortest(const Claim& claim) {
    if (claim.part != 1 || !claim.typed || claim.best() == nullptr || claim.typed->size() <= claim.best()->size())
        return {};
    if (replay(claim.maze, *claim.typed).end != Walk::End::arrived) return {};
    const auto shared =
        static_cast<std::size_t>(std::ranges::mismatch(*claim.typed, *claim.best()).in1 - claim.typed->begin());
    return Witness{fmt::format("This path is legal, but a shorter one takes another door on move {}.", shared + 1),
                   std::make_shared<const PathEvidence>(*claim.typed, shared)};
}

Match a_is_open(const Claim& claim) {
    Maze bent = claim.maze;
    bent.lowest_open_digit = 0xa;
    return breaking(claim, claim.legal_in(bent), Walk::End::locked);
}

Match through_the_vault(const Claim& claim) {
    Maze bent = claim.maze;
    bent.vault_ends_path = false;
    return breaking(claim, claim.typed ? claim.typed : claim.found_in(bent), Walk::End::past_vault);
}

Match newline_hashed(const Claim& claim) {
    Maze bent = claim.maze;
    bent.passcode += '\n';
    if (!claim.found_in(bent)) return {};
    auto start = std::make_shared<PathEvidence>("");
    start->newline_hashed = true;
    return Witness{fmt::format("In the first room, {}; with a newline after the passcode, {}.",
                               describe_doors(claim.maze, claim.maze.hash("")), describe_doors(bent, bent.hash(""))),
                   std::move(start)};
}

// The paths into the vault of a breadth-first search that enters each other room only once.
std::vector<std::string> arrivals_without_revisits(const Maze& maze) {
    std::vector<std::string> arrivals;
    std::vector<bool> visited(maze.grid.count());
    std::vector<std::pair<Place, std::string>> queue{{Rooms::start, ""}};
    visited[Rooms::start] = true;
    for (std::size_t front = 0; front < queue.size(); ++front) {
        const auto [room, path] = queue[front];
        const Digest digest = maze.hash(path);
        for (const Door door : all_doors) {
            if (maze.state(room, digest, door) != DoorState::open) continue;
            const Place next = maze.grid.behind(room, door);
            if (next == maze.grid.vault()) {
                arrivals.push_back(path + letter(door));
            } else if (!visited[next]) {
                visited[next] = true;
                queue.emplace_back(next, path + letter(door));
            }
        }
    }
    return arrivals;
}

Match visited_set(const Claim& claim) {
    const auto arrivals = arrivals_without_revisits(claim.maze);
    const Answer theirs = arrivals.empty()
                              ? Answer{}
                              : solution_of(claim.part, claim.part == 1 ? arrivals.front() : arrivals.back()).answer;
    const auto& path = claim.part == 1 ? claim.right.shortest : claim.right.longest;
    if (theirs != claim.given || !path) return {};
    const std::vector<Place> rooms = replay(claim.maze, *path).rooms;
    for (std::size_t move = 1; move < rooms.size(); ++move) {
        if (std::find(rooms.begin(), rooms.end(), rooms[move]) == rooms.begin() + static_cast<std::ptrdiff_t>(move))
            continue;
        const std::string prefix = path->substr(0, move);
        return showing(prefix, fmt::format("Move {} of the right path comes back to room {}, where now {}.", move,
                                           claim.maze.grid.name(rooms[move]),
                                           describe_doors(claim.maze, claim.maze.hash(prefix))));
    }
    return showing(*path, "The right path needs a room that another path, with other doors, entered first.");
}

} // namespace

std::span<const MistakeRule<Recipe>> mistake_rules() {
    static const std::array<MistakeRule<Recipe>, 8> table{{
        {"length-not-path",
         "Part 1 is answered with the path's length, not the path.",
         "A search that returns its depth or len(path). Return the letters.",
         {length_not_path, {"ihgpwlah\n", 1, {}, "DDRRRD", 6}}},
        {"passcode-included",
         "The passcode is left in the path, or counted in its length.",
         "One string that starts as the passcode and grows by a letter a move. Cut the passcode off before you print "
         "or measure it.",
         {passcode_included, {"ihgpwlah\n", 2, {}, 370, 378}}},
        {"off-by-one",
         "The longest path is measured one too long or one too short.",
         "A count of rooms instead of moves, or a length taken before the last move is added.",
         {off_by_one, {"ihgpwlah\n", 2, {}, 370, 369}}},
        {"not-shortest",
         "The path is legal, but not the shortest.",
         "A depth-first search that stops at its first arrival, or a queue that is popped from the back.",
         {not_shortest, {"vault29\n", 1, {}, "RRDDDR", "RRDDUDLRUDUDLURDDURD"}}},
        {"a-is-open",
         "The digit a opens a door; only b to f should.",
         "A test such as isalpha(c), c >= 'a' or digit >= 10.",
         {a_is_open, {"vault15\n", 1, {}, "DDRRRLDUDR", "DDRRRLDR"}}},
        {"through-the-vault",
         "The path goes on after it has reached the vault.",
         "A missing `continue` after an arrival is recorded, so that the vault's doors are tried too.",
         {through_the_vault, {"vault91\n", 2, {}, 6, 8}}},
        {"newline-hashed",
         "The file's final newline is hashed as part of the passcode.",
         "A file that is read without trim() or strip(). It works when the passcode is typed into the code.",
         {newline_hashed, {"ihgpwlah\n", 1, {}, "DDRRRD", {}}}},
        {"visited-set",
         "A room is entered only once, though its doors differ on every visit.",
         "A `seen` set of rooms, kept from another maze. Remove it: the state is the whole path.",
         {visited_set, {"kglvqrro\n", 1, {}, "DDUDRLRRUDRD", {}}}},
    }};
    return table;
}

} // namespace searchlight::vault
