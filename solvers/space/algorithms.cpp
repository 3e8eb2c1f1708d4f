// The searches differ in which waiting state they take next. All of them note an arrival as soon as a move reaches the
// goal, and go on until it is `settled`.
#include <algorithm>

#include "solvers/space/search.hpp"

namespace searchlight::space {
namespace {

Entry entry_of(const Step& opening) { return {static_cast<Vertex>(opening.extra), opening.node, opening.value}; }

// Whether the step opens a node of the tree.
bool makes_child(const Step& step) { return step.parent != no_node; }

} // namespace

Steps SpaceSearch::run(Progress& now) const {
    if (now.nodes == 0) co_yield begin(now);
    if (algorithm_ == Algorithm::bfs) co_yield breadth_first(now);
    if (algorithm_ == Algorithm::dfs) co_yield depth_first(now);
    if (has_heap()) co_yield best_first(now);
    if (walks_back()) co_yield walk_back(now);
    now.finished = true;
    const Step last = note(now, Kind::finish);
    co_yield Step{.kind = last.kind, .phase = last.phase, .best = last.best};
}

Steps SpaceSearch::breadth_first(Progress& now) const {
    std::vector<Move> moves; // holds nothing between two states
    while (!now.queue.empty() && !settled(now, now.queue.front())) {
        co_yield checkpoint;
        if (now.left_in_level == 0) co_yield begin_level(now);
        take_in_hand(now, now.queue.front());
        now.queue.pop_front();
        --now.left_in_level;
        co_yield expand(now, moves);
    }
}

// Dijkstra's search goes by the cost so far, greedy by the estimate, and A* by their sum.
Steps SpaceSearch::best_first(Progress& now) const {
    std::vector<Move> moves;
    while (!now.heap.empty() && !settled(now, now.heap.front())) {
        co_yield checkpoint;
        std::ranges::pop_heap(now.heap, [this](const Entry& a, const Entry& b) { return goes_after(a, b); });
        take_in_hand(now, now.heap.back());
        now.heap.pop_back();
        if (const Cost least = now.seen[now.hand.state].cost; least >= 0 && least < now.hand.cost) {
            co_yield note(now, Kind::outdated, least);
        } else {
            co_yield expand(now, moves);
        }
    }
}

Steps SpaceSearch::expand(Progress& now, std::vector<Move>& moves) const {
    co_yield note(now, Kind::take);
    moves.clear();
    space_.moves(now.hand.state, moves);
    std::int64_t children = 0;
    for (const Move& move : moves) {
        const Step step = try_move(now, move, Kind::queue);
        children += makes_child(step) ? 1 : 0;
        co_yield step;
        if (settled(now, now.hand)) co_return;
    }
    co_yield close(now, children);
}

Steps SpaceSearch::depth_first(Progress& now) const {
    std::vector<Move> moves;
    while (!now.stack.empty() && !settled(now, now.hand)) {
        co_yield checkpoint;
        const std::size_t top = now.stack.size() - 1;
        take_in_hand(now, now.stack[top].entry);
        moves.clear();
        space_.moves(now.hand.state, moves);
        if (now.stack[top].tried == moves.size()) {
            co_yield close(now, now.stack[top].children);
            now.stack.pop_back();
            continue;
        }
        const Move& move = moves[now.stack[top].tried++];
        const Step step = try_move(now, move, now.stack[top].children == 0 ? Kind::enter : Kind::branch);
        now.stack[top].children += makes_child(step) ? 1 : 0;
        co_yield step;
    }
}

// From the cheapest arrivals, back along every move that costs exactly the difference between its two states.
Steps SpaceSearch::walk_back(Progress& now) const {
    std::vector<Move> moves;
    while (!now.to_walk_back.empty()) {
        co_yield checkpoint;
        const Vertex state = now.to_walk_back.back();
        now.to_walk_back.pop_back();
        if (std::exchange(now.seen.writable(state).on_cheapest_way, true)) continue;
        now.hand = {.state = state, .cost = now.seen[state].cost};
        moves.clear();
        space_.moves_into(state, moves);
        for (const Move& move : moves) {
            const Seen::Record before = now.seen[move.to];
            if (before.cost >= 0 && before.cost + move.cost == now.hand.cost && !space_.is_goal(move.to))
                now.to_walk_back.push_back(move.to);
        }
        if (std::exchange(now.roles[space_.place(state)], Role::found) != Role::found) ++now.places_on_cheapest_ways;
        co_yield note(now, Kind::back, now.places_on_cheapest_ways);
    }
}

bool SpaceSearch::settled(const Progress& now, const Entry& from) const {
    if (!now.cheapest || space_.aim() == Aim::most) return false;
    if (adds_cost()) return walks_back() ? priority(from) > now.cheapest->cost : priority(from) >= now.cheapest->cost;
    // Depth first, only a tree is worth searching on: elsewhere the better ways lead through states that were seen.
    return algorithm_ != Algorithm::dfs || !space_.is_tree;
}

bool SpaceSearch::goes_after(const Entry& a, const Entry& b) const {
    if (priority(a) != priority(b)) return priority(a) > priority(b);
    if (const auto order = space_.break_tie(a.state, b.state); order != 0) return order > 0;
    return a.estimate != b.estimate ? a.estimate > b.estimate : a.node > b.node;
}

Step SpaceSearch::try_move(Progress& now, const Move& move, Kind kind) const {
    now.move = move;
    if (move.to == no_vertex) return note(now, Kind::wall, static_cast<std::int64_t>(words_.letters.find(move.name)));
    if (space_.is_goal(move.to)) return arrive(now, move);

    const Cost cost = now.hand.cost + move.cost;
    const Cost known = now.seen[move.to].cost;
    if (known >= 0 && (!adds_cost() || known <= cost)) return note(now, move, Kind::seen, known);
    if (algorithm_ == Algorithm::dfs && now.cheapest && space_.aim() == Aim::least) {
        if (const Cost bound = cost + space_.estimate(move.to); bound >= now.cheapest->cost) {
            Step step = open(now, move, Kind::too_long);
            step.extra = bound;
            return step;
        }
    }
    const Step step = open(now, move, kind);
    keep_waiting(now, step);
    return step;
}

Step SpaceSearch::arrive(Progress& now, const Move& move) const {
    const Entry arrival{move.to, static_cast<Node>(now.nodes), now.hand.cost + move.cost};
    const bool cheaper = !now.cheapest || arrival.cost < now.cheapest->cost;
    const bool dearer = !now.dearest || arrival.cost > now.dearest->cost;
    if (cheaper) now.cheapest = arrival;
    if (dearer) now.dearest = arrival;
    if (cheaper) now.to_walk_back.clear();
    if (walks_back() && arrival.cost == now.cheapest->cost) now.to_walk_back.push_back(move.to);
    ++now.arrivals;
    return open(now, move, (space_.aim() == Aim::least ? cheaper : dearer) ? Kind::best : Kind::arrive);
}

Step SpaceSearch::open(Progress& now, const Move& move, Kind kind) const {
    Step step = note(now, move, kind, move.to);
    step.parent = now.hand.node;
    step.node = static_cast<Node>(now.nodes++);
    now.states += now.seen[move.to].cost < 0 ? 1 : 0;
    std::int32_t& number = now.numbers[step.place];
    if (space_.is_tree) {
        number += number < INT32_MAX ? 1 : 0;
        return step;
    }
    Seen::Record& record = now.seen.writable(move.to);
    if (record.cost < 0 || step.value < record.cost) record = {step.value, now.hand.state};
    // The number at the goal would be the answer, which may have to be hidden.
    if (kind == Kind::best || kind == Kind::arrive || (number >= 0 && number <= step.value)) return step;
    number = static_cast<std::int32_t>(std::min<Cost>(step.value, INT32_MAX));
    now.roles[step.place] = Role::frontier;
    return step;
}

Step SpaceSearch::begin(Progress& now) const {
    const Move stay{now.hand.state, "", 0};
    const bool at_goal = space_.is_goal(stay.to);
    Step step = at_goal ? arrive(now, stay) : open(now, stay, Kind::start);
    step.other = nowhere;
    if (!space_.is_tree) now.seen.writable(stay.to).from = no_vertex;
    now.hand.node = step.node;
    if (!at_goal) keep_waiting(now, step);
    return step;
}

Step SpaceSearch::begin_level(Progress& now) const {
    now.left_in_level = now.queue.size();
    Step step = note(now, Kind::level, std::ssize(now.queue));
    step.place = space_.place(now.queue.front().state);
    step.node = now.queue.front().node;
    step.value = ++now.level;
    return step;
}

Step SpaceSearch::close(Progress& now, std::int64_t children) const {
    if (children == 0) ++now.dead_ends;
    return note(now, children == 0 ? Kind::dead_end : Kind::done, children);
}

void SpaceSearch::keep_waiting(Progress& now, const Step& opening) const {
    Entry entry = entry_of(opening);
    if (algorithm_ == Algorithm::bfs) {
        now.queue.push_back(entry);
    } else if (algorithm_ == Algorithm::dfs) {
        now.stack.push_back({entry});
        take_in_hand(now, entry);
    } else {
        if (is_guided()) entry.estimate = space_.estimate(entry.state);
        now.heap.push_back(entry);
        std::ranges::push_heap(now.heap, [this](const Entry& a, const Entry& b) { return goes_after(a, b); });
    }
    now.largest_frontier = std::max(now.largest_frontier, now.waiting());
}

void SpaceSearch::take_in_hand(Progress& now, const Entry& entry) const {
    now.hand = entry;
    if (!space_.is_tree) now.roles[space_.place(entry.state)] = Role::done;
}

Step SpaceSearch::note(const Progress& now, Kind kind, std::int64_t extra) const {
    // A second phase begins with the walk back if there is one, and otherwise with the first arrival.
    const bool later = (walks_back() ? now.places_on_cheapest_ways : now.arrivals) > 0 && info_.phases.size() > 1;
    return {.kind = static_cast<std::uint8_t>(kind),
            .phase = static_cast<std::uint8_t>(later),
            .place = space_.place(now.hand.state),
            .node = now.hand.node,
            .value = now.hand.cost,
            .extra = extra,
            .best = best(now) ? best(now)->cost : 0};
}

Step SpaceSearch::note(const Progress& now, const Move& move, Kind kind, std::int64_t extra) const {
    Step step = note(now, kind, extra);
    step.other = std::exchange(step.place, space_.place(move.to));
    step.value += move.cost;
    return step;
}

Progress SpaceSearch::initial() const {
    return {.hand = {.state = space_.start()},
            .numbers = std::vector<std::int32_t>(places_.count, space_.is_tree ? 0 : -1),
            .roles = std::vector(space_.is_tree ? 0 : places_.count, Role::done)};
}

std::vector<Vertex> SpaceSearch::states_to(const Progress& now, Vertex state) const {
    std::vector<Vertex> states;
    for (; state != no_vertex; state = now.seen[state].from) states.push_back(state);
    std::ranges::reverse(states);
    return states;
}

std::vector<Place> SpaceSearch::places_to(const Progress& now, Vertex state) const {
    if (space_.is_tree) return space_.way_to(state).places;
    std::vector<Place> places;
    for (const Vertex on_the_way : states_to(now, state)) places.push_back(space_.place(on_the_way));
    return places;
}

std::optional<Way> SpaceSearch::best_way(const Progress& now) const {
    if (!best(now) || (walks_back() && !now.finished)) return std::nullopt;
    if (space_.is_tree) return space_.way_to(best(now)->state);
    Way way;
    way.places = places_to(now, best(now)->state);
    way.cost = best(now)->cost;
    std::vector<Move> moves;
    const std::vector<Vertex> states = states_to(now, best(now)->state);
    for (std::size_t i = 1; i < states.size(); ++i) {
        moves.clear();
        space_.moves(states[i - 1], moves);
        std::erase_if(moves, [&](const Move& move) { return move.to != states[i]; });
        // A search that ignores costs takes the first of several moves between two states.
        const Move taken = adds_cost() ? std::ranges::min(moves, {}, &Move::cost) : moves[0];
        way.moves.append(i > 1 ? space_.separator() : "").append(taken.name);
    }
    for (Place place = 0; walks_back() && place < places_.count; ++place) {
        if (now.roles[place] == Role::found) way.equals.push_back(place);
    }
    return way;
}

Space::Best Space::best(const Limits& limits) const {
    constexpr std::int64_t steps_between_checks = 4096;
    // The search ends before this call does, so it need not own the space.
    const SpaceSearch search(SpacePtr(SpacePtr(), this), aim() == Aim::most ? Algorithm::dfs : Algorithm::dijkstra);
    const std::unique_ptr<State> state = search.start();
    Steps steps = search.resume(*state);
    Stop stop = Stop::none;
    for (std::int64_t taken = 1; stop == Stop::none && steps.resume(); ++taken) {
        if (taken % steps_between_checks != 0) continue;
        if (limits.expired()) stop = Stop::time;
        // The rest is for the input, and for a queue that holds its old and new storage while it grows.
        if (state->bytes() + table_bytes() > limits.memory / 3 * 2) stop = Stop::memory;
    }
    return {search.best_way(*state->as<Progress>()), stop};
}

} // namespace searchlight::space
