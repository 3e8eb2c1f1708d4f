// The mistakes that `diagnose` recognises: each changes the rules, or the way of planning.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "solvers/kit/mistakes.hpp"
#include "solvers/valves/fast/solve.hpp"

namespace searchlight::valves {

// A small cave, shaped like an official one, on which most mistakes show.
inline constexpr std::string_view sample_cave =
    "Valve BB has flow rate=1; tunnels lead to valves AA, CC\n"
    "Valve AA has flow rate=0; tunnels lead to valves BB, EE\n"
    "Valve CC has flow rate=18; tunnels lead to valves BB, DD\n"
    "Valve DD has flow rate=17; tunnel leads to valve CC\n"
    "Valve EE has flow rate=0; tunnels lead to valves AA, FF\n"
    "Valve FF has flow rate=20; tunnel leads to valve EE\n";

struct Recipe {
    enum class Scope { any, alone, team, part_two };

    Scope scope;
    std::string_view caption; // names the plan that the mistake leads to
    Outcome (*plan)(const CavePtr&, const Rules&, const Limits&);
    void (*change)(Rules&) = nullptr;
    // A cave on which the mistake shows, and the minutes that it needs there, if those are not the part's own.
    std::string_view sample = sample_cave;
    std::optional<std::int64_t> sample_minutes;

    [[nodiscard]] bool applies(int part, const Rules& rules) const {
        if (scope == Scope::part_two) return part == 2;
        return scope == Scope::any || (scope == Scope::alone) == (rules.agents == 1);
    }
    // The rules to give to `plan`.
    [[nodiscard]] Rules changed(Rules rules) const {
        if (change != nullptr) change(rules);
        return rules;
    }
};

std::span<const MistakeRule<Recipe>> mistake_rules();

// The best plan for each cap on the number of valves that are opened in all, from 0 up to as many as can be. Empty if
// the cave has too many routes to go through, or the limits expire.
std::vector<Plan> best_plans_by_cap(const CavePtr& cave, const Rules& rules, const Limits& limits);

// The best plan of a search in which the agent that is free first moves next.
struct TurnRules {
    int least_flow = 1; // in minutes, of a valve that is worth opening
    bool may_rest = true;
};
// If the cave has too many plans to go through, this gives the right plan, which explains no wrong answer.
Outcome plan_in_turns(const CavePtr& cave, const Rules& rules, const TurnRules& turns, const Limits& limits);

} // namespace searchlight::valves
