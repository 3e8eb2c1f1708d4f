// A search's steps, state and tree in words.
#include <fmt/format.h>

#include <algorithm>

#include "solvers/text/words.hpp"
#include "solvers/valves/algorithms/search.hpp"

namespace searchlight::valves {
namespace {

std::string minutes(std::int64_t count) { return counted(count, "minute"); }

Sentence describe_cut(const Cave& cave, const SearchState& state, const Step& step) {
    const std::string move = step.place == nowhere
                                 ? fmt::format("handing over at {}", cave[step.other].name)
                                 : fmt::format("{} after {}", cave[step.place].name, cave[step.other].name);
    const Sentence best = secret_if_best(step.best, step.best);
    if (kind_of(step) == Kind::mirror) {
        return compose(
            "Cut {}: it can beat {} only if a later agent outdoes an earlier one, and that plan comes up with the two "
            "swapped.",
            move, best);
    }
    const auto term = [&](std::int64_t number) { return secret_if(step.value >= step.best, number); };
    const std::int64_t so_far = state.stack.back().pressure;
    return compose("Cut {}: {} so far + {} in an optimistic finish = {}, which does not beat the best, {}.", move,
                   secret_if_best(so_far, step.best), term(step.value - so_far), term(step.value), best);
}

std::string describe_measuring(const Cave& cave, const SearchState& state, const Step& step) {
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
            if (step.value == 0)
                return fmt::format("Drop {} as a goal: it is dry, so only the ways from it and through it matter.",
                                   name);
            return fmt::format("Drop {}: its rate is {}, but nobody can open it in time.", name, grouped(step.value));
    }
}

} // namespace

std::string agent_does(int agent, std::string_view verb) {
    if (agent == 0) return fmt::format("You {}", verb);
    return fmt::format("{} {}s", agent == 1 ? "The elephant" : agent_name(agent), verb);
}

Sentence ValvesSearch::describe(const SearchState& state, const Step& step) const {
    const Cave& cave = *cave_;
    if (kind_of(step) == Kind::done) return conclusion(state);
    if (step.phase < static_cast<int>(Phase::search)) return describe_measuring(cave, state, step);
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
            return describe_cut(cave, state, step);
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
    if (state.cuts > 0) inspection.add(capitalised(std::string(info_.cut)), grouped(state.cuts));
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
    if (kind == Kind::begin) return "The root.";
    const bool dropped =
        node.closed != never && node.closed <= position && info_.kinds[node.closing_kind].role == Role::cut;
    const char* const fate = dropped ? " It was dropped from the beam." : "";
    if (hands_over(kind)) return compose("The hand-over, with {} in hand.{}", value, fate);
    return compose("{} is opened with {} left, for a total of {}.{}", node_name(node), minutes(node.extra), value,
                   fate);
}

} // namespace searchlight::valves
