#include "solvers/recording/inquiry.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>

#include <fmt/format.h>

#include "solvers/text/encoding.hpp"
#include "solvers/text/text.hpp"

namespace searchlight::recording {
namespace {

bool starts_with_word(const CodeLine& line, std::string_view word) {
    const std::string_view code = line.code();
    return code.starts_with(word) && (code.size() == word.size() || !is_letter_or_digit(code[word.size()]));
}

bool leaves(const CodeLine& line) {
    return starts_with_word(line, "continue") || starts_with_word(line, "break") || starts_with_word(line, "return");
}

bool is_loop(const CodeLine& line) { return line.loops || starts_with_word(line, "while"); }

bool is_test(const CodeLine& line) { return line.branches && !starts_with_word(line, "while"); }

// A line that only takes or copies values cannot have made them wrong.
bool computes(const CodeLine& line) {
    const std::string_view code = line.code().substr(0, line.code().find(" #"));
    const std::size_t sign = code.find(line.loops ? " in " : "=");
    return code.find_first_of("+-*/<>|&^%,0123456789", sign == std::string_view::npos || sign == 0 ? 0 : sign - 1) !=
           std::string_view::npos;
}

std::string comes_from(const Recording& recording, const Variable& origin) {
    if (origin.name == Recording::returned) return "What this returns goes into it:";
    return fmt::format("{} comes from here:", printable(recording.names[origin.name]));
}

} // namespace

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
        const bool goes_round = line.number < first.number && is_loop(line);

        if (!is_call && (&line == &first || goes_round)) break;
        // Nothing after the end of the row's loop deals with it.
        if (!is_call && line.number > first.number && line.indent() < first.indent() + (first.loops ? 1 : 0) &&
            starts_with_word(recording.line(ticks.back()), "break"))
            break;
        ticks.push_back(tick);
    }
    return ticks;
}

Tick Inquiry::refusal(std::span<const Tick> visit) const {
    const CodeLine& last = recording.line(visit.back());
    if (is_test(last)) return visit.back();
    if (!leaves(last) || last.passes_on) return no_tick;
    // A few lines may come between a test and the exit that it guards.
    for (const Tick tick : visit.first(visit.size() - 1) | std::views::reverse) {
        const CodeLine& line = recording.line(tick);
        if (line.indent() < last.indent()) return is_test(line) ? tick : no_tick;
        if (is_loop(line)) break;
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
            const bool is_written_here = line.code().contains("for ") || starts_with_word(line, "while");
            if (is_loop(line) && is_written_here && (line.indent() < indent || !line.code().ends_with(':')))
                loops.push_back(before);
            indent = line.indent();
            number = line.number - 1;
        }
    }
    return loops;
}

void Inquiry::accuse(Tick tick, std::string why) {
    if (tick == no_tick || suspects_.size() == most_suspects) return;
    const auto place_of = [&](Tick any) { return std::pair(recording.line(any).file, recording.line(any).number); };
    if (std::ranges::none_of(suspects_, [&](const Suspect& known) { return place_of(known.tick) == place_of(tick); }))
        suspects_.push_back({tick, std::move(why), subject});
}

std::vector<Variable> Inquiry::origins(Tick tick) const {
    constexpr Tick farthest = 10'000;
    std::vector<Variable> found;
    if (recording.entry(tick) == tick) return found;
    const Tick end = std::min({recording.next(tick), recording.size(), tick + farthest});
    for (Tick inner = tick + 1; inner < end; ++inner) {
        if (recording.entry(inner) != inner || recording.caller(inner) != tick) continue;
        const Variable* result = recording.variable(recording.last(inner), Recording::returned);
        if (result != nullptr && recording.line(inner).function != recording.line(tick).function)
            found.push_back(*result);
    }
    for (const Name name : recording.line(tick).reads) {
        // A name that a call only reads belongs to one of its callers, and a parameter comes from one.
        for (Tick at = recording.previous(tick); at != no_tick; at = recording.caller(at)) {
            const Variable* variable = recording.variable(at, name);
            if (variable == nullptr || variable->assigned == no_tick) continue;
            const Value& value = *variable->value;
            const bool is_filled = recording.line(variable->changed).passes_on && !value.is_number() &&
                                   !value.is_text() && value.text != "tuple";
            Variable origin = *variable;
            if (!is_filled) origin.changed = origin.assigned;
            if (recording.entry(origin.changed) == origin.changed) origin.changed = recording.caller(origin.changed);
            if (origin.changed != no_tick) found.push_back(origin);
            break;
        }
    }
    return found;
}

