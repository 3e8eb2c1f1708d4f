// What becomes of one move of a search.
#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "solvers/recording/inquiry.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/text.hpp"

namespace searchlight::recording {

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
        const Tick test = end.leaves() && !end.starts_with_word("continue") ? refusal(ticks) : no_tick;
        if (test == no_tick) continue;
        accuse(end.starts_with_word("break") && recording.previous(ticks.back()) != test ? ticks.back() : test,
               "The loop is left here, before it has taken up that state:");
        return;
    }
}

// A round of a loop, or else the first test of what the tick has assigned, with the lines that it guards.
std::vector<Tick> Inquiry::round_of(Tick first) const {
    std::vector<Tick> ticks = visit(first);
    if (recording.line(first).loops) return ticks;
    const auto test = std::ranges::find_if(ticks, [&](Tick tick) { return recording.line(tick).is_test(); });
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
        // A helper that gives a number or a truth only answers a question. A test in its caller decides.
        const auto is_answer = [](const Value& value) {
            return value.is_number() || (!value.is_text() && (value.text == "True" || value.text == "False"));
        };
        for (Tick& tick : begun) {
            Tick inner = tick;
            Tick outer = tick;
            while (outer != no_tick && recording.entry(outer) != recording.entry(visit[0]))
                outer = recording.caller(inner = outer);
            const Variable* result = recording.variable(recording.last(inner), Recording::returned);
            if (inner != outer && outer != no_tick && result != nullptr && is_answer(*result->value))
                tick = recording.line(outer).is_test() ? outer : no_tick;
        }
        std::erase(begun, no_tick);
        const auto refused = std::ranges::find_if(begun, is_refused);
        return begun.empty() ? begun : round_of(refused != begun.end() ? *refused : begun.back());
    }
    // In a chain of `elif`, the test that names the move is the one that matters.
    std::vector<Tick> round = round_of(*own);
    for (const Tick tick : begun) {
        if (tick != *own && std::ranges::count(round, tick) > 0 && recording.line(tick).is_test() &&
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
    const bool is_dropped = !ends_in_round && (recording.line(last).leaves() || fate.round.empty());
    if (const Tick test = refusal(fate.visit); test != no_tick && is_dropped) {
        fate.kind = Fate::Kind::state_dropped;
        fate.tick = test;
    } else if (!fate.round.empty()) {
        const Tick refused = refusal(fate.round);
        // A test that comes after the move has been noted refuses it only if it guards the line that queues it.
        const auto guards_queue = [&] {
            const CodeLine& line = recording.line(refused);
            const std::string_view guarded =
                line.file->lines[std::min<std::size_t>(line.number, line.file->lines.size() - 1)];
            return *passed < refused && !recording.line(*passed).code().contains('(') &&
                   (guarded.contains("push") || guarded.contains("append") || guarded.contains("put"));
        };
        const bool is_refused = refused != no_tick && (!goes_on || guards_queue());
        fate.kind = is_refused ? Fate::Kind::refused : Fate::Kind::made;
        fate.tick = is_refused ? refused : goes_on ? *passed : fate.round.back();
    } else if (const Tick inner = refusal_by_helper(fate.visit); inner != no_tick) {
        fate.kind = Fate::Kind::state_dropped;
        fate.tick = inner;
    } else {
        fate.tick = loop_of_moves(fate.visit);
    }
    return fate;
}

// A function that should give the state's moves may return before it comes to them.
Tick Inquiry::refusal_by_helper(std::span<const Tick> visit) const {
    for (const Tick tick : with_helpers(visit)) {
        if (tick == visit[0] || recording.entry(tick) != tick) continue;
        const Variable* result = recording.variable(recording.last(tick), Recording::returned);
        const bool gives_no_moves =
            result != nullptr && result->value->kind == Value::Kind::group && result->value->items.empty();
        if (!gives_no_moves) continue;
        if (const Tick test = refusal(this->visit(tick)); test != no_tick) return test;
    }
    return no_tick;
}

// A state that is dropped although it differs from the one that was kept shows a key that lacks a field.
Tick Inquiry::drop_of_a_twin(std::span<const Tick> rows) const {
    constexpr std::size_t most_rows = 200;
    const auto state_at = [&](Tick row) {
        std::vector<const Value*> values;
        for (const Variable& variable : recording.variables(row)) {
            if (variable.assigned == row) values.push_back(variable.value);
        }
        return values;
    };
    std::set<std::vector<const Value*>> kept;
    for (const Tick row : rows | std::views::take(most_rows)) {
        const std::vector<Tick> ticks = visit(row);
        const Tick test = recording.line(ticks.back()).leaves() ? refusal(ticks) : no_tick;
        const bool looks_up = test != no_tick && (recording.line(test).code().contains(" in ") ||
                                                  recording.line(test).code().contains(".get("));
        if (looks_up && !kept.empty() && !kept.contains(state_at(row))) return test;
        if (test == no_tick) kept.insert(state_at(row));
    }
    return no_tick;
}

// The loop of a visit that makes its moves, or else any loop in it.
Tick Inquiry::loop_of_moves(std::span<const Tick> visit) const {
    const std::vector<Tick> ticks = with_helpers(visit);
    const auto loops = [&](Tick tick) { return tick != visit[0] && recording.line(tick).loops; };
    const auto makes_moves = [&](Tick tick) {
        return loops(tick) &&
               std::ranges::any_of(this->visit(tick), [&](Tick inner) { return recording.line(inner).passes_on; });
    };
    const auto is_own = [&](Tick tick) { return loops(tick) && recording.entry(tick) == recording.entry(visit[0]); };
    auto loop = std::ranges::find_if(ticks, [&](Tick tick) { return is_own(tick) && makes_moves(tick); });
    if (loop == ticks.end()) loop = std::ranges::find_if(ticks, makes_moves);
    if (loop == ticks.end()) loop = std::ranges::find_if(ticks, is_own);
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
            accuse(origin.changed, comes_from(origin));
    }
    if (fate.kind == made && lost.outcome.empty()) accuse_early_end(fate.visit[0]);
    const std::vector<Tick> without_the_move =
        fate.kind == never_begun ? with_helpers(fate.visit) : std::vector<Tick>();
    for (const Tick tick : without_the_move) {
        if (tick > fate.tick && recording.line(tick).starts_with_word("break"))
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
        std::ranges::copy_if(round, std::back_inserter(tests), [&](Tick any) { return recording.line(any).is_test(); });
    }
    const bool is_begun = !tests.empty();
    if (!is_begun)
        std::ranges::copy_if(whole, std::back_inserter(tests), [&](Tick any) { return recording.line(any).is_test(); });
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

} // namespace searchlight::recording
