#include "solvers/valves/diagnosis/plan_stages.hpp"

#include <algorithm>
#include <array>

namespace searchlight::valves {

std::vector<Place> PlanStages::positions(const Route& route, int minute) {
    const auto next = std::ranges::lower_bound(route, minute, {}, &Visit::minute);
    if (next == route.end()) return {};
    const Visit last = next == route.begin() ? Visit{search_.rules.start} : next[-1];
    std::vector<Place> valves;
    for (Place valve = 0; valve < search_.cave->size(); ++valve) {
        const int walked = std::min(minute, next->minute - 1) - last.minute;
        if (ways_.from(last.valve).distance(valve) == walked &&
            ways_.from(valve).distance(next->valve) == next->minute - 1 - last.minute - walked)
            valves.push_back(valve);
    }
    return valves;
}

std::vector<Stage> PlanStages::of(const Route& route, const Route& earlier) {
    std::vector<Stage> stages;
    Progress progress{earlier};
    for (; progress.minute <= (route.empty() ? 0 : route.back().minute); ++progress.minute) {
        const auto opening = std::ranges::find(route, progress.minute, &Visit::minute);
        if (opening != route.end()) progress.opened.push_back(*opening);
        const bool arrives = search_.has_arrivals && std::ranges::count(route, progress.minute + 1, &Visit::minute) > 0;
        if (opening != route.end() || search_.by_minute || arrives || progress.minute == 0)
            stages.push_back(
                {progress, progress.minute == 0 ? std::vector{search_.rules.start} : positions(route, progress.minute),
                 opening != route.end()});
    }
    return stages;
}

std::vector<Stage> PlanStages::joint(const Plan& plan) {
    std::vector<Stage> stages{{{}, {search_.rules.start}}};
    const std::vector<Opening> openings = plan.openings();
    for (int minute = 1; !openings.empty() && minute <= openings.back().visit.minute; ++minute) {
        Stage stage{{stages.back().progress.opened, minute}};
        for (const Opening& opening : openings) {
            if (opening.visit.minute == minute) stage.progress.opened.push_back(opening.visit);
            stage.opens |= opening.visit.minute == minute;
        }
        for (const Route& route : plan.routes)
            std::ranges::copy(positions(route, minute), std::back_inserter(stage.at));
        stages.push_back(std::move(stage));
    }
    return stages;
}

std::vector<Stage> PlanStages::in_turns(const Plan& plan, int order) const {
    std::vector<Stage> stages{{{}, {search_.rules.start}}};
    for (std::array<std::size_t, 2> done{}; done[0] + done[1] < plan.routes[0].size() + plan.routes[1].size();) {
        const auto turn = [&](int agent) {
            const Route& route = plan.routes[agent];
            if (done[agent] == route.size()) return max_minutes * 2;
            return 2 * (order == 2         ? route[done[agent]].minute
                        : done[agent] == 0 ? 0
                                           : route[done[agent] - 1].minute) +
                   (agent ^ (order & 1));
        };
        const int agent = turn(0) < turn(1) ? 0 : 1;
        const Visit& visit = plan.routes[agent][done[agent]++];
        Stage stage{{stages.back().progress.opened, visit.minute}, {visit.valve}, true};
        stage.progress.opened.push_back(visit);
        stages.push_back(std::move(stage));
    }
    return stages;
}

} // namespace searchlight::valves