void Inquiry::accuse_origins(Tick tick, Tick since) {
    constexpr int deepest = 4;
    constexpr int faintest = 5; // the rank from which a line is too far from the fault to be named
    std::multimap<int, Variable> by_rank;
    std::set<Tick> known{tick};
    std::vector<Tick> level{tick};
    for (int depth = 0; depth < deepest; ++depth) {
        for (const Tick user : std::exchange(level, {})) {
            for (const Variable& origin : origins(user)) {
                const CodeLine& line = recording.line(origin.changed);
                const bool is_state = origin.changed <= since &&
                                      recording.entry(origin.changed) == recording.entry(since) &&
                                      origin.changed + 2 > since;
                if (!known.insert(origin.changed).second || cleared.contains(&line) || (is_state && !line.loops))
                    continue;
                level.push_back(origin.changed);
                // Handing a whole collection to a function does not change it.
                const bool is_handed = origin.assigned > origin.changed && !origin.value->is_number();
                by_rank.emplace(depth + (origin.changed >= since ? 0 : 2) + (computes(line) && !is_handed ? 0 : 3),
                                origin);
            }
        }
    }
    for (const auto& [rank, origin] : by_rank) {
        if (rank >= faintest) break;
        accuse(origin.changed, comes_from(recording, origin));
    }
}

// The visit, with the ticks of the functions that it calls, unless they call it again.
std::vector<Tick> Inquiry::with_helpers(std::span<const Tick> visit) const {
    constexpr std::size_t most_ticks = 20'000;
    const Tick entry = recording.entry(visit[0]);
    const int function = recording.line(entry).function;
    std::vector<Tick> ticks;
    const Tick end = recording.next(visit.back()) != no_tick ? recording.next(visit.back()) : recording.size();
    for (Tick tick = visit[0]; tick < end && ticks.size() < most_ticks; ++tick) {
        Tick outer = tick;
        while (outer != no_tick && recording.line(outer).function != function) outer = recording.caller(outer);
        if (outer != no_tick && recording.entry(outer) == entry) {
            ticks.push_back(tick);
        } else if (outer != no_tick && recording.entry(outer) > entry) {
            tick = std::max(tick, recording.last(outer));
        } else if (tick > visit.back()) {
            break;
        }
    }
    return ticks;
}

// A later round of the row's loop may end it with `break` or `return`, while states still wait.
void Inquiry::accuse_early_end(Tick row) {
    if (recording.entry(row) == row) return;
    const std::vector<Tick>& rounds = recording.line(row).ticks;
    for (auto round = std::ranges::lower_bound(rounds, row); round != rounds.end() && *round <= recording.last(row);
         ++round) {
        const std::vector<Tick> ticks = visit(*round);
        const CodeLine& end = recording.line(ticks.back());
        const Tick test = leaves(end) && !starts_with_word(end, "continue") ? refusal(ticks) : no_tick;
        if (test == no_tick) continue;
        accuse(starts_with_word(end, "break") && recording.previous(ticks.back()) != test ? ticks.back() : test,
               "The loop is left here, before it has taken up that state:");
        return;
    }
}

// A round of a loop, or else the first test of what the tick has assigned, with the lines that it guards.
std::vector<Tick> Inquiry::round_of(Tick first) const {
    std::vector<Tick> ticks = visit(first);
    if (recording.line(first).loops) return ticks;
    const auto test = std::ranges::find_if(ticks, [&](Tick tick) { return is_test(recording.line(tick)); });
    if (test == ticks.end()) return ticks;
    const std::size_t indent = recording.line(*test).indent();
    const auto end =
        std::find_if(test + 1, ticks.end(), [&](Tick tick) { return recording.line(tick).indent() <= indent; });
    const bool guards_exit = *test != first && end == test + 1 &&
                             recording.line(*test).number < std::ssize(recording.line(*test).file->lines) &&
                             trim(recording.line(*test).file->lines[recording.line(*test).number]) == "continue";
    if (!guards_exit) ticks.erase(end, ticks.end());
    return ticks;
}

