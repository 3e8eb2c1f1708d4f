// Follows the values of a line back to the lines that made them.
#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "solvers/recording/inquiry.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/text.hpp"

namespace searchlight::recording {
namespace {

// A global number or text may have been assigned in any call. Null if the variable is none such.
const Variable* assigned_elsewhere(const Recording& recording, Tick tick, Name name) {
    constexpr Tick farthest = 500'000;
    const Variable* now = recording.variable(tick, name);
    if (now == nullptr || now->changed != tick || now->assigned == tick || recording.line(tick).passes_on ||
        (!now->value->is_number() && !now->value->is_text()))
        return nullptr;
    for (Tick before = tick; before-- > tick - std::min(tick, farthest);) {
        const Variable* then = recording.assigns(before) ? recording.variable(before, name) : nullptr;
        if (then != nullptr && then->assigned == before) return then->value == now->value ? then : nullptr;
    }
    return nullptr;
}

} // namespace

std::string Inquiry::comes_from(const Variable& origin) const {
    if (origin.name == Recording::returned) return "What this returns goes into it:";
    return fmt::format("{} comes from here:", printable(recording.names[origin.name]));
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
        if (const Variable* shared = assigned_elsewhere(recording, tick, name)) {
            found.push_back(*shared);
            continue;
        }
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
            if (origin.changed != no_tick && (is_filled || recording.names[name] != "self")) found.push_back(origin);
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
                // Handing a value to a function seldom makes it wrong.
                const int distance = origin.assigned > origin.changed ? (origin.value->is_number() ? 2 : 3)
                                     : line.computes()                ? 0
                                                                      : 3;
                by_rank.emplace(depth + (origin.changed >= since ? 0 : 2) + distance, origin);
            }
        }
    }
    for (const auto& [rank, origin] : by_rank) {
        if (rank >= faintest) break;
        accuse(origin.changed, comes_from(origin));
    }
}

} // namespace searchlight::recording
