// The mistakes that `diagnose` knows. Each is a test of the user's answer, which gives a witness if it matches.
// Those that change the rules edit a copy of the Maze, and hand it to the ordinary replay or solver.
#include "solvers/vault/diagnosis/mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "solvers/kit/flood.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::vault {
namespace {

using Match = std::optional<Witness>;

// The path's first illegal move, if it ends that way.
Match first_illegal_move(const AnswerCheck& check, const std::optional<std::string>& path, Walk::End end) {
    if (!path) return {};
    const Walk walk = replay(check.maze, *path);
    if (walk.end != end) return {};
    return witness_of(check.maze, *path, walk, check.limits);
}

Match length_not_path(const AnswerCheck& check) {
    if (check.part != 1 || check.right_path() == nullptr || !check.is(check.right_path()->size())) return {};
    return path_witness(
        *check.right_path(),
        fmt::format("The shortest path does have {} moves, but the answer is their letters.", to_text(check.given)));
}

Match passcode_included(const AnswerCheck& check) {
    if (check.right_path() == nullptr) return {};
    const std::string whole = check.maze.passcode + *check.right_path();
    if (!check.is(whole.size()) && check.given != Answer(whole)) return {};
    return path_witness(*check.right_path(),
                        fmt::format("The passcode's {} are hashed before the path, but are not moves.",
                                    counted(std::ssize(check.maze.passcode), "byte")));
}

Match off_by_one(const AnswerCheck& check) {
    if (check.part != 2 || check.right_path() == nullptr) return {};
    if (check.is(check.right_path()->size() + 1)) {
        return path_witness(*check.right_path(),
                            "That is the number of rooms on the longest path, which is one more than its moves.");
    }
    if (!check.is(check.right_path()->size() - 1)) return {};
    return path_witness(*check.right_path(), "That is the longest path without its last move, the one into the vault.");
}

Match not_shortest(const AnswerCheck& check) {
    if (check.part != 1 || !check.typed || check.right_path() == nullptr ||
        check.typed->size() <= check.right_path()->size())
        return {};
    if (replay(check.maze, *check.typed).end != Walk::End::arrived) return {};
    const auto shared =
        static_cast<std::size_t>(std::ranges::mismatch(*check.typed, *check.right_path()).in1 - check.typed->begin());
    return Witness{fmt::format("This path is legal, but a shorter one takes another door on move {}.", shared + 1),
                   std::make_shared<const PathEvidence>(*check.typed, shared)};
}

Maze with_a_open(Maze maze) {
    maze.lowest_open_digit = 0xa;
    return maze;
}

Maze with_open_vault(Maze maze) {
    maze.vault_ends_path = false;
    return maze;
}

Maze with_newline(Maze maze) {
    maze.passcode += '\n';
    return maze;
}

// A path of the right length is as good as the one that our own search finds.
template <Maze (*change)(Maze)>
bool survives(const AnswerCheck& check) {
    const Maze changed = change(check.maze);
    if (!check.typed) return check.found_in(changed).has_value();
    const auto shortest = traverse(changed, Goal::shortest, with_little_memory(check.limits)).shortest;
    return check.legal_in(changed) && shortest && shortest->size() == check.typed->size();
}

Match a_is_open(const AnswerCheck& check) {
    return first_illegal_move(check, check.legal_in(with_a_open(check.maze)), Walk::End::locked);
}

Match through_the_vault(const AnswerCheck& check) {
    const auto path = check.typed ? check.typed : check.found_in(with_open_vault(check.maze));
    return first_illegal_move(check, path, Walk::End::past_vault);
}

Match newline_hashed(const AnswerCheck& check) {
    const Maze changed = with_newline(check.maze);
    if (!survives<with_newline>(check)) return {};
    auto start = std::make_shared<PathEvidence>("");
    start->newline_hashed = true;
    return Witness{
        fmt::format("In the first room, {}; with a newline after the passcode, {}.",
                    describe_doors(check.maze, check.maze.hash("")), describe_doors(changed, changed.hash(""))),
        std::move(start)};
}

// The paths into the vault of a breadth-first search that enters each other room only once.
std::vector<std::string> arrivals_without_revisits(const Maze& maze) {
    std::vector<std::string> arrivals;
    std::map<Place, std::string> paths{{Rooms::start, ""}};
    flood_levels(Rooms::start, [&](Place room, int /*moves*/, std::vector<Place>& next) {
        const Digest digest = maze.hash(paths[room]);
        for (const Door door : all_doors) {
            if (maze.state(room, digest, door) != DoorState::open) continue;
            if (const Place behind = maze.grid.behind(room, door); behind == maze.grid.vault()) {
                arrivals.push_back(paths[room] + letter(door));
            } else if (paths.emplace(behind, paths[room] + letter(door)).second) {
                next.push_back(behind);
            }
        }
    });
    return arrivals;
}

bool survives_visited_set(const AnswerCheck& check) {
    const auto arrivals = arrivals_without_revisits(check.maze);
    if (arrivals.empty()) return is_nothing(check.given);
    return check.is(solution_of(check.part, check.part == 1 ? arrivals.front() : arrivals.back()).answer);
}

Match visited_set(const AnswerCheck& check) {
    const auto& path = check.part == 1 ? check.right.shortest : check.right.longest;
    if (!path || !survives_visited_set(check)) return {};
    const std::vector<Place> rooms = replay(check.maze, *path).rooms;
    for (std::size_t move = 1; move < rooms.size(); ++move) {
        if (std::find(rooms.begin(), rooms.end(), rooms[move]) == rooms.begin() + static_cast<std::ptrdiff_t>(move))
            continue;
        const std::string prefix = path->substr(0, move);
        return path_witness(prefix, fmt::format("Move {} of the right path comes back to room {}, where now {}.", move,
                                                check.maze.grid.name(rooms[move]),
                                                describe_doors(check.maze, check.maze.hash(prefix))));
    }
    return path_witness(*path, "The right path needs a room that another path, with other doors, entered first.");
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
         {not_shortest,
          {"vault29\n", 1, {}, "RRDDDR", "RRDDUDLRUDUDLURDDURD"},
          [](const AnswerCheck&) { return true; }}},
        {"a-is-open",
         "The digit a opens a door; only b to f should.",
         "A test such as isalpha(c), c >= 'a' or digit >= 10.",
         {a_is_open, {"vault15\n", 1, {}, "DDRRRLDUDR", "DDRRRLDR"}, survives<with_a_open>, true}},
        {"through-the-vault",
         "The path goes on after it has reached the vault.",
         "A missing `continue` after an arrival is recorded, so that the vault's doors are tried too.",
         {through_the_vault, {"vault91\n", 2, {}, 6, 8}, survives<with_open_vault>, true}},
        {"newline-hashed",
         "The file's final newline is hashed as part of the passcode.",
         "A file that is read without trim() or strip(). It works when the passcode is typed into the code.",
         {newline_hashed, {"ihgpwlah\n", 1, {}, "DDRRRD", {}}, survives<with_newline>, true}},
        {"visited-set",
         "A room is entered only once, though its doors differ on every visit.",
         "A `seen` set of rooms, kept from another maze. Remove it: the state is the whole path.",
         {visited_set, {"kglvqrro\n", 1, {}, "DDUDRLRRUDRD", {}}, survives_visited_set, true}},
    }};
    return table;
}

} // namespace searchlight::vault
