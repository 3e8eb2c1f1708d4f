// The mistakes that `explain` recognises: each is one change to the rules.
#pragma once

#include "solvers/valves/fast/solve.hpp"

namespace searchlight::valves {

// A cave under some rules, and what was planned for it.
struct Attempt {
    CavePtr cave;
    Rules rules;
    Limits limits;
    Outcome outcome;
};

enum class Scope { any, alone, team, part_two };

struct MistakeRule {
    std::string_view id;
    Scope scope;
    std::string_view summary;
    std::string_view look_for;
    std::string_view caption;         // of the plan that it leads to
    void (*commit)(Attempt& attempt); // changes the rules or the way of planning, and plans

    [[nodiscard]] bool applies(int part, const Rules& rules) const;
};

std::span<const MistakeRule> mistake_rules();

// A small cave, shaped like an official one, on which every mistake shows.
extern const std::string_view revealing_cave;

} // namespace searchlight::valves
