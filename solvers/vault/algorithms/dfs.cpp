// Depth-first search: one path at a time, with a stack that remembers which doors of its rooms are left to try.
// Its first arrival is seldom the shortest, so part 1 goes on, skipping each door from which even a straight run
// to the vault would be no shorter. Doors are tried in the order U, D, L, R, so a tie stays with the first.
#include <utility>

#include "solvers/vault/algorithms/search.hpp"

namespace searchlight::vault {
namespace {

SearchInfo dfs_info(int part) {
    SearchInfo info{
        .phases = {{"Find a path", "A stack follows one path as deep as it goes, and steps back from each dead end."}},
        .kinds = step_kinds(),
        .item = "route"};
    info.phases.push_back(
        part == 1
            ? PhaseInfo{"Find the shortest", "It goes on, but skips each door from which no shorter path is possible."}
            : PhaseInfo{"Find the longest",
                        "It steps back and tries every other door, keeping the longest path that arrives."});
    info.kinds[static_cast<std::size_t>(Kind::start)].work = true; // it hashes the empty path
    const auto ask = [&](Kind kind, std::string_view reason) {
        info.kinds[static_cast<std::size_t>(kind)].choice = {"Which room does the search enter next?", reason};
    };
    ask(Kind::enter, "It goes deeper while it can, by the first open door in the order U, D, L, R.");
    ask(Kind::branch,
        part == 1
            ? "It steps back to the latest open door that may yet give a shorter path, in the order U, D, L, R."
            : "It steps back to the latest room with an open door left, and takes the next in the order U, D, L, R.");
    for (const Kind kind : {Kind::arrive, Kind::best})
        ask(kind, "The next open door, in the order U, D, L, R, leads into the vault.");
    info.code = {
        code_line("path = empty; hash it", Kind::start),
        code_line("while not back past the start:"),
        code_line("  door = next open door of path"),
        code_line("  if none: path.pop()", Kind::dead_end, Kind::done),
        code_line("  elif outer wall: continue", Kind::wall),
        code_line("  elif vault:", Kind::arrive),
        code_line(part == 1 ? "    if shorter: best = path + door" : "    if longer: best = path + door", Kind::best),
    };
    if (part == 1) info.code.push_back(code_line("  elif cannot beat best: continue", Kind::too_long));
    info.code.push_back(code_line("  else: path.push(door); hash it", Kind::enter, Kind::branch));
    info.code.push_back(code_line(part == 1 ? "return best" : "return length(best)", Kind::finish));
    return info;
}

class DepthFirst final : public VaultSearch {
public:
    DepthFirst(Maze maze, int part) : VaultSearch(std::move(maze), part, dfs_info(part)) {}

private:
    [[nodiscard]] std::optional<Door> next_open_door(SearchState::StackEntry& entry) const {
        while (entry.next_door < all_doors.size()) {
            const Door door = all_doors[entry.next_door++];
            if (maze().state(entry.room, entry.digest, door) != DoorState::locked) return door;
        }
        return std::nullopt;
    }

    Step try_door(SearchState& state, Door door, Md5& md5) const {
        const Place room = maze().grid.behind(state.room, door);
        if (room == nowhere) return note(state, Kind::wall, door);
        const bool first = state.stack.back().children++ == 0;
        if (room == maze().grid.vault()) return arrive(state, door);

        const std::size_t bound = state.path.size() + 1 + maze().grid.distance_to_vault(room);
        if (part() == 1 && state.shortest && bound >= state.shortest->size()) {
            Step step = open_child(state, Kind::too_long, door);
            step.extra = static_cast<std::int64_t>(bound);
            return step;
        }

        const Step step = open_child(state, first ? Kind::enter : Kind::branch, door);
        state.path.push(door);
        state.stack.push_back({.digest = md5.of(maze().passcode, state.path.text()), .room = room, .node = step.node});
        state.largest_frontier = std::max(state.largest_frontier, state.stack.size());
        take_top(state);
        return step;
    }

    static void take_top(SearchState& state) {
        state.room = state.stack.back().room;
        state.node = state.stack.back().node;
        state.digest = state.stack.back().digest;
    }

    static void step_back(SearchState& state) {
        state.stack.pop_back();
        if (state.stack.empty()) return;
        state.path.pop();
        take_top(state);
    }

    [[nodiscard]] Steps run(SearchState& state) const override {
        Md5 md5; // holds nothing between two hashes
        if (state.nodes == 0) {
            state.stack.push_back({.digest = state.digest});
            state.largest_frontier = 1;
            co_yield open_root(state);
        }
        while (!state.stack.empty()) {
            co_yield checkpoint;
            if (const auto door = next_open_door(state.stack.back())) {
                co_yield try_door(state, *door, md5);
            } else {
                co_yield close(state, state.stack.back().children);
                step_back(state);
            }
        }
        co_yield finish(state);
    }
};

} // namespace

std::shared_ptr<const Search> depth_first(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return std::make_shared<const DepthFirst>(Maze::of(*input, task), task.part);
}

} // namespace searchlight::vault
