// The fast solver: one breadth-first traversal answers both parts.
//
// All the paths of a level have one length, so they share MD5's padding and are hashed side by side in vectors.
// A path carries MD5's state after its whole blocks, so it costs about one block however long it is. Its letters
// are not kept: each level leaves one link for each path, and the answers are read back along those.
//
// A level takes about a microsecond, which is too little to share between threads.
#include "solvers/vault/fast/solve.hpp"
#include "solvers/vault/puzzle.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <vector>

#include "solvers/vault/evidence.hpp"
#include "solvers/vault/fast/level.hpp"

namespace searchlight::vault {
namespace {

// A set of doors is four bits, with U the lowest.
struct alignas(32) DoorList {
    std::array<Link, 4> doors;
    std::size_t count;
};

constexpr auto door_lists = [] {
    std::array<DoorList, 16> lists{};
    for (std::size_t set = 0; set < lists.size(); ++set) {
        for (const Door door : all_doors) {
            if ((set >> door & 1) != 0) lists[set].doors[lists[set].count++] = door;
        }
    }
    return lists;
}();

PackedRules packed_rules(const Maze& maze) {
    const std::uint32_t vault = packed_room(maze.grid.width - 1, maze.grid.height - 1);
    return {vault, maze.vault_ends_path ? vault : nowhere, maze.lowest_open_digit};
}

struct Arrival {
    std::size_t length;
    std::size_t column;
};

class LevelSearch {
public:
    LevelSearch(const Maze& maze, const Limits& limits) : maze_(maze), limits_(limits), rules_(packed_rules(maze)) {}

    Traversal run(Goal goal) {
        Traversal found;
        for (bool going = start(); going; going = next_level()) {
            found.paths += static_cast<std::int64_t>(level_.width);
            note_arrival();
            if (goal == Goal::shortest && first_) break;
        }
        if (first_) found.shortest = path_to(*first_);
        if (last_) found.longest = path_to(*last_);
        found.stop = stop_;
        return found;
    }

private:
    // Columns between two looks at the clock: about a millisecond.
    static constexpr std::size_t slice = 48 * 1024;
    static constexpr std::size_t level_overhead = 72; // bytes of history for each level, besides its links

    bool stopped(Stop why) {
        stop_ = why;
        return false;
    }

    // Calls work(first, last) over the columns; false if time ran out.
    template <class Function>
    bool in_slices(std::size_t width, const Function& work) {
        for (std::size_t first = 0; first < width; first += slice) {
            const std::size_t last = std::min(width, first + slice);
            unchecked_ += last - first;
            if (unchecked_ >= slice) {
                unchecked_ = 0;
                if (limits_.expired()) return stopped(Stop::time);
            }
            work(first, last);
        }
        return true;
    }

