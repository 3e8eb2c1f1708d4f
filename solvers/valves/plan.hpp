// What the agents do: routes, and their score.
#pragma once

#include <span>

#include "solvers/kit/shortest_ways.hpp"
#include "solvers/valves/cave.hpp"

namespace searchlight::valves {

struct Visit {
    Place valve = nowhere;
    int minute = 0;    // how many minutes have passed when the agent is done here
    bool opens = true; // false if the agent only passes through

    bool operator==(const Visit&) const = default;
};

// Between two visits an agent takes a shortest way.
using Route = std::vector<Visit>;

struct Opening {
    int agent = 0;
    Visit visit;
};

struct Plan {
    std::vector<Route> routes; // one for each agent
    std::int64_t pressure = 0;

    // Every agent's openings, earliest first. Within a minute, the agents move in their order.
    [[nodiscard]] std::vector<Opening> openings() const;
    bool operator==(const Plan&) const = default;
};

inline Plan idle_plan(const Rules& rules) {
    return {.routes = std::vector<Route>(static_cast<std::size_t>(rules.agents))};
}

// What one visit releases by the end.
std::int64_t release(const Cave& cave, const Rules& rules, const Visit& visit);
std::int64_t score(const Cave& cave, const Rules& rules, std::span<const Route> routes);

// A path for each agent.
std::vector<PathMark> plan_marks(const Plan& plan, Place start, Role role);

// The valves that are opened: "DD BB JJ", or "DD HH | JJ BB" for two agents.
std::string route_text(const Cave& cave, const Route& route);
std::string plan_text(const Cave& cave, const Plan& plan);

// A plan as evidence. A mistake's plan comes with the mistaken rules.
class PlanEvidence final : public Evidence {
public:
    PlanEvidence(CavePtr its_cave, const Rules& its_rules, Plan its_plan)
        : cave(std::move(its_cave)), rules(its_rules), plan(std::move(its_plan)) {}

    void write(Json& part) const override;
    [[nodiscard]] std::string summary() const override { return plan_text(*cave, plan); }

    CavePtr cave;
    Rules rules;
    Plan plan;
    Place fault = nowhere;               // the valve at which the plan goes wrong, if there is one
    std::optional<PlaceMark> pointed_at; // the valve that a finding is about, with its note
};

Solution solution_of(const CavePtr& cave, const Rules& rules, Plan plan, Stop stop = Stop::none);

} // namespace searchlight::valves
