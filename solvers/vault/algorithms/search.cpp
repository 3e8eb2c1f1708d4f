#include "solvers/vault/algorithms/search.hpp"

#include <fmt/format.h>

#include "solvers/text/words.hpp"
#include "solvers/vault/evidence.hpp"

namespace searchlight::vault {
namespace {

std::int64_t length(const Path& path) { return static_cast<std::int64_t>(path.size()); }

std::string moves_or_none(const std::optional<Path>& path) {
    return path ? counted(length(*path), "move") : "none yet";
}

} // namespace

Sentence secret_path(std::string_view path) { return secret(abridged(path), "a path"); }

Sentence secret_moves(std::int64_t length) { return secret(counted(length, "move"), "••• moves"); }

std::vector<KindInfo> step_kinds() {
    using enum TreeAction;
    return {
        {.name = "start", .role = Role::frontier, .tree = open, .value = "length"},
        {.name = "level", .role = Role::frontier, .item = true, .value = "length", .extra = "paths"},
        {.name = "hash", .role = Role::current, .work = true, .value = "length"},
        {.name = "queue", .role = Role::frontier, .tree = open, .value = "length"},
        {.name = "enter", .role = Role::current, .work = true, .tree = open, .value = "length"},
        {.name = "branch", .role = Role::current, .item = true, .work = true, .tree = open, .value = "length"},
        {.name = "too-long", .role = Role::cut, .key = true, .tree = leaf, .value = "length", .extra = "bound"},
        {.name = "wall", .role = Role::cut, .value = "length", .extra = "door"},
        {.name = "arrive", .role = Role::found, .find = true, .tree = leaf, .value = "length"},
        {.name = "best", .role = Role::found, .find = true, .tree = leaf, .value = "length"},
        {.name = "dead-end", .role = Role::cut, .key = true, .tree = close, .value = "length"},
        {.name = "done", .role = Role::done, .tree = close, .value = "length", .extra = "children"},
        {.name = "finish", .role = Role::done},
    };
}

std::size_t SearchState::bytes() const {
    return sizeof(*this) + own.bytes() + path.bytes() + queue.bytes() + stack.size() * sizeof(StackEntry) +
           visits.size() * sizeof(visits[0]) + (shortest ? shortest->bytes() : 0) + (longest ? longest->bytes() : 0);
}

VaultSearch::VaultSearch(Maze maze, int part, SearchInfo info)
    : maze_(std::move(maze)), part_(part), info_(std::move(info)) {
    info_.best = part == 1 ? "shortest" : "longest";
    info_.aim = part == 1 ? Aim::least : Aim::most;
    info_.node = "path";
    info_.depth = "moves";
    info_.secret_branches = true;
}

bool VaultSearch::discovers(const Step& step, const Selection& selection) const {
    return info_.kinds[step.kind].opens_node() && Search::discovers(step, selection);
}

SearchState VaultSearch::initial() const {
    return {.digest = maze_.hash(""), .visits = std::vector<std::int32_t>(maze_.grid.count())};
}

const std::optional<Path>& VaultSearch::best(const SearchState& state) const {
    return part_ == 1 ? state.shortest : state.longest;
}

Step VaultSearch::note(const SearchState& state, Kind kind, std::int64_t extra) const {
    const bool second_phase = state.arrivals > 0 && info_.phases.size() > 1;
    return {.kind = static_cast<std::uint8_t>(kind),
            .phase = static_cast<std::uint8_t>(second_phase),
            .place = state.room,
            .node = state.node,
            .value = length(state.path),
            .extra = extra,
            .best = best(state) ? length(*best(state)) : 0};
}

Step VaultSearch::open_root(SearchState& state) const {
    state.nodes = 1;
    state.visits[Rooms::start] = 1;
    return note(state, Kind::start);
}

Step VaultSearch::open_child(SearchState& state, Kind kind, Door door) const {
    Step step = note(state, kind);
    step.other = state.room;
    step.place = maze_.grid.behind(state.room, door);
    step.parent = state.node;
    step.node = static_cast<Node>(state.nodes++);
    ++step.value;
    if (state.visits[step.place] < INT32_MAX) ++state.visits[step.place];
    return step;
}

Step VaultSearch::arrive(SearchState& state, Door door) const {
    const std::size_t moves = state.path.size() + 1;
    const bool shorter = !state.shortest || moves < state.shortest->size();
    const bool longer = !state.longest || moves > state.longest->size();
    if (shorter) state.shortest = state.path.then(door);
    if (longer) state.longest = state.path.then(door);
    ++state.arrivals;
    return open_child(state, (part_ == 1 ? shorter : longer) ? Kind::best : Kind::arrive, door);
}

Step VaultSearch::close(SearchState& state, int children) const {
    if (children == 0) ++state.dead_ends;
    return note(state, children == 0 ? Kind::dead_end : Kind::done, children);
}

Step VaultSearch::finish(SearchState& state) const {
    state.finished = true;
    Step step = note(state, Kind::finish);
    step.place = nowhere;
    step.node = no_node;
    step.value = 0;
    return step;
}

std::string VaultSearch::describe_result(const SearchState& state) const {
    const std::string paths = counted(state.nodes, "path");
    if (!best(state)) return fmt::format("No path reaches the vault: the search ran out of doors after {}.", paths);
    if (part_ == 1) {
        return fmt::format("The shortest path is {}, of {}; the search tried {}.", abridged(state.shortest->text()),
                           counted(length(*state.shortest), "move"), paths);
    }
    return fmt::format("The longest path has {}; {} of the {} reached the vault.",
                       counted(length(*state.longest), "move"), grouped(state.arrivals), paths);
}

Sentence VaultSearch::describe(const SearchState& state, const Step& step) const {
    if (kind_of(step) == Kind::finish) return describe_result(state);
    const Rooms& grid = maze_.grid;
    const std::string room = grid.name(step.place);
    const Sentence moves = secret_moves(step.value);
    const char door = step.other == nowhere ? ' ' : letter(grid.door_between(step.other, step.place));
    const bool backtracks = !state.stack.empty() && step.value > 0;
    switch (kind_of(step)) {
        case Kind::start:
            return compose("Start in room {} with the empty path, whose {}.", room,
                           describe_doors(maze_, state.digest));
        case Kind::level:
            return compose("Level {}: the queue holds {} of {}.", secret(step.value), counted(step.extra, "path"),
                           moves);
        case Kind::hash:
            return compose("Take {} from the queue: in room {}, {}.", secret_path(state.path.text()), room,
                           describe_doors(maze_, state.digest));
        case Kind::queue:
            return compose("Door {} leads to room {}: queue that path of {}, which makes {} waiting.", door, room,
                           moves, grouped(static_cast<std::int64_t>(state.queue.size())));
        case Kind::enter:
        case Kind::branch:
            return compose("Go {} {} room {} as move {}: {}.", door,
                           kind_of(step) == Kind::branch ? "instead, to" : "to", room, secret(step.value),
                           describe_doors(maze_, state.digest));
        case Kind::too_long:
            return compose("Skip door {}: by room {} the vault takes at least {}, and the shortest so far has {}.",
                           door, room, secret_moves(step.extra), secret(step.best));
        case Kind::wall:
            return compose("Door {} of room {} is open, but faces the outer wall.",
                           letter(static_cast<Door>(step.extra)), room);
        case Kind::arrive:
            return compose("Door {} reaches the vault in {}; the {} so far has {}.", door, moves,
                           part_ == 1 ? "shortest" : "longest", secret(step.best));
        case Kind::best:
            return compose("Door {} reaches the vault in {}: the {} path so far.", door, moves,
                           state.arrivals == 1 ? "first"
                           : part_ == 1        ? "shortest"
                                               : "longest");
        case Kind::dead_end:
            return compose("Dead end in room {} after {}: no open door leads to a room{}.", room, moves,
                           backtracks ? ", so step back" : "");
        default:
            return compose("Room {} is done after {}, with {} tried{}.", room, moves, counted(step.extra, "exit"),
                           backtracks ? ", so step back" : "");
    }
}

Inspection VaultSearch::show(const SearchState& state) const {
    const Rooms& grid = maze_.grid;
    Inspection inspection{
        .fields = {{"Path", secret(abridged(state.path.text()))},
                   {"Room", compose("{} after {}", grid.name(state.room), secret_moves(length(state.path)))},
                   {"Paths", grouped(state.nodes)},
                   {"Arrivals / dead ends", grouped(state.arrivals) + " / " + grouped(state.dead_ends)},
                   {part_ == 1 ? "Shortest" : "Longest", secret(moves_or_none(best(state)))}}};
    if (!state.queue.empty()) {
        inspection.list("Queue", state.queue.size(), [&](std::size_t i) {
            return fmt::format("{}  {}", grid.name(state.queue[i].room), abridged(state.queue.path(i).text()));
        });
    }
    if (state.stack.empty()) return inspection;
    inspection.list("Stack", state.stack.size(), [&](std::size_t i) {
        const auto& entry = state.stack[state.stack.size() - 1 - i];
        std::string untried;
        for (const Door door : all_doors) {
            const bool open = maze_.state(entry.room, entry.digest, door) == DoorState::open;
            if (open && door >= entry.next_door) untried += letter(door);
        }
        return fmt::format("{}  {}  {}", grid.name(entry.room), entry.digest.head(),
                           untried.empty() ? "no door left" : untried + " to try");
    });
    return inspection;
}

Marks VaultSearch::mark(const SearchState& state, const Step* /*step*/) const {
    Marks marks{.numbers = {.label = "Visits per room", .values = state.visits, .none = 0}};
    if (state.shortest) marks.paths.push_back(best_path_mark(maze_.grid, 1, state.shortest->text()));
    if (state.longest && part_ == 2) marks.paths.push_back(best_path_mark(maze_.grid, 2, state.longest->text()));
    if (state.finished) return marks;
    marks.paths.emplace_back(path_mark(maze_.grid, state.path.text())).secret = true;
    return marks;
}

std::string VaultSearch::node_name(const TreeNode& node) const {
    return node.parent == no_node ? "Start" : std::string(1, letter(maze_.grid.door_between(node.other, node.place)));
}

Sentence VaultSearch::describe_node(const SearchTree& tree, Node number, std::int64_t position) const {
    const Kind kind = tree[number].closed == never || tree[number].closed > position
                          ? Kind::done
                          : static_cast<Kind>(tree[number].closing_kind);
    const char* ending = kind == Kind::done       ? ""
                         : kind == Kind::dead_end ? ", a dead end"
                         : kind == Kind::too_long ? ", too long to win"
                                                  : ", an arrival";
    return compose("{}\n{} to room {}{}", secret(abridged(maze_.grid.path_through(tree.places_to(number))), "A path"),
                   secret_moves(tree[number].depth), maze_.grid.name(tree[number].place), ending);
}

Solution VaultSearch::result(const SearchState& state) const {
    return best(state) ? solution_of(part_, best(state)->text()) : Solution{};
}

} // namespace searchlight::vault
