// The rules of the vault: rooms, doors and what becomes of a path.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solvers/engine/puzzle.hpp"
#include "solvers/kit/grid.hpp"
#include "solvers/vault/digest.hpp"
#include "solvers/vault/path.hpp"

namespace searchlight::vault {

inline constexpr int max_side = 16;

struct Rooms : Grid {
    static constexpr Place start = 0;

    Rooms(int across = 4, int down = 4) : Grid{across, down} {}
    static Rooms of(const Task& task) { return Rooms(task.number("width"), task.number("height")); }

    [[nodiscard]] Place vault() const { return count() - 1; }
    [[nodiscard]] std::string name(Place room) const { return searchlight::name(cell(room)); }
    // The room behind a door, or `nowhere` at the outer wall.
    [[nodiscard]] Place behind(Place room, Door door) const { return neighbours(room)[door]; }
    // The door between two neighbouring rooms.
    [[nodiscard]] Door door_between(Place from, Place to) const;
    // The fewest moves to the vault, were every door open.
    [[nodiscard]] int distance_to_vault(Place room) const { return manhattan(cell(room), {width - 1, height - 1}); }
    // The start, and the room after each move, up to the outer wall if the path runs into it.
    [[nodiscard]] std::vector<Place> along(std::string_view path) const;
    // The path through rooms, as far as they lead from the start through doors.
    [[nodiscard]] std::string path_through(std::span<const Place> rooms) const;
};

// `walled` is open by the hash, but faces the outer wall.
enum class DoorState : std::uint8_t { locked, open, walled };

struct Maze {
    std::string passcode;
    Rooms grid;
    // The puzzle's own rules, which `diagnose` changes to reproduce a mistake.
    int lowest_open_digit = 0xb;
    bool vault_ends_path = true;

    static Maze of(const Input& input, const Task& task);

    [[nodiscard]] Digest hash(std::string_view path) const { return Md5().of(passcode, path); }
    [[nodiscard]] DoorState state(Place room, const Digest& digest, Door door) const;
    [[nodiscard]] bool is_dead_end(Place room, const Digest& digest) const;

    bool operator==(const Maze&) const = default;
};

// A path, replayed up to its first illegal move.
struct Walk {
    enum class End { arrived, unfinished, locked, wall, past_vault };

    End end = End::unfinished;
    std::vector<Place> rooms; // the start, then one for each legal move
    Digest digest;            // in the last of those rooms

    [[nodiscard]] std::size_t moves() const { return rooms.size() - 1; }
};

// The path holds only the letters U, D, L and R.
Walk replay(const Maze& maze, std::string_view path);

// "hash ced9 opens U, D and L"
std::string describe_doors(const Maze& maze, const Digest& digest);

} // namespace searchlight::vault
