#include "solvers/valves/algorithms/sentences.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solvers/text/words.hpp"

namespace searchlight::valves {
namespace {

std::string minutes(std::int64_t count) { return counted(count, "minute"); }

// "You open", "The elephant opens", "Elephant 2 opens".
std::string does(int agent, std::string_view verb) {
    if (agent == 0) return fmt::format("You {}", verb);
    return fmt::format("{} {}s", agent == 1 ? "The elephant" : agent_name(agent), verb);
}

std::string describe_measuring(const Cave& cave, const SearchState& state, const Step& step) {
    const std::string& name = cave[step.place].name;
    switch (kind_of(step)) {
        case Kind::pivot:
            return fmt::format("Look for shorter ways through {}, valve {} of {}.", name, step.place + 1, cave.size());
        case Kind::shorten: {
            const DistanceMatrix& matrix = state.matrix();
            const Place to = state.measuring.shortened;
            const auto more =
                step.value > 1 ? fmt::format("; in all, {} ways from {} get shorter", step.value, name) : "";
            return fmt::format("Through {}, {} to {} takes {} + {} = {}{}.", cave[step.other].name, name, cave[to].name,
                               matrix.at(step.place, step.other), matrix.at(step.other, to),
                               minutes(matrix.at(step.place, to)), more);
        }
        case Kind::flood:
            return fmt::format("Flood the cave from {}, source {} of {}.", name, state.measuring.round,
                               state.matrix().size());
        case Kind::reach:
            return fmt::format("{} is {} from {}.", name, minutes(step.value), cave[step.other].name);
        case Kind::keep:
            return fmt::format("Keep {}: it releases {} a minute.", name, grouped(step.value));
        default:
            if (step.value == 0) return fmt::format("Drop {}: it is dry, so only the ways through it matter.", name);
            return fmt::format("Drop {}: its rate is {}, but nobody can open it in time.", name, grouped(step.value));
    }
}

std::string describe_combination(const Cave& cave, const SearchState& state, const Step& step) {
    const auto& entries = state.sorted->entries();
    const auto index = static_cast<std::size_t>(step.extra);
    if (index == entries.size()) return "The basket has no more sets to try here.";
    const auto set = fmt::format("{{{}}}", set_text(cave, *state.network, entries[index].set));
    const auto worth = grouped(entries[index].pressure);
    switch (kind_of(step)) {
        case Kind::pick:
            return fmt::format("{} {}, worth {}, for a total of {}.",
                               does(static_cast<int>(state.picks.size()) - 1, "take"), set, worth, grouped(step.value));
        case Kind::overlap:
            return fmt::format("{}, worth {}, is ruled out: {} is already taken.", set, worth, cave[step.place].name);
        default:
            return fmt::format("The remaining sets are worth {} or less: at most {}, and the best is {}.", worth,
                               grouped(step.value), grouped(step.best));
    }
}

} // namespace

std::string describe_step(const Cave& cave, const Rules& rules, const SearchState& state, const Step& step) {
    if (step.phase < static_cast<int>(Phase::search)) return describe_measuring(cave, state, step);
    const auto move = [&] {
        if (step.place == nowhere) return fmt::format("handing over at {}", cave[step.other].name);
        return fmt::format("{} after {}", cave[step.place].name, cave[step.other].name);
    };
    switch (kind_of(step)) {
        case Kind::begin:
            return fmt::format("Start at {} with {} and {} worth opening.", cave[step.place].name,
                               minutes(rules.minutes), counted(state.network->size(), "valve"));
        case Kind::open: {
            const Valve& valve = cave[step.place];
            return fmt::format("{} {} with {} left: {} × {} = {}, for a total of {}.",
                               does(state.stack.back().agent, "open"), valve.name, minutes(step.extra),
                               grouped(step.extra), grouped(valve.rate), grouped(step.extra * valve.rate),
                               grouped(step.value));
        }
        case Kind::hand_over:
            return fmt::format("{} out from {} with {}, and {} already in hand.",
                               does(static_cast<int>(step.extra), "set"), cave[step.place].name, minutes(rules.minutes),
                               grouped(step.value));
        case Kind::cut:
            return fmt::format(
                "Cut {}: at most {}, and the best is {}. The bound lets every shut valve be a shortest walk away.",
                move(), grouped(step.value), grouped(step.best));
        case Kind::mirror:
            return fmt::format("Cut {}: at most {} with the larger share first, and the best is {}.", move(),
                               grouped(step.value), grouped(step.best));
        case Kind::back:
            return fmt::format("Nothing is left to try from {}, so go back; that took {}.", cave[step.place].name,
                               counted(step.extra, "node"));
        case Kind::record:
            return fmt::format("A new best, {}: {}.", grouped(step.value), plan_text(cave, state.best));
        case Kind::store: {
            const auto set = set_text(cave, *state.network, state.stack.back().open);
            if (step.extra == 0) return fmt::format("Put {{{}}} in the basket, worth {}.", set, grouped(step.value));
            return fmt::format("In this order {{{}}} is worth {}, up from {}.", set, grouped(step.value),
                               grouped(step.extra));
        }
        case Kind::sort:
            return fmt::format("Sort the basket's {}, best first.", counted(step.value, "set"));
        default:
            return describe_combination(cave, state, step);
    }
}

Inspection inspect_state(const Cave& cave, const Rules& rules, const SearchState& state) {
    Inspection inspection;
    const auto field = [&](std::string name, std::string value, bool spoiler = false) {
        inspection.fields.push_back({std::move(name), std::move(value), spoiler});
    };
    const auto list = [&](std::string name, std::size_t size, const auto& entry) {
        inspection.container = std::move(name);
        inspection.size = size;
        for (std::size_t i = 0; i < std::min(size, Inspection::most_entries); ++i)
            inspection.entries.push_back(entry(i));
    };

    if (state.phase == Phase::distances) {
        const DistanceSearch& measuring = state.measuring;
        const auto& cells = measuring.matrix.cells;
        field(cave.size() > most_for_floyd_warshall ? "Flood" : "Pivot",
              fmt::format("{} of {}", measuring.round, measuring.matrix.size()));
        field("Ways known", fmt::format("{} of {}", grouped(std::ssize(cells) - std::ranges::count(cells, no_way)),
                                        grouped(std::ssize(cells))));
        if (measuring.queue.empty()) return inspection;
        list("Queue", measuring.queue.size() - measuring.next, [&](std::size_t i) {
            const Place valve = measuring.queue[measuring.next + i];
            return fmt::format("{} at {}", cave[valve].name, measuring.distance[valve]);
        });
        return inspection;
    }
    if (state.phase == Phase::collapse) {
        field("Valves judged", fmt::format("{} of {}", grouped(state.judged), grouped(cave.size())));
        return inspection;
    }

    field("Best", grouped(state.best.pressure), true);
    if (!state.done) field("Trying", grouped(trying(state, rules).pressure), true);
    field("Nodes", grouped(state.nodes));
    if (state.cuts > 0) field("Cuts", grouped(state.cuts));
    const auto& sets = state.sets().entries();
    if (!sets.empty()) field("Sets in the basket", grouped(std::ssize(sets)));
    if (state.done) return inspection;

    const Network& network = *state.network;
    if (state.phase == Phase::combine) {
        list("Stack", state.picks.size(), [&](std::size_t i) {
            const Basket::Entry& entry = sets[state.picks[state.picks.size() - 1 - i]];
            return fmt::format("{}: {}", grouped(entry.pressure), set_text(cave, network, entry.set));
        });
    } else {
        list("Stack", state.stack.size(), [&](std::size_t i) {
            const StackEntry& entry = state.stack[state.stack.size() - 1 - i];
            const auto who = entry.at == network.start() ? fmt::format(" ({})", agent_name(entry.agent)) : "";
            return fmt::format("{}, {} left, {}{}", cave[network.places[entry.at]].name, entry.left,
                               grouped(entry.pressure), who);
        });
    }
    return inspection;
}

} // namespace searchlight::valves
