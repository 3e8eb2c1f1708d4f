#include "solvers/recording/inquiry.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "solvers/text/encoding.hpp"
#include "solvers/text/text.hpp"

namespace searchlight::recording {

bool holds(const Value& value, const std::function<bool(const Value&)>& test, int depth) {
    return test(value) || (depth > 0 && std::ranges::any_of(value.items, [&](const Value* item) {
                               return holds(*item, test, depth - 1);
                           }));
}

std::string values_at(const Recording& recording, Tick tick) {
    constexpr std::size_t longest_value = 36;
    constexpr std::size_t longest_text = 64;
    std::string text;
    for (const Variable& variable : recording.mentioned(tick)) {
        const std::string value = variable.value->written(longest_value);
        const bool is_bulky = value.starts_with('<') || (!variable.value->is_text() && value.contains("..."));
        if (is_bulky || text.size() > longest_text) continue;
        text += fmt::format("{}{}={}", text.empty() ? "" : "  ", printable(recording.names[variable.name]), value);
    }
    return text;
}

std::vector<Tick> Inquiry::visit(Tick row) const {
    const CodeLine& first = recording.line(row);
    std::vector<Tick> ticks{row};
    const bool is_call = recording.entry(row) == row;
    for (Tick tick = recording.next(row); tick != no_tick; tick = recording.next(tick)) {
        const CodeLine& line = recording.line(tick);
        const bool goes_round = line.number < first.number && line.is_loop();

        if (!is_call && (&line == &first || goes_round)) break;
        // Nothing after the end of the row's loop deals with it.
        if (!is_call && line.number > first.number && line.indent() < first.indent() + (first.loops ? 1 : 0) &&
            recording.line(ticks.back()).starts_with_word("break"))
            break;
        ticks.push_back(tick);
    }
    return ticks;
}

Tick Inquiry::refusal(std::span<const Tick> visit) const {
    const CodeLine& last = recording.line(visit.back());
    // A comprehension's item stands above its loop. Python 3.11 names the test once more after it has made an item.
    const bool makes_item = visit.size() > 2 && recording.line(visit[0]).loops &&
                            recording.line(visit.end()[-2]).number < recording.line(visit[0]).number;
    if (last.is_test()) return makes_item ? no_tick : visit.back();
    if (!last.leaves() || last.passes_on) return no_tick;
    // A few lines may come between a test and the exit that it guards.
    for (const Tick tick : visit.first(visit.size() - 1) | std::views::reverse) {
        const CodeLine& line = recording.line(tick);
        if (line.indent() < last.indent()) return line.is_test() ? tick : no_tick;
        if (line.is_loop()) break;
    }
    return no_tick;
}

Tick Inquiry::last_skip(std::span<const Tick> visit) const {
    for (const Tick tick : visit | std::views::reverse) {
        const CodeLine& line = recording.line(tick);
        if (!line.is_test() || line.loops || line.number == std::ssize(line.file->lines) || round_of(tick).size() > 1)
            continue;
        const std::string_view guarded = line.file->lines[line.number];
        if (guarded.contains("+=") || guarded.contains(".add(") || guarded.contains(".append(")) return tick;
    }
    return no_tick;
}

std::vector<Tick> Inquiry::onward(std::span<const Tick> visit) const {
    const Tick last = visit.back();
    const Variable* result = recording.variable(last, Recording::returned);
    if (result == nullptr || result->changed != last || last + 1 >= recording.size()) return {};
    const Tick taker =
        recording.entry(last + 1) == last + 1 ? recording.caller(last + 1) : recording.previous(last + 1);
    return taker != no_tick && recording.entry(taker) < recording.entry(last) ? this->visit(taker)
                                                                              : std::vector<Tick>();
}

std::vector<Tick> Inquiry::loops_round(Tick tick) const {
    std::vector<Tick> loops;
    for (int calls = 0; tick != no_tick && calls < 3; tick = recording.caller(tick), ++calls) {
        std::size_t indent = recording.line(tick).indent() + 1;
        int number = recording.line(tick).number;
        for (Tick before = tick; before != recording.entry(tick); before = recording.previous(before)) {
            const CodeLine& line = recording.line(before);
            if (line.number > number || line.indent() >= indent + (line.loops && line.number < number ? 1 : 0))
                continue;
            const bool is_written_here = line.code().contains("for ") || line.starts_with_word("while");
            if (line.is_loop() && is_written_here && (line.indent() < indent || !line.code().ends_with(':')))
                loops.push_back(before);
            indent = line.indent();
            number = line.number - 1;
        }
    }
    return loops;
}

void Inquiry::accuse(Tick tick, std::string why) {
    if (tick == no_tick || suspects_.size() == most_suspects) return;
    if (std::ranges::none_of(suspects_, [&](const Suspect& known) { return recording.share_a_line(known.tick, tick); }))
        suspects_.push_back({tick, std::move(why), subject});
}

} // namespace searchlight::recording
