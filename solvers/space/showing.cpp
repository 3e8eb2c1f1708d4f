// The sentences, the state panel and the marks of a search of a Space. Any cost may be the answer, so all are secret.
#include "solvers/kit/heap.hpp"
#include "solvers/space/search.hpp"

namespace searchlight::space {

PathMark best_mark(std::span<const Place> places, Aim aim, std::string_view label) {
    PathMark mark = PathMark::through(places, Role::found);
    mark.category = aim == Aim::least ? -1 : 0;
    mark.label = label;
    mark.secret = mark.in_tree = true;
    return mark;
}

Sentence SpaceSearch::name(Vertex state) const {
    return info_.secret_branches ? secret(space_.name(state), fmt::format("a {}", words_.state)) : space_.name(state);
}

Sentence SpaceSearch::price(Cost cost) const {
    return secret(space_.price(cost), space_.counts_moves ? "••• moves" : "cost •••");
}

// What a priority queue goes by.
Sentence SpaceSearch::score(Vertex state, Cost cost) const {
    if (!is_guided()) return price(cost);
    const Cost estimate = space_.estimate(state);
    if (!adds_cost()) return grouped(estimate) + " to go";
    return compose("{} so far + {} to go = {}", secret(cost), grouped(estimate), secret(cost + estimate));
}

// The name of a tree's state is the whole way to it, so its place says better where a move leads.
std::string SpaceSearch::where(Vertex state, Place place) const {
    return info_.secret_branches ? fmt::format("{} {}", words_.place, places_.label(place)) : space_.name(state);
}

std::string SpaceSearch::describe_result(const Progress& now) const {
    const std::string states = counted(now.states, words_.state);
    const std::string_view way = space_.way_word();
    if (!best(now))
        return fmt::format("No {} reaches the {}: the search ran out of {}s after {}.", way, words_.goal, words_.move,
                           states);
    const bool exact = adds_cost() || space_.is_tree || (algorithm_ == Algorithm::bfs && space_.counts_moves);
    const std::string found = exact ? fmt::format("{} {}", info_.best, way) : fmt::format("{} that it found", way);
    const std::string cost = space_.price(best(now)->cost);
    if (walks_back()) {
        return fmt::format("The {} has {}. With all that are as good, it passes {}.", found, cost,
                           counted(now.places_on_cheapest_ways, words_.place));
    }
    const bool spelled = space_.wanted == Wanted::cheapest_way;
    return fmt::format("The {} {} {}; the search reached {}.", found,
                       spelled ? "is " + by_its_ends(best_way(now)->moves) + ", of" : "has", cost, states);
}

Sentence SpaceSearch::describe(const Progress& now, const Step& step) const {
    if (kind_of(step) == Kind::finish) return describe_result(now);
    const std::string move = fmt::format("{} {}", words_.move, now.move.name);
    const std::string by_move = capitalised(move);
    const std::string here = where(now.hand.state, step.place);
    const Vertex next = now.move.to;
    const Sentence cost = price(step.value);
    const auto remark = [&] {
        const std::string clause = space_.remark(now.hand.state);
        return clause.empty() ? clause : fmt::format(": in {}, {}", here, clause);
    };
    const char* in = space_.counts_moves ? "in" : "at";
    const char* back = algorithm_ == Algorithm::dfs && now.stack.size() > 1 ? ", so step back" : "";
    switch (kind_of(step)) {
        case Kind::start:
            return compose("Start with {}{}.", Sentence(space_.name(now.hand.state)), remark());
        case Kind::level:
            return compose("Level {}: the queue holds {}, all that many moves from the start.", secret(step.value),
                           counted(step.extra, words_.state));
        case Kind::take:
            if (!has_heap()) return compose("Take {} from the queue{}.", name(now.hand.state), remark());
            return compose("Take {}, the least at {}{}.", name(now.hand.state), score(now.hand.state, step.value),
                           remark());
        case Kind::queue:
            return compose("{} leads to {}: queue it at {}, which makes {} waiting.", by_move, where(next, step.place),
                           score(next, step.value), grouped(static_cast<std::int64_t>(now.waiting())));
        case Kind::enter:
        case Kind::branch:
            return compose("Go on by {}{} to {}, at {}{}.", move, kind_of(step) == Kind::branch ? " instead" : "", here,
                           cost, space_.remark(next).empty() ? "" : ": " + space_.remark(next));
        case Kind::too_long:
            return compose("Skip {}: that way the {} is at least {} off, and the {} so far has {}.", move, words_.goal,
                           price(step.extra), info_.best, secret(step.best));
        case Kind::wall:
            return compose("{} of {} is open, but faces the outer wall.", by_move, here);
        case Kind::arrive:
            return compose("{} reaches the {} {} {}; the {} so far has {}.", by_move, words_.goal, in, cost, info_.best,
                           secret(step.best));
        case Kind::best:
            if (step.parent == no_node) return fmt::format("The start is the {}.", words_.goal);
            return compose("{} reaches the {} {} {}: the {} {} so far.", by_move, words_.goal, in, cost,
                           now.arrivals == 1 ? "first" : info_.best, space_.way_word());
        case Kind::seen:
            return compose("{} leads to {} at {}, but that has been seen at {}: skip it.", by_move,
                           where(next, step.place), cost, price(step.extra));
        case Kind::outdated:
            return compose("Drop {} at {}: it has since been reached at {}.", here, cost, price(step.extra));
        case Kind::back:
            return compose("Back at {}, at {}, which makes {} so far.", here, cost,
                           secret(counted(step.extra, words_.place), fmt::format("••• {}s", words_.place)));
        case Kind::dead_end:
            return compose("Dead end at {}, after {}: no {} leads anywhere new{}.", here, cost, words_.move, back);
        default:
            return compose("Done with {}, after {}: it had {}{}.", here, cost, counted(step.extra, "way on", "ways on"),
                           back);
    }
}

std::vector<Entry> SpaceSearch::first_in_heap(const Progress& now) const {
    return top_of_heap(now.heap, Ranking::most_rows,
                       [this](const Entry& a, const Entry& b) { return goes_after(a, b); });
}

Inspection SpaceSearch::show(const Progress& now) const {
    const Place place = space_.place(now.hand.state);
    Inspection inspection;
    inspection.add(capitalised(std::string(words_.state)), name(now.hand.state));
    if (space_.is_tree) inspection.add(capitalised(std::string(words_.place)), places_.label(place));
    inspection.add("So far", price(now.hand.cost));
    inspection.add(capitalised(fmt::format("{}s", words_.state)), grouped(now.states));
    inspection.add("Arrivals / dead ends", grouped(now.arrivals) + " / " + grouped(now.dead_ends));
    inspection.add(capitalised(std::string(info_.best)), best(now) ? price(best(now)->cost) : secret("none yet"));

    const auto row = [&](const Entry& entry) {
        return space_.is_tree ? compose("{}  {}", places_.label(space_.place(entry.state)), name(entry.state))
                              : compose("{}  {}", name(entry.state), price(entry.cost));
    };
    if (!now.queue.empty())
        inspection.list("Queue", now.queue.size(), [&](std::size_t i) { return row(now.queue[i]); });
    if (!now.stack.empty())
        inspection.list("Stack", now.stack.size(), [&](std::size_t i) { return row(now.stack.rbegin()[i].entry); });
    if (!now.heap.empty()) {
        const std::vector<Entry> first = first_in_heap(now);
        inspection.list("Priority queue", first.size(), [&](std::size_t i) { return row(first[i]); });
        inspection.size = now.heap.size();
    }
    return inspection;
}

Ranking SpaceSearch::ranking(const Progress& now, const Step* step) const {
    Ranking ranking{"Priority queue: " + counted(std::ssize(now.heap), words_.state), adds_cost() ? "so far" : "to go",
                    adds_cost() && is_guided() ? "to go" : ""};
    const auto add = [&](const Entry& entry, Role role, std::string_view remark) {
        const std::string stand_in = capitalised(where(entry.state, space_.place(entry.state)));
        ranking.rows.push_back({Sentence(space_.name(entry.state), stand_in), adds_cost() ? entry.cost : entry.estimate,
                                adds_cost() ? entry.estimate : 0, role, remark});
    };
    if (step != nullptr && kind_of(*step) != Kind::start && step->node != no_node)
        add(now.hand, Role::current, "taken");
    for (const Entry& entry : first_in_heap(now))
        add(entry, Role::frontier, step != nullptr && step->node == entry.node ? "new" : "");
    return ranking;
}

Marks SpaceSearch::mark(const Progress& now, const Step* step) const {
    Marks marks{.numbers = {.label = space_.is_tree ? visits_label_ : "Cost from the start",
                            .values = now.numbers,
                            .none = space_.is_tree ? 0 : -1},
                .roles = now.roles};
    marks.tiles = space_.tiles(now.finished && best(now) ? best(now)->state : now.hand.state);
    if (has_heap()) marks.ranking = ranking(now, step);
    if (now.cheapest) {
        PathMark& found =
            marks.paths.emplace_back(best_mark(places_to(now, now.cheapest->state), Aim::least, "shortest"));
        // The green of a find would be lost among the colours of the costs.
        if (!space_.is_tree) std::tie(found.label, found.category) = std::pair("Way found", 0);
    }
    if (now.dearest && space_.aim() == Aim::most)
        marks.paths.push_back(best_mark(places_to(now, now.dearest->state), Aim::most, "longest"));
    if (now.finished) return marks;

    PathMark& in_hand = marks.paths.emplace_back(PathMark::through(places_to(now, now.hand.state), Role::current));
    in_hand.secret = info_.secret_branches;
    in_hand.in_tree = space_.is_tree;
    if (step == nullptr || space_.is_tree) return marks;
    const Role role = info_.kinds[step->kind].role;
    marks.node = step->node;
    marks.places.push_back({space_.place(now.hand.state), step->other == nowhere ? role : Role::current});
    if (step->other != nowhere && step->other != step->place) marks.pairs.push_back({step->other, step->place, role});
    return marks;
}

// A place is discovered by the first way that comes to it, and a node when it opens.
bool SpaceSearch::discovers(const Step& step, const Selection& selection) const {
    return info_.kinds[step.kind].opens_node() && Search::discovers(step, selection);
}

std::string SpaceSearch::node_name(const TreeNode& node) const {
    if (!space_.is_tree) return space_.name(static_cast<Vertex>(node.extra));
    return node.parent == no_node ? "Start" : space_.label(node.other, node.place);
}

Sentence SpaceSearch::describe_node(const SearchTree& tree, Node number, std::int64_t position) const {
    const TreeNode& node = tree[number];
    const Kind kind =
        node.closed == never || node.closed > position ? Kind::done : static_cast<Kind>(node.closing_kind);
    const char* ending = kind == Kind::done       ? ""
                         : kind == Kind::dead_end ? ", a dead end"
                         : kind == Kind::too_long ? ", too long to win"
                         : kind == Kind::outdated ? ", since reached more cheaply"
                                                  : ", an arrival";
    // The `extra` of a step that cuts is its bound, so such a node is named after its parent.
    const bool is_cut = static_cast<Kind>(node.kind) == Kind::too_long;
    const Sentence title =
        is_cut ? compose("{}, then {}", name(static_cast<Vertex>(tree[node.parent].extra)), node_name(node))
               : name(static_cast<Vertex>(node.extra));
    return compose("{}\n{} to {} {}{}", title, price(node.value), words_.place, places_.label(node.place), ending);
}

} // namespace searchlight::space
