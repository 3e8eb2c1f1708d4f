// The states that a program's search has to have on its way through a plan.
#pragma once

#include "solvers/valves/diagnosis/program_search.hpp"

namespace searchlight::valves {

// A state on the way through a plan.
struct Stage {
    Progress progress;
    std::vector<Place> at; // any of these will do
    bool opens = false;
};

class PlanStages {
public:
    explicit PlanStages(const ProgramSearch& search) : search_(search), ways_(search.cave->graph()) {}

    // Of one agent, who sets out after another has made the earlier openings.
    std::vector<Stage> of(const Route& route, const Route& earlier);
    // Of two agents who move together, a minute at a time.
    std::vector<Stage> joint(const Plan& plan);
    // Of two agents who each have a clock. In orders 0 and 1 the one who is free first takes its next valve, and a tie
    // goes to that agent. Order 2 is that of the openings.
    [[nodiscard]] std::vector<Stage> in_turns(const Plan& plan, int order) const;

private:
    // The valves that an agent may be at in a minute, on a shortest way between its openings.
    std::vector<Place> positions(const Route& route, int minute);

    const ProgramSearch& search_;
    Ways ways_;
};

} // namespace searchlight::valves
