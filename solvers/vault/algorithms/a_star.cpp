// A*: a priority queue of paths, by their length plus the Manhattan distance that is left. That distance is never too
// long, so the first arrival is the shortest path. Ties go in the order U, D, L, R, which also makes it the first such.
#include <fmt/format.h>

#include <algorithm>

#include "solvers/kit/heap.hpp"
#include "solvers/text/words.hpp"
#include "solvers/vault/algorithms/search.hpp"
#include "solvers/vault/puzzle.hpp"

namespace searchlight::vault {
namespace {

SearchInfo a_star_info() {
    SearchInfo info{
        .phases = {{"Find the shortest path",
                    "A priority queue always takes the path with the least moves made plus moves still needed.",
                    "find a path"}},
        .kinds = step_kinds(),
        .code = {code_line("queue = [empty path]", Kind::start), code_line("while queue:"),
                 code_line("  path = least length + distance"), code_line("  hash = md5(passcode + path)", Kind::hash),
                 code_line("  for door in open_doors(hash):"), code_line("    if outer wall: continue", Kind::wall),
                 code_line("    if vault: keep it; stop", Kind::best),
                 code_line("    else: queue.push(path + door)", Kind::queue),
                 code_line("  drop path", Kind::dead_end, Kind::done), code_line("return best", Kind::finish)},
        .item = "path"};
    info.kinds[static_cast<std::size_t>(Kind::hash)].item = true;
    info.kinds[static_cast<std::size_t>(Kind::hash)].choice = {
        "In which room does the next path from the queue end?",
        "The queue gives up the path with the least moves made plus moves to go; a tie goes by U, D, L, R."};
    return info;
}

struct PriorityQueue {
    struct Entry {
        std::size_t estimate = 0; // of the whole path's length
        std::string path;
        Place room = Rooms::start;
        Node node = 0;

        bool operator==(const Entry&) const = default;
    };
    std::vector<Entry> heap;
    std::size_t moves = 0; // of all its paths

    static bool goes_after(const Entry& a, const Entry& b) {
        if (a.estimate != b.estimate) return a.estimate > b.estimate;
        return std::ranges::lexicographical_compare(b.path, a.path, {}, door_of, door_of);
    }

    void push(Entry entry) {
        moves += entry.path.size();
        heap.push_back(std::move(entry));
        std::ranges::push_heap(heap, goes_after);
    }

    Entry pop() {
        std::ranges::pop_heap(heap, goes_after);
        Entry first = std::move(heap.back());
        heap.pop_back();
        moves -= first.path.size();
        return first;
    }

    [[nodiscard]] std::vector<Entry> first_few() const { return top_of_heap(heap, Ranking::most_rows, goes_after); }
    [[nodiscard]] std::size_t bytes() const { return heap.size() * 2 * sizeof(Entry) + moves; }
    bool operator==(const PriorityQueue&) const = default;
};

class AStar final : public VaultSearch {
public:
    explicit AStar(Maze maze) : VaultSearch(std::move(maze), 1, a_star_info()) {}

private:
    [[nodiscard]] Steps run(SearchState& state) const override {
        Md5 md5; // holds nothing between two hashes
        const auto& queue = state.own.get<PriorityQueue>();
        if (state.nodes == 0) co_yield enqueue(state, "", open_root(state));
        while (!queue.heap.empty() && !state.shortest) {
            co_yield checkpoint;
            take_least(state, md5);
            co_yield note(state, Kind::hash);
            int children = 0;
            for (const Door door : all_doors) {
                const DoorState found = maze().state(state.room, state.digest, door);
                if (found == DoorState::locked || state.shortest) continue;
                if (found == DoorState::walled) {
                    co_yield note(state, Kind::wall, door);
                    continue;
                }
                ++children;
                if (maze().grid.behind(state.room, door) == maze().grid.vault()) {
                    co_yield arrive(state, door);
                } else {
                    const Step step =
                        enqueue(state, state.path.then(door).text(), open_child(state, Kind::queue, door));
                    co_yield step;
                }
            }
            if (!state.shortest) co_yield close(state, children);
        }
        co_yield finish(state);
    }

    Step enqueue(SearchState& state, std::string_view path, const Step& opened) const {
        auto& queue = state.own.get<PriorityQueue>();
        queue.push({path.size() + distance(opened.place), std::string(path), opened.place, opened.node});
        state.largest_frontier = std::max(state.largest_frontier, queue.heap.size());
        return opened;
    }

    void take_least(SearchState& state, Md5& md5) const {
        const PriorityQueue::Entry least = state.own.get<PriorityQueue>().pop();
        state.path = {};
        for (const char move : least.path) state.path.push(door_of(move));
        state.room = least.room;
        state.node = least.node;
        state.digest = md5.of(maze().passcode, least.path);
    }

    [[nodiscard]] int distance(Place room) const { return maze().grid.distance_to_vault(room); }

    [[nodiscard]] SearchState initial() const override {
        SearchState state = VaultSearch::initial();
        state.own = OwnState(PriorityQueue());
        return state;
    }

    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override {
        if (kind_of(step) != Kind::hash && kind_of(step) != Kind::queue) return VaultSearch::describe(state, step);
        const Sentence sum = compose("{} made + {} to go = {}", secret(step.value), distance(step.place),
                                     secret(step.value + distance(step.place)));
        if (kind_of(step) == Kind::hash) {
            return compose("Take {}, the least at {}: its {}.", secret_path(state.path.text()), sum,
                           describe_doors(maze(), state.digest));
        }
        return compose("Door {} leads to room {}: queue that path at {}.",
                       letter(maze().grid.door_between(step.other, step.place)), maze().grid.name(step.place), sum);
    }

    [[nodiscard]] Inspection show(const SearchState& state) const override {
        const auto& queue = state.own.get<PriorityQueue>();
        Inspection inspection = VaultSearch::show(state);
        inspection.container = "Priority queue";
        inspection.size = queue.heap.size();
        for (const auto& entry : queue.first_few())
            inspection.entries.emplace_back(
                fmt::format("{} + {}  {}", entry.path.size(), distance(entry.room), abridged(entry.path)));
        return inspection;
    }

    [[nodiscard]] Marks mark(const SearchState& state, const Step* step) const override {
        const auto& queue = state.own.get<PriorityQueue>();
        Marks marks = VaultSearch::mark(state, step);
        marks.ranking = {"Priority queue: " + counted(std::ssize(queue.heap), "path"), "made", "to go"};
        const auto add = [&](std::string_view path, Place room, Role role, std::string_view remark) {
            marks.ranking.rows.push_back({secret(abridged(path), "A path to room " + maze().grid.name(room)),
                                          std::ssize(path), distance(room), role, remark});
        };
        if (step != nullptr && kind_of(*step) != Kind::start && !state.finished)
            add(state.path.text(), state.room, Role::current, "taken");
        for (const auto& entry : queue.first_few()) {
            add(entry.path, entry.room, Role::frontier, step != nullptr && step->node == entry.node ? "new" : "");
        }
        return marks;
    }
};

} // namespace

std::shared_ptr<const Search> a_star(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return std::make_shared<const AStar>(Maze::of(*input, task));
}

} // namespace searchlight::vault
