#include "solvers/vault/paths.hpp"

#include "solvers/vault/evidence.hpp"
#include "solvers/vault/fast/solve.hpp"

namespace searchlight::vault {

Paths::Paths(const InputPtr& input, const Task& task) : maze(Maze::of(*input, task)), part_(task.part) {
    wanted = task.part == 1 ? space::Wanted::cheapest_way : space::Wanted::greatest_cost;
    counts_moves = is_tree = true;
    words = {.state = "path",
             .place = "room",
             .move = "door",
             .goal = "vault",
             .letters = door_letters,
             .take = "hash",
             .cost = "length",
             .start_code = "empty path",
             .take_code = "hash = md5(passcode + path)",
             .moves_code = "door in open_doors(hash)",
             .skip_code = "outer wall",
             .next_code = "path + door"};
}

void Paths::moves(const Vertex& from, std::vector<space::Move>& moves) const {
    Row path = row(from);
    if (path.first_child == space::no_vertex) path = hashed(from);
    for (const Door door : all_doors) {
        if (path.doors[door] == DoorState::locked) continue;
        moves.push_back({path.doors[door] == DoorState::open ? path.first_child++ : space::no_vertex,
                         door_letters.substr(door, 1)});
    }
}

Paths::Row Paths::hashed(Vertex path) const {
    const Digest hash = digest(path);
    const std::scoped_lock lock(mutex_);
    Row& parent = rows_[path];
    if (parent.first_child != space::no_vertex) return parent; // another run was sooner
    parent.first_child = static_cast<Vertex>(rows_.size());
    const std::uint32_t in_tail = parent.length % Row::doors_in_tail;
    for (const Door door : all_doors) {
        parent.doors[door] = maze.state(parent.room, hash, door);
        if (parent.doors[door] != DoorState::open) continue;
        rows_.push_back({.length = parent.length + 1,
                         .tail = (in_tail == 0 ? 0 : parent.tail) | std::uint32_t{door} << 2 * in_tail,
                         .stem = in_tail == 0 ? path : parent.stem,
                         .room = static_cast<std::uint8_t>(maze.grid.behind(parent.room, door))});
    }
    return parent;
}

Paths::Row Paths::row(Vertex path) const {
    const std::scoped_lock lock(mutex_);
    return rows_[path];
}

std::string Paths::letters(Vertex path) const {
    const std::scoped_lock lock(mutex_);
    std::string text(rows_[path].length, ' ');
    for (const Row* part = &rows_[path]; part->length > 0; part = &rows_[part->stem]) {
        std::uint32_t tail = part->tail;
        for (std::uint32_t move = rows_[part->stem].length; move < part->length; ++move, tail >>= 2)
            text[move] = door_letters[tail & 3];
    }
    return text;
}

Digest Paths::digest(Vertex path) const { return maze.hash(letters(path)); }

std::weak_ordering Paths::break_tie(Vertex a, Vertex b) const {
    const std::string first = letters(a);
    const std::string second = letters(b);
    const auto [one, other] = std::ranges::mismatch(first, second);
    return one == first.end() || other == second.end() ? first.size() <=> second.size()
                                                       : door_of(*one) <=> door_of(*other);
}

Places Paths::places() const {
    Places places = maze.grid.places(Rooms::start, maze.grid.vault());
    places.goal_name = "Vault";
    return places;
}

std::size_t Paths::table_bytes() const {
    const std::scoped_lock lock(mutex_);
    return rows_.size() * sizeof(Row);
}

space::Way Paths::way_along(const std::string& path) const {
    space::Way way;
    way.moves = path;
    way.places = maze.grid.along(path);
    way.cost = std::ssize(path);
    return way;
}

Paths::Best Paths::best(const Limits& limits) const {
    const Traversal found = traverse(maze, goal_of(part_), limits);
    const auto& path = part_ == 1 ? found.shortest : found.longest;
    return {path.transform([&](const std::string& moves) { return way_along(moves); }), found.solution(part_).stop};
}

Solution Paths::solution(std::optional<space::Way> way) const {
    return solution_of(part_, way ? std::optional(way->moves) : std::nullopt);
}

} // namespace searchlight::vault
