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

std::string narrate_survey(const Cave& cave, const Progress& progress, const Step& step) {
    const std::string& name = cave[step.place].name;
    switch (kind_of(step)) {
        case Kind::pivot:
            return fmt::format("Look for shorter ways through {}, valve {} of {}.", name, step.place + 1, cave.size());
        case Kind::shorten: {
            const Matrix& matrix = progress.matrix();
            const Place to = progress.survey.shortened;
            const auto more =
                step.value > 1 ? fmt::format("; in all, {} ways from {} get shorter", step.value, name) : "";
            return fmt::format("Through {}, {} to {} takes {} + {} = {}{}.", cave[step.other].name, name, cave[to].name,
                               matrix.at(step.place, step.other), matrix.at(step.other, to),
                               minutes(matrix.at(step.place, to)), more);
        }
        case Kind::flood:
            return fmt::format("Flood the cave from {}, source {} of {}.", name, progress.survey.round,
                               progress.matrix().size());
        case Kind::reach:
            return fmt::format("{} is {} from {}.", name, minutes(step.value), cave[step.other].name);
        case Kind::keep:
            return fmt::format("Keep {}: it releases {} a minute.", name, grouped(step.value));
        default:
            if (step.value == 0) return fmt::format("Drop {}: it is dry, so only the ways through it matter.", name);
            return fmt::format("Drop {}: its rate is {}, but nobody can open it in time.", name, grouped(step.value));
    }
}

std::string narrate_combination(const Cave& cave, const Progress& progress, const Step& step) {
    const auto& entries = progress.sorted->entries();
    const auto index = static_cast<std::size_t>(step.extra);
    if (index == entries.size()) return "The basket has no more sets to try here.";
    const auto set = fmt::format("{{{}}}", set_text(cave, *progress.network, entries[index].set));
    const auto worth = grouped(entries[index].pressure);
    switch (kind_of(step)) {
        case Kind::pick:
            return fmt::format("{} {}, worth {}, for a total of {}.",
                               does(static_cast<int>(progress.picks.size()) - 1, "take"), set, worth,
                               grouped(step.value));
        case Kind::overlap:
            return fmt::format("{}, worth {}, is ruled out: {} is already taken.", set, worth, cave[step.place].name);
        default:
            return fmt::format("The remaining sets are worth {} or less: at most {}, and the best is {}.", worth,
                               grouped(step.value), grouped(step.best));
    }
}

} // namespace

std::string narrate(const Cave& cave, const Rules& rules, const Progress& progress, const Step& step) {
    if (step.phase < static_cast<int>(Phase::search)) return narrate_survey(cave, progress, step);
    const auto move = [&] {
        if (step.place == nowhere) return fmt::format("handing over at {}", cave[step.other].name);
        return fmt::format("{} after {}", cave[step.place].name, cave[step.other].name);
    };
    switch (kind_of(step)) {
        case Kind::begin:
            return fmt::format("Start at {} with {} and {} worth opening.", cave[step.place].name,
                               minutes(rules.minutes), counted(progress.network->size(), "valve"));
        case Kind::open: {
            const Valve& valve = cave[step.place];
            return fmt::format("{} {} with {} left: {} × {} = {}, for a total of {}.",
                               does(progress.stack.back().agent, "open"), valve.name, minutes(step.extra),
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
            return fmt::format("A new best, {}: {}.", grouped(step.value), plan_text(cave, progress.best));
        case Kind::store: {
            const auto set = set_text(cave, *progress.network, progress.stack.back().open);
            if (step.extra == 0) return fmt::format("Put {{{}}} in the basket, worth {}.", set, grouped(step.value));
            return fmt::format("In this order {{{}}} is worth {}, up from {}.", set, grouped(step.value),
                               grouped(step.extra));
        }
        case Kind::sort:
            return fmt::format("Sort the basket's {}, best first.", counted(step.value, "set"));
        default:
            return narrate_combination(cave, progress, step);
    }
}

Inspection inspect_progress(const Cave& cave, const Rules& rules, const Progress& progress) {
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

    if (progress.phase == Phase::distances) {
        const Survey& survey = progress.survey;
        const auto& cells = survey.matrix.cells;
        field(cave.size() > most_for_floyd_warshall ? "Flood" : "Pivot",
              fmt::format("{} of {}", survey.round, survey.matrix.size()));
        field("Ways known", fmt::format("{} of {}", grouped(std::ssize(cells) - std::ranges::count(cells, no_way)),
                                        grouped(std::ssize(cells))));
        if (survey.queue.empty()) return inspection;
        list("Queue", survey.queue.size() - survey.next, [&](std::size_t i) {
            const Place valve = survey.queue[survey.next + i];
            return fmt::format("{} at {}", cave[valve].name, survey.distance[valve]);
        });
        return inspection;
    }
    if (progress.phase == Phase::collapse) {
        field("Valves judged", fmt::format("{} of {}", grouped(progress.judged), grouped(cave.size())));
        return inspection;
    }

    field("Best", grouped(progress.best.pressure), true);
    if (!progress.done) field("Trying", grouped(trying(progress, rules).pressure), true);
    field("Nodes", grouped(progress.nodes));
    if (progress.cuts > 0) field("Cuts", grouped(progress.cuts));
    const auto& sets = progress.sets().entries();
    if (!sets.empty()) field("Sets in the basket", grouped(std::ssize(sets)));
    if (progress.done) return inspection;

    const Network& network = *progress.network;
    if (progress.phase == Phase::combine) {
        list("Stack", progress.picks.size(), [&](std::size_t i) {
            const Basket::Entry& entry = sets[progress.picks[progress.picks.size() - 1 - i]];
            return fmt::format("{}: {}", grouped(entry.pressure), set_text(cave, network, entry.set));
        });
    } else {
        list("Stack", progress.stack.size(), [&](std::size_t i) {
            const Frame& frame = progress.stack[progress.stack.size() - 1 - i];
            const auto who = frame.at == network.start() ? fmt::format(" ({})", agent_name(frame.agent)) : "";
            return fmt::format("{}, {} left, {}{}", cave[network.places[frame.at]].name, frame.left,
                               grouped(frame.pressure), who);
        });
    }
    return inspection;
}

} // namespace searchlight::valves
