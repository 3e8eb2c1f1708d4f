// Starts from how a run ends: with its answer, with a crash, or not at all.
#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "solvers/recording/inquiry.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/text.hpp"

namespace searchlight::recording {

// The answer is followed back from the line that prints it, for as long as it is only copied.
void Inquiry::accuse_answer(const std::string& so_far, Tick since) {
    const auto* number = std::get_if<std::int64_t>(&failure.given);
    const auto* word = std::get_if<std::string>(&failure.given);
    const auto source_of = [&](Tick tick) {
        for (const Variable& origin : origins(tick)) {
            if (number != nullptr ? origin.value->is(*number) : word != nullptr && origin.value->is(*word))
                return origin.changed;
        }
        return no_tick;
    };
    std::vector<Tick> prints;
    for (const CodeLine& line : recording.lines) {
        if (line.code().contains("print("))
            std::ranges::copy_if(line.ticks, std::back_inserter(prints),
                                 [&](Tick tick) { return recording.next(tick) > since; });
    }
    std::ranges::sort(prints);
    if (failure.task.part == 2) std::ranges::reverse(prints);
    const auto print = std::ranges::find_if(prints, [&](Tick tick) { return source_of(tick) != no_tick; });
    if (print == prints.end()) return;
    Tick made = *print;
    std::set<Tick> passed;
    for (Tick source = source_of(made); source != no_tick && passed.insert(source).second; source = source_of(source))
        made = source;
    accuse(made, so_far + ", but its answer comes from here:");
    if (const Tick guard = recording.previous(made); guard != no_tick && recording.line(guard).is_test() &&
                                                     recording.line(guard).indent() < recording.line(made).indent())
        accuse(guard, "That follows this test:");
    accuse_origins(made, since);
}

void Inquiry::accuse_of_crash() {
    if (recording.crash == no_tick) return;
    accuse(recording.crash, fmt::format("It stops with {} here:", printable(recording.exception)));
    // The crash is recorded as one more run of its line.
    const Tick before = recording.previous(recording.crash);
    const Tick run =
        before != no_tick && &recording.line(before) == &recording.line(recording.crash) ? before : recording.crash;
    const Tick guard = recording.previous(run);
    if (guard != no_tick && recording.line(guard).is_test()) accuse(guard, "Just before, it gets past this test:");
    accuse_origins(run, recording.entry(run));
}

void Inquiry::accuse_of_no_end() {
    if (recording.size() == 0) return;
    // Of the loops that it is in at the end, the outermost that still goes round.
    std::vector<Tick> loops = loops_round(recording.size() - 1);
    std::erase_if(loops, [&](Tick tick) {
        const std::vector<Tick>& rounds = recording.line(tick).ticks;
        return rounds.size() < 3 || rounds.end()[-3] < recording.size() / 2;
    });
    if (loops.empty()) return;
    const Tick loop = loops.back();
    accuse(loop, "It is still in this loop when the recording ends:");
    const std::vector<Tick>& rounds = recording.line(loop).ticks;
    const std::vector<Tick> round = visit(rounds[rounds.size() - std::min<std::size_t>(2, rounds.size())]);
    for (const Tick tick : round) {
        if (recording.line(tick).is_test()) accuse(tick, "Each round makes this test:");
    }
}

} // namespace searchlight::recording