// A round of the visit's own loop is where the move gets furthest. Without one, a helper or a test has left it out.
std::vector<Tick> Inquiry::round_for(const LostMove& lost, std::span<const Tick> visit) const {
    std::vector<Tick> begun = with_helpers(visit);
    std::erase_if(begun, [&](Tick tick) { return tick == visit[0] || !lost.is_begun_by(tick); });
    const auto is_own_loop = [&](Tick tick) {
        return recording.line(tick).loops && recording.entry(tick) == recording.entry(visit[0]);
    };
    const auto is_refused = [&](Tick tick) { return refusal(round_of(tick)) != no_tick; };
    const auto own = std::ranges::find_if(begun | std::views::reverse, is_own_loop);
    if (own == begun.rend()) {
        const auto refused = std::ranges::find_if(begun, is_refused);
        return begun.empty() ? begun : round_of(refused != begun.end() ? *refused : begun.back());
    }
    // In a chain of `elif`, the test that names the move is the one that matters.
    std::vector<Tick> round = round_of(*own);
    for (const Tick tick : begun) {
        if (tick != *own && std::ranges::count(round, tick) > 0 && is_test(recording.line(tick)) &&
            round_of(tick).size() == 1)
            return {tick};
    }
    return round;
}

Inquiry::Fate Inquiry::fate_of(const LostMove& lost) const {
    constexpr std::size_t most_rows = 20;
    // A state may rightly be dropped when it comes again, so the visit that goes furthest is the one to look at.
    Fate fate;
    for (const Tick row : lost.rows | std::views::take(most_rows)) {
        if (std::vector<Tick> ticks = visit(row); ticks.size() > fate.visit.size()) fate.visit = std::move(ticks);
    }
    const auto passes_on = [&](Tick tick) { return recording.line(tick).passes_on; };
    fate.round = round_for(lost, fate.visit);
    const Tick last = fate.visit.back();
    const bool ends_in_round =
        !fate.round.empty() && (fate.round.back() == last || fate.round.back() == recording.previous(last));
    const auto passed = std::ranges::find_if(fate.round | std::views::reverse, passes_on);
    const bool goes_on = passed != fate.round.rend();
    // A test that is the last line of a whole visit may be about another move.
    const bool is_dropped = !ends_in_round && (leaves(recording.line(last)) || fate.round.empty());
    if (const Tick test = refusal(fate.visit); test != no_tick && is_dropped) {
        fate.kind = Fate::Kind::state_dropped;
        fate.tick = test;
    } else if (!fate.round.empty()) {
        const Tick refused = refusal(fate.round);
        // A line such as `cost[next] = 7` keeps a note, and does not yet make the move.
        const bool is_refused =
            refused != no_tick && (!goes_on || (*passed < refused && !recording.line(*passed).code().contains('(')));
        fate.kind = is_refused ? Fate::Kind::refused : Fate::Kind::made;
        fate.tick = is_refused ? refused : goes_on ? *passed : fate.round.back();
    } else {
        fate.tick = loop_of_moves(fate.visit);
    }
    return fate;
}

// The loop of a visit that makes its moves, or else any loop in it.
Tick Inquiry::loop_of_moves(std::span<const Tick> visit) const {
    const std::vector<Tick> ticks = with_helpers(visit);
    const auto loops = [&](Tick tick) { return tick != visit[0] && recording.line(tick).loops; };
    const auto makes_moves = [&](Tick tick) {
        return loops(tick) &&
               std::ranges::any_of(this->visit(tick), [&](Tick inner) { return recording.line(inner).passes_on; });
    };
    auto loop = std::ranges::find_if(ticks, makes_moves);
    if (loop == ticks.end()) loop = std::ranges::find_if(ticks, loops);
    return loop != ticks.end() ? *loop : no_tick;
}

void Inquiry::accuse_of_losing(const LostMove& lost, const std::function<void(const Fate&)>& meanwhile) {
    using enum Fate::Kind;
    const Fate fate = fate_of(lost);
    if (fate.tick == no_tick) return;
    const std::string outcome = lost.outcome.empty() ? "the right state never comes of it" : lost.outcome;
    accuse(fate.tick,
           lost.so_far + (fate.kind == state_dropped ? ", and drops it here:"
                          : fate.kind == never_begun ? fmt::format(", but this loop never comes to {}:", lost.move)
                          : fate.kind == refused     ? fmt::format(", and passes over {} here:", lost.move)
                                                     : fmt::format(". It takes {} here, but {}:", lost.move, outcome)));
    if (meanwhile) meanwhile(fate);
    for (const Variable& origin : origins(fate.tick)) {
        if (origin.value == lost.wrong_value && origin.changed > fate.visit[0])
            accuse(origin.changed, comes_from(recording, origin));
    }
    if (fate.kind == made && lost.outcome.empty()) accuse_early_end(fate.visit[0]);
    for (const Tick tick : fate.kind == never_begun ? with_helpers(fate.visit) : std::vector<Tick>()) {
        if (tick > fate.tick && starts_with_word(recording.line(tick), "break"))
            accuse(recording.previous(tick), "The loop is left after this line:");
    }
    accuse_origins(fate.tick, fate.visit[0]);
}

