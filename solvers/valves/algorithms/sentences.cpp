// A search's steps, state and tree in words.
#include <fmt/format.h>

#include <algorithm>

#include "solvers/text/words.hpp"
#include "solvers/valves/algorithms/search.hpp"

namespace searchlight::valves {
namespace {

std::string minutes(std::int64_t count) { return counted(count, "minute"); }

std::string describe_measuring(const Cave& cave, Place start, const SearchState& state, const Step& step) {
    const std::string& name = cave[step.place].name;
    switch (kind_of(step)) {
        case Kind::pivot:
            return fmt::format("Look for shorter ways through {}, valve {} of {}.", name, step.place + 1, cave.size());
        case Kind::shorten: {
            const DistanceMatrix& matrix = state.matrix();
            const auto [to, before] = state.measuring.changes.back();
            const std::string& via = cave[step.other].name;
            return fmt::format(
                "{} to {} through {}: {} there + {} onward = {}, {}.{}", name, cave[to].name, via,
                matrix.at(step.place, step.other), matrix.at(step.other, to), minutes(matrix.at(step.place, to)),
                before == no_way ? "the first way known" : fmt::format("down from {}", before),
                step.value > 1 ? fmt::format(" In all, {} ways from {} improve.", step.value, name) : "");
        }
        case Kind::flood:
            return fmt::format("Flood the cave from {}, source {} of {}.", name, state.measuring.round + 1,
                               state.matrix().size());
        case Kind::reach:
            return fmt::format("{} is {} from {}.", name, minutes(step.value), cave[step.other].name);
        case Kind::keep:
            return fmt::format("Keep {}: it releases {} a minute.", name, grouped(step.value));
        default:
            if (step.value == 0 && step.place == start)
                return fmt::format("Drop {} as a goal: it is dry, and stays only as the start.", name);
            if (step.value == 0) return fmt::format("Drop {}: it is dry, so only the ways through it matter.", name);
            return fmt::format("Drop {}: its rate is {}, but nobody can open it in time.", name, grouped(step.value));
    }
}

} // namespace

std::string agent_does(int agent, std::string_view verb) {
    if (agent == 0) return fmt::format("You {}", verb);
    return fmt::format("{} {}s", agent == 1 ? "The elephant" : agent_name(agent), verb);
}

Sentence ValvesSearch::describe_cut(const SearchState& state, const Step& step) const {
    const Cave& cave = *cave_;
    const std::string move = step.place == nowhere
                                 ? fmt::format("handing over at {}", cave[step.other].name)
                                 : fmt::format("{} after {}", cave[step.place].name, cave[step.other].name);
    const auto term = [&](std::int64_t number) { return secret_if(step.value >= step.best, number); };
    const Sentence best = secret_if_best(step.best, step.best);
    if (kind_of(step) == Kind::cut) {
        const std::int64_t so_far = state.stack.back().pressure;
        return compose("Cut {}: {} so far + {} in an optimistic finish = {}, which does not beat the best, {}.", move,
                       secret_if_best(so_far, step.best), term(step.value - so_far), term(step.value), best);
    }
    const StackEntry entry = cut_move(state, step);
    const int agents = rules_.agents - entry.agent;
    if (entry.agent == 0) {
        return compose("Cut {}: if you release most, {} × at most {} = {}, which does not beat the best, {}.", move,
                       counted(agents, "agent"), term(step.value / agents), term(step.value), best);
    }
    return compose(
        "Cut {}: it can beat {} only if this agent outdoes the one before, and that plan comes up with the two "
        "swapped.",
        move, best);
}

Sentence ValvesSearch::describe(const SearchState& state, const Step& step) const {
    const Cave& cave = *cave_;
    if (kind_of(step) == Kind::done) return conclusion(state);
    if (step.phase < static_cast<int>(Phase::search)) return describe_measuring(cave, rules_.start, state, step);
    switch (kind_of(step)) {
        case Kind::begin:
            return compose("Start at {} with {} and {} worth opening.", cave[step.place].name, minutes(rules_.minutes),
                           counted(state.network->size(), "valve"));
        case Kind::open: {
            const Valve& valve = cave[step.place];
            return compose("{} {}: rate {} × {} left = {}, for a total of {}.",
                           agent_does(state.stack.back().agent, "open"), valve.name, grouped(valve.rate),
                           minutes(step.extra), secret_if_best(step.extra * valve.rate, step.best),
                           secret_if_best(step.value, step.best));
        }
        case Kind::hand_over:
            return compose("{} out from {} with {}, and {} already in hand.",
                           agent_does(static_cast<int>(step.extra), "set"), cave[step.place].name,
                           minutes(rules_.minutes), secret_if_best(step.value, step.best));
        case Kind::cut:
        case Kind::mirror:
            return describe_cut(state, step);
        case Kind::back:
            return compose("Nothing is left to try from {}, so go back; that took {}.", cave[step.place].name,
                           counted(step.extra, "node"));
        case Kind::record:
            return compose("A new best, {}: {}.", secret_if_best(step.value, step.best), plan_text(cave, state.best));
        default:
            return {}; // a step that only one algorithm has, which describes it itself
    }
}

Inspection ValvesSearch::show(const SearchState& state) const {
    const Cave& cave = *cave_;
    Inspection inspection;
    if (state.phase == Phase::distances) {
        const DistanceSearch& measuring = state.measuring;
        const auto& cells = measuring.matrix.cells;
        inspection.add(cave.size() > most_for_floyd_warshall ? "Flood" : "Pivot",
                       fmt::format("{} of {}", measuring.round + (measuring.begun ? 1 : 0), measuring.matrix.size()));
        inspection.add("Ways known",
                       fmt::format("{} of {}", grouped(std::ssize(cells) - std::ranges::count(cells, no_way)),
                                   grouped(std::ssize(cells))));
        if (!measuring.flood.under_way()) return inspection;
        inspection.list("Queue", measuring.flood.queue.size(), [&](std::size_t i) {
            return fmt::format("{} at {}", cave[measuring.flood.queue[i].place].name,
                               measuring.flood.queue[i].distance);
        });
        return inspection;
    }
    if (state.phase == Phase::collapse) {
        inspection.add("Valves judged", fmt::format("{} of {}", grouped(state.judged), grouped(cave.size())));
        return inspection;
    }

    inspection.add("Best", secret(state.best.pressure));
    if (!state.done) inspection.add("Trying", secret(trying(state, rules_).pressure));
    inspection.add("Nodes", grouped(state.nodes));
    if (state.cuts > 0) inspection.add("Cuts", grouped(state.cuts));
    if (!state.stack.empty()) {
        const Network& network = *state.network;
        inspection.list("Stack", state.stack.size(), [&](std::size_t i) {
            const StackEntry& entry = state.stack[state.stack.size() - 1 - i];
            const auto who = entry.at == network.start() ? fmt::format(" ({})", agent_name(entry.agent)) : "";
            return compose("{}, {} left, {}{}", cave[network.places[entry.at]].name, entry.left,
                           secret_if_best(entry.pressure, state.best.pressure), who);
        });
    }
    show_own(state, inspection);
    return inspection;
}

std::string ValvesSearch::node_name(const TreeNode& node) const {
    if (static_cast<Kind>(node.kind) == Kind::begin) return "Start";
    if (hands_over(static_cast<Kind>(node.kind))) return agent_name(static_cast<int>(node.extra));
    return node.place == nowhere ? "Next" : (*cave_)[node.place].name;
}

Sentence ValvesSearch::describe_node(const SearchTree& tree, Node number, std::int64_t position) const {
    const TreeNode& node = tree[number];
    const auto kind = static_cast<Kind>(node.kind);
    const Sentence value = short_secret(node.value);
    if (kind == Kind::cut || kind == Kind::mirror) {
        return compose("{} was cut: at most {}{}, best is {}.",
                       node.place == nowhere ? "Handing over to the next agent" : "Opening " + node_name(node), value,
                       kind == Kind::mirror ? " with the larger share first" : "", short_secret(node.closing_best));
    }
    if (kind == Kind::hit) return compose("This state was in the memo: it leads to a total of {}.", value);
    Sentence story = "The root.";
    if (opens_valve(kind))
        story = compose("{} is opened with {} left, for a total of {}.", node_name(node), minutes(node.extra), value);
    if (hands_over(kind)) story = compose("The hand-over, with {} in hand.", value);
    if (node.closed == never || node.closed > position)
        return story + (queues(kind) ? " It waits its turn." : " Its subtree is still being searched.");
    if (info_.kinds[node.closing_kind].role == Role::cut) return story + " It was dropped from the beam.";
    if (static_cast<Kind>(node.closing_kind) != Kind::back) return story;
    return compose("{} Its subtree was finished in {}.", story, counted(node.closing_extra, "node"));
}

} // namespace searchlight::valves
