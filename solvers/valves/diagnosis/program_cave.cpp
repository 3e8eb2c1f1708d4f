#include "solvers/valves/diagnosis/program_cave.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "solvers/text/words.hpp"

namespace searchlight::valves {

// A line that runs once for each valve, with its name and for most of them its rate, reads the input.
void accuse_wrong_rate(recording::Inquiry& inquiry, const ProgramSearch& search) {
    const Cave& cave = *search.cave;
    for (const recording::Table& table : inquiry.tables) {
        for (const recording::Column& name : table.columns) {
            const auto valve = [&](recording::Tick row) { return valve_in(name.at(row), cave, {}); };
            if (table.rows.back() > search.rows[0] || !name.varies ||
                !std::ranges::equal(table.rows, std::views::iota(Place{0}, cave.size()), {}, valve))
                continue;
            for (const recording::Column& rate : table.columns) {
                const auto is_right = [&](recording::Tick row) { return rate.number(row) == cave[valve(row)].rate; };
                const auto wrong = std::ranges::find_if_not(table.rows, is_right);
                const bool is_named_so = rate.label.contains("rate") || rate.label.contains("flow");
                if (rate.origin != table.line || !is_named_so || wrong == table.rows.end() || !rate.number(*wrong) ||
                    table.share(is_right) < 0.2)
                    continue;
                return inquiry.accuse(
                    *wrong, fmt::format("Here {} is {}, but {} has a rate of {}:", rate.label, *rate.number(*wrong),
                                        cave[valve(*wrong)].name, cave[valve(*wrong)].rate));
            }
        }
    }
}

// Distances are stored by a line outside the search that has both valves in hand.
void accuse_distance(recording::Inquiry& inquiry, const ProgramSearch& search, Place from, Place to) {
    const Cave& cave = *search.cave;
    using recording::no_tick;
    const auto has = [&](const std::vector<recording::Variable>& variables, Place valve) {
        return std::ranges::any_of(variables, [&](const recording::Variable& any) {
            return valve_in(*any.value, cave, search.numbering) == valve;
        });
    };
    recording::Tick stored = no_tick;
    recording::Tick another = no_tick;
    for (const recording::CodeLine& line : inquiry.recording.lines) {
        if (!line.passes_on || !line.code().contains("] =") || line.ticks.size() < cave.size() ||
            line.ticks[0] > search.rows.back() ||
            (line.function == search.table->line->function && line.ticks.back() > search.rows[0]))
            continue;
        for (const recording::Tick tick : line.ticks) {
            if (!has(inquiry.recording.variables(tick), from) || line.code().contains("rate")) continue;
            recording::Tick& latest = has(inquiry.recording.mentioned(tick), to) ? stored : another;
            if (latest == no_tick || tick > latest) latest = tick;
        }
    }
    const std::string words = fmt::format("From {} to {} is {}", cave[from].name, cave[to].name,
                                          counted(Ways(cave.graph()).from(from).distance(to), "tunnel"));
    if (stored != no_tick) inquiry.accuse(stored, words + ". This line stores your distances:");
    if (stored == no_tick && another == no_tick) return;
    const std::vector<recording::Tick> loops = inquiry.loops_round(stored != no_tick ? stored : another);
    if (!loops.empty())
        inquiry.accuse(loops[0],
                       stored != no_tick ? "It lies in this loop:" : words + ", but this loop never stores that:");
}

} // namespace searchlight::valves