void Inquiry::accuse_of_making(const LostMove& made) {
    const std::vector<Tick> whole = visit(made.rows[0]);
    const std::vector<Tick> ticks = with_helpers(whole);
    std::vector<Tick> tests;
    for (const Tick tick : ticks) {
        if (tick == whole[0] || !made.is_begun_by(tick)) continue;
        const std::vector<Tick> round = recording.line(tick).loops ? visit(tick) : std::vector{tick};
        std::ranges::copy_if(round, std::back_inserter(tests), [&](Tick any) { return is_test(recording.line(any)); });
    }
    const bool is_begun = !tests.empty();
    if (!is_begun)
        std::ranges::copy_if(whole, std::back_inserter(tests), [&](Tick any) { return is_test(recording.line(any)); });
    if (tests.empty()) return;
    accuse(tests[0], made.so_far + ". It gets past this test:");
    const auto is_other = [&](Tick any) {
        return recording.line(any).indent() <= recording.line(tests[0]).indent() + 4 &&
               &recording.line(any) != &recording.line(tests[0]) && is_begun;
    };
    if (const auto other = std::ranges::find_if(tests, is_other); other != tests.end())
        accuse(*other, "And past this one:");
    for (const Tick test : tests | std::views::take(is_begun ? 2 : 0)) accuse_origins(test, whole[0]);
    const auto goes_on = [&](Tick any) { return any > tests[0] && recording.line(any).passes_on; };
    if (const auto move = std::ranges::find_if(whole | std::views::reverse, goes_on); move != whole.rend())
        accuse(*move, "It goes on here:");
}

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
    // Where no variable holds the answer, the line that prints it works it out. That is known only if there are few.
    std::map<int, Tick> by_line;
    for (const Tick tick : prints)
        by_line[recording.line(tick).number] =
            std::min(by_line.try_emplace(recording.line(tick).number, tick).first->second, tick);
    const bool is_worked_out = print == prints.end() && !prints.empty() && by_line.size() <= 2;
    if (print == prints.end() && !is_worked_out) return;
    Tick made = is_worked_out ? by_line[recording.line(prints[0]).number] : *print;
    Tick kept = made;
    std::set<Tick> passed;
    for (Tick source = source_of(made); source != no_tick && passed.insert(source).second; source = source_of(source)) {
        if (&recording.line(source) != &recording.line(made)) kept = made;
        made = source;
    }
    accuse(made, so_far + ", but its answer comes from here:");
    if (const Tick guard = recording.previous(made); guard != no_tick && is_test(recording.line(guard)) &&
                                                     recording.line(guard).indent() < recording.line(made).indent())
        accuse(guard, "That follows this test:");
    if (kept != made && recording.line(kept).code().contains('=') && !recording.line(kept).code().contains("print(") &&
        computes(recording.line(kept)))
        accuse(kept, "It is kept here:");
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
    if (guard != no_tick && is_test(recording.line(guard))) accuse(guard, "Just before, it gets past this test:");
    accuse_origins(run, recording.entry(run));
}

void Inquiry::accuse_of_no_end() {
    if (recording.size() == 0) return;
    // Of the loops that it is in at the end, the one that has gone round most.
    std::vector<Tick> loops = loops_round(recording.size() - 1);
    std::erase_if(loops, [&](Tick tick) { return recording.line(tick).loops && loops.size() > 1; });
    if (loops.empty()) return;
    const Tick loop = std::ranges::max(loops, {}, [&](Tick tick) { return recording.line(tick).ticks.size(); });
    accuse(loop, "It is still in this loop when the recording ends:");
    const std::vector<Tick>& rounds = recording.line(loop).ticks;
    const std::vector<Tick> round = visit(rounds[rounds.size() - std::min<std::size_t>(2, rounds.size())]);
    for (const Tick tick : round) {
        if (is_test(recording.line(tick))) accuse(tick, "Each round makes this test:");
    }
}

} // namespace searchlight::recording
