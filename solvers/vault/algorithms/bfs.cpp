// Breadth-first search. The queue holds whole paths, not rooms: a room has other doors on every visit, so
// nothing can be marked as visited. Paths leave the queue by length and, within a length, in the order U, D, L, R.
// The first arrival is therefore the shortest path, and the last level with an arrival holds the longest.
#include <utility>

#include "solvers/vault/algorithms/search.hpp"

namespace searchlight::vault {
namespace {

SearchInfo bfs_info(int part) {
    SearchInfo info{.kinds = step_kinds(), .item = "level"};
    if (part == 1) {
        info.phases = {
            {"Find the shortest path",
             "A queue takes all paths of one length before any longer, so the first to arrive is the shortest.",
             "find a path"}};
    } else {
        info.phases = {{"Find a path", "A queue takes all paths of one length, and each open door adds a longer one."},
                       {"Find the longest",
                        "The queue runs on until every path has arrived or died; the last to arrive is the longest."}};
    }
    info.kinds[static_cast<std::size_t>(Kind::hash)].choice = {
        "In which room does the next path from the queue end?",
        "A queue gives up the path that has waited longest: shorter paths first, and then in the order U, D, L, R."};
    info.code = {
        code_line("queue = [empty path]", Kind::start),
        code_line("while queue:", Kind::level),
        code_line("  path = queue.pop_front()"),
        code_line("  hash = md5(passcode + path)", Kind::hash),
        code_line("  for door in open_doors(hash):"),
        code_line("    if outer wall: continue", Kind::wall),
        code_line("    if vault:", Kind::arrive),
        code_line(part == 1 ? "      best = path + door; stop" : "      if longer: best = path + door", Kind::best),
        code_line("    else: queue.push(path + door)", Kind::queue),
        code_line("  drop path", Kind::dead_end, Kind::done),
        code_line(part == 1 ? "return best" : "return length(best)", Kind::finish),
    };
    return info;
}

class BreadthFirst final : public VaultSearch {
public:
    BreadthFirst(Maze maze, int part) : VaultSearch(std::move(maze), part, bfs_info(part)) {}

private:
    [[nodiscard]] bool answered(const SearchState& state) const { return part() == 1 && state.shortest; }

    void take_front(SearchState& state, Md5& md5) const {
        state.path = state.queue.path(0);
        state.room = state.queue[0].room;
        state.node = state.queue[0].node;
        state.digest = md5.of(maze().passcode, state.path.text());
        state.queue.pop();
    }

    Step enqueue(SearchState& state, Door door) const {
        const Step step = open_child(state, Kind::queue, door);
        state.queue.push(state.path.then(door), step.place, step.node);
        state.largest_frontier = std::max(state.largest_frontier, state.queue.size());
        return step;
    }

    [[nodiscard]] Step begin_level(SearchState& state) const {
        Step step = note(state, Kind::level, static_cast<std::int64_t>(state.queue.size()));
        step.place = state.queue[0].room;
        step.node = state.queue[0].node;
        step.value = ++state.level;
        return step;
    }

    [[nodiscard]] Steps run(SearchState& state) const override {
        Md5 md5; // holds nothing between two hashes
        if (state.nodes == 0) {
            state.queue.push({}, Rooms::start, 0);
            state.largest_frontier = 1;
            co_yield open_root(state);
        }
        while (!state.queue.empty() && !answered(state)) {
            co_yield checkpoint;
            if (std::cmp_greater(state.queue[0].moves, state.level)) co_yield begin_level(state);
            take_front(state, md5);
            co_yield note(state, Kind::hash);
            int children = 0;
            for (const Door door : all_doors) {
                const DoorState found = maze().state(state.room, state.digest, door);
                if (found == DoorState::locked || answered(state)) continue;
                if (found == DoorState::walled) {
                    co_yield note(state, Kind::wall, door);
                    continue;
                }
                ++children;
                if (maze().grid.behind(state.room, door) == maze().grid.vault()) {
                    co_yield arrive(state, door);
                } else {
                    co_yield enqueue(state, door);
                }
            }
            if (!answered(state)) co_yield close(state, children);
        }
        co_yield finish(state);
    }
};

} // namespace

std::shared_ptr<const Search> breadth_first(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return std::make_shared<const BreadthFirst>(Maze::of(*input, task), task.part);
}

} // namespace searchlight::vault