    // The first level is the empty path, whose message is the passcode.
    bool start() {
        if (!level_.reset(1)) return stopped(Stop::memory);
        std::memset(level_.row(0), 0, level_.bytes());
        constexpr std::array<std::uint32_t, 4> initial_state{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
        for (std::size_t i = 0; i < initial_state.size(); ++i) *level_.row(PathLevel::state_row + i) = initial_state[i];
        for (const char c : maze_.passcode) {
            const std::size_t at = level_.message_bytes++ % PathLevel::block_bytes;
            std::uint32_t& word = *level_.row(PathLevel::tail_row + at / 4);
            word = (at % 4 == 0 ? 0 : word) | std::uint32_t{static_cast<std::uint8_t>(c)} << (at % 4 * 8);
            if (level_.tail_bytes() == 0) functions_.hash_full_block(level_, 0, 1);
        }
        return true;
    }

    void note_arrival() {
        // A move changes the colour of the room, as on a chessboard, so every other level has no arrival.
        if ((history_.size() + maze_.grid.distance_to_vault(Rooms::start)) % 2 != 0) return;
        const std::size_t column = functions_.find_room(level_, rules_.vault);
        if (column == level_.width) return;
        last_ = {history_.size(), column};
        if (!first_) first_ = last_;
    }

    // Writes a link for each open door of the hashed columns, without a branch; returns the end of the links.
    Link* list_children(std::size_t first, std::size_t last, Link* out) const {
        const std::uint32_t* exits = level_.row(PathLevel::exits_row);
        for (std::size_t column = first; column < last; ++column) {
            const DoorList& list = door_lists[exits[column]];
            std::array<Link, 4> links = list.doors; // a copy cannot overlap `out`, so this becomes one vector
            for (Link& link : links) link += static_cast<Link>(column * 4);
            std::memcpy(out, links.data(), links.size() * sizeof(Link));
            out += list.count;
        }
        return out;
    }

    [[nodiscard]] bool fits(std::size_t links, std::size_t next_level_bytes, std::size_t new_history) const {
        // The rest of the limit is left for the program itself. A link holds a column of at most 30 bits.
        const std::size_t allowed = std::min<std::uint64_t>(limits_.memory / 8 * 7, std::uint64_t{1} << 34);
        return history_bytes_ + (links + new_history) * sizeof(Link) + level_.bytes() + next_level_bytes <= allowed;
    }

    // Moves on to the next level; false if there is none, or a limit is reached.
    bool next_level() {
        if (const std::size_t most = 4 * level_.width + PathLevel::slack; most > link_capacity_) {
            link_capacity_ = most + most / 4 + 1024;
            if (!fits(link_capacity_, next_.bytes(), 0)) return stopped(Stop::memory);
            links_.reset();
            links_ = std::make_unique_for_overwrite<Link[]>(link_capacity_);
        }
        Link* end = links_.get();
        const auto open_doors = [&](std::size_t first, std::size_t last) {
            functions_.open_doors(level_, rules_, first, last);
            end = list_children(first, last, end);
        };
        if (!in_slices(level_.width, open_doors) || end == links_.get()) return false;
        std::fill_n(end, PathLevel::slack, no_link);

        const std::size_t width = end - links_.get();
        if (!fits(link_capacity_, next_.bytes_for(width), width) || !next_.reset(width)) return stopped(Stop::memory);
        next_.message_bytes = level_.message_bytes + 1;
        const auto make_children = [&](std::size_t first, std::size_t last) {
            functions_.extend(level_, links_.get(), next_, first, last);
            if (next_.tail_bytes() == 0) functions_.hash_full_block(next_, first, last);
        };
        if (!in_slices(width, make_children)) return false;

        history_.emplace_back(links_.get(), end);
        history_bytes_ += width * sizeof(Link) + level_overhead;
        std::swap(level_, next_);
        return true;
    }

    [[nodiscard]] std::string path_to(Arrival arrival) const {
        std::string path(arrival.length, ' ');
        for (std::size_t move = arrival.length, column = arrival.column; move-- > 0;) {
            const Link link = history_[move][column];
            path[move] = door_letters[link % 4];
            column = link / 4;
        }
        return path;
    }

    const Maze& maze_;
    const Limits& limits_;
    const LevelFunctions functions_ = best_level_functions();
    const PackedRules rules_;

    PathLevel level_;
    PathLevel next_;
    std::unique_ptr<Link[]> links_;
    std::size_t link_capacity_ = 0;
    std::vector<std::vector<Link>> history_; // of each level but the first
    std::size_t history_bytes_ = 0;

    std::optional<Arrival> first_;
    std::optional<Arrival> last_;
    std::size_t unchecked_ = slice;
    Stop stop_ = Stop::none;
};

} // namespace

Solution Traversal::solution(int part) const {
    Solution solution = solution_of(part, part == 1 ? shortest : longest);
    if (part == 2 || !shortest) solution.stop = stop;
    solution.exact = solution.stop == Stop::none;
    return solution;
}

Traversal traverse(const Maze& maze, Goal goal, const Limits& limits) { return LevelSearch(maze, limits).run(goal); }

std::vector<Solution> solve(const InputPtr& input, std::span<const Task> tasks, const Limits& limits) {
    std::vector<Solution> solutions;
    solutions.reserve(tasks.size());
    // Neighbouring tasks on one grid share a traversal.
    while (!tasks.empty()) {
        const Maze maze = Maze::of(*input, tasks[0]);
        const std::span group(
            tasks.begin(), std::ranges::find_if(tasks, [&](const Task& task) { return Rooms::of(task) != maze.grid; }));
        const bool longest = std::ranges::find(group, 2, &Task::part) != group.end();
        const Traversal found = traverse(maze, longest ? Goal::both : Goal::shortest, limits);
        for (const Task& task : group) solutions.push_back(found.solution(task.part));
        tasks = tasks.subspan(group.size());
    }
    return solutions;
}

} // namespace searchlight::vault
