#include "solvers/vault/maze.hpp"

#include <fmt/format.h>

#include "solvers/vault/passcode.hpp"

namespace searchlight::vault {

Door Rooms::door_between(Place from, Place to) const {
    if (cell(from).y != cell(to).y) return to < from ? up : down;
    return to < from ? left : right;
}

std::vector<Place> Rooms::along(std::string_view path) const {
    std::vector<Place> rooms{start};
    for (const char move : path) {
        const Place next = behind(rooms.back(), door_of(move));
        if (next == nowhere) break;
        rooms.push_back(next);
    }
    return rooms;
}

std::string Rooms::path_through(std::span<const Place> rooms) const {
    std::string path;
    for (std::size_t i = 1; i < rooms.size() && rooms[0] == start; ++i) {
        if (manhattan(cell(rooms[i - 1]), cell(rooms[i])) != 1) break;
        path += letter(door_between(rooms[i - 1], rooms[i]));
    }
    return path;
}

Maze Maze::of(const Input& input, const Task& task) {
    return {.passcode = input.as<Passcode>().word(), .grid = Rooms::of(task)};
}

DoorState Maze::state(Place room, const Digest& digest, Door door) const {
    if (digest.digit(door) < lowest_open_digit) return DoorState::locked;
    return grid.behind(room, door) == nowhere ? DoorState::walled : DoorState::open;
}

bool Maze::is_dead_end(Place room, const Digest& digest) const {
    return std::ranges::none_of(all_doors, [&](Door door) { return state(room, digest, door) == DoorState::open; });
}

Walk replay(const Maze& maze, std::string_view path) {
    Walk walk{.rooms = {Rooms::start}};
    const auto ended = [&](Walk::End end) {
        walk.end = end;
        return std::move(walk);
    };
    Md5 hash;
    hash.append(maze.passcode);
    for (;;) {
        const Place room = walk.rooms.back();
        const bool in_vault = room == maze.grid.vault();
        walk.digest = hash.so_far();
        if (walk.moves() == path.size()) return ended(in_vault ? Walk::End::arrived : Walk::End::unfinished);
        if (in_vault && maze.vault_ends_path) return ended(Walk::End::past_vault);
        const Door door = door_of(path[walk.moves()]);
        if (maze.grid.behind(room, door) == nowhere) return ended(Walk::End::wall);
        if (maze.state(room, walk.digest, door) == DoorState::locked) return ended(Walk::End::locked);
        hash.append(path.substr(walk.moves(), 1));
        walk.rooms.push_back(maze.grid.behind(room, door));
    }
}

std::string describe_doors(const Maze& maze, const Digest& digest) {
    std::string open;
    for (const Door door : all_doors) {
        if (digest.digit(door) >= maze.lowest_open_digit) open += letter(door);
    }
    std::string list = open.empty() ? "no door" : "";
    for (std::size_t i = 0; i < open.size(); ++i) {
        if (i > 0) list += i + 1 == open.size() ? " and " : ", ";
        list += open[i];
    }
    return fmt::format("hash {} opens {}", digest.head(), list);
}

} // namespace searchlight::vault
