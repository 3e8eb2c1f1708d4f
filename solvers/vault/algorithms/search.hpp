// What the steppable searches share: their State, their kinds of step and their sentences.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solvers/vault/algorithms/queue.hpp"
#include "solvers/vault/maze.hpp"
#include "solvers/vault/puzzle.hpp"

namespace searchlight::vault {

// A node of the tree is a path. The `value` of a step is the length of its node's path.
enum class Kind : std::uint8_t {
    start,
    level,    // bfs: the queue now holds exactly the paths of one length
    hash,     // bfs, a-star: a path leaves the queue
    queue,    // bfs, a-star
    enter,    // dfs: through a room's first open door
    branch,   // dfs: through a later one, which begins a new route
    too_long, // dfs, part 1: cannot beat the shortest so far
    wall,     // `extra` is the Door
    arrive,   // an arrival that improves on nothing
    best,     // an arrival that is the best so far for this part
    dead_end, // closes a node without children
    done,     // closes a node with children
    finish,
};

constexpr Kind kind_of(const Step& step) { return static_cast<Kind>(step.kind); }

// In the order of Kind.
std::vector<KindInfo> step_kinds();

// Any path may be most of the shortest, and any length that of the longest, so all are secret.
Sentence secret_path(std::string_view path);
Sentence secret_moves(std::int64_t length);

struct SearchState {
    struct StackEntry {
        Digest digest;
        Place room = Rooms::start;
        Node node = 0;
        std::uint8_t next_door = 0;
        std::uint8_t children = 0;
        bool operator==(const StackEntry&) const = default;
    };

    // The path in hand: the one whose doors are being tried.
    Path path;
    Place room = Rooms::start;
    Node node = 0;
    Digest digest;

    Queue queue; // bfs
    std::int64_t level = -1;
    std::vector<StackEntry> stack; // dfs: one for each room of the path in hand

    std::vector<std::int32_t> visits; // by room: the paths so far that end in it
    std::optional<Path> shortest;
    std::optional<Path> longest;
    std::int64_t nodes = 0;
    std::int64_t arrivals = 0;
    std::int64_t dead_ends = 0;
    std::size_t largest_frontier = 0;
    bool finished = false;
    OwnState own;

    [[nodiscard]] std::size_t bytes() const;
    bool operator==(const SearchState&) const = default;
};

class VaultSearch : public SearchOf<SearchState> {
public:
    [[nodiscard]] const SearchInfo& info() const final { return info_; }
    [[nodiscard]] const Maze& maze() const { return maze_; }
    [[nodiscard]] int part() const { return part_; }
    // A room is found by the first path that ends in it, and a node when it opens.
    [[nodiscard]] bool discovers(const Step& step, const Selection& selection) const final;
    [[nodiscard]] std::string node_name(const TreeNode& node) const final;
    [[nodiscard]] Sentence describe_node(const SearchTree& tree, Node number, std::int64_t position) const final;

protected:
    VaultSearch(Maze maze, int part, SearchInfo info);

    [[nodiscard]] SearchState initial() const override;
    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override;
    [[nodiscard]] Inspection show(const SearchState& state) const override;
    [[nodiscard]] Marks mark(const SearchState& state, const Step* step) const override;
    [[nodiscard]] Solution result(const SearchState& state) const final;

    // A step about the path in hand.
    [[nodiscard]] Step note(const SearchState& state, Kind kind, std::int64_t extra = 0) const;
    // Each of these opens a node and tallies it: the root, or the path in hand and one more move.
    Step open_root(SearchState& state) const;
    Step open_child(SearchState& state, Kind kind, Door door) const;
    Step arrive(SearchState& state, Door door) const;
    // Closes the node of the path in hand.
    Step close(SearchState& state, int children) const;
    Step finish(SearchState& state) const;

private:
    [[nodiscard]] const std::optional<Path>& best(const SearchState& state) const;
    [[nodiscard]] std::string describe_result(const SearchState& state) const;

    Maze maze_;
    int part_;
    SearchInfo info_;
};

} // namespace searchlight::vault
