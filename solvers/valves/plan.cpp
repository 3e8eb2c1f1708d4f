#include "solvers/valves/plan.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace searchlight::valves {

std::vector<Opening> Plan::openings() const {
    std::vector<Opening> all;
    for (int agent = 0; agent < std::ssize(routes); ++agent) {
        for (const Visit& visit : routes[agent]) {
            if (visit.opens) all.push_back({agent, visit});
        }
    }
    std::ranges::sort(all, {}, [](const Opening& one) { return std::pair(one.visit.minute, one.agent); });
    return all;
}

std::int64_t release(const Cave& cave, const Rules& rules, const Visit& visit) {
    return visit.opens ? cave[visit.valve].rate * std::max(0, rules.minutes - visit.minute) : 0;
}

std::int64_t score(const Cave& cave, const Rules& rules, std::span<const Route> routes) {
    std::int64_t total = 0;
    for (const Route& route : routes) {
        for (const Visit& visit : route) total += release(cave, rules, visit);
    }
    return total;
}

std::vector<PathMark> plan_marks(const Plan& plan, Place start, Role role) {
    std::vector<PathMark> paths;
    for (const Route& route : plan.routes) {
        const int agent = static_cast<int>(paths.size());
        PathMark path{.waypoints = {{start}},
                      .role = role,
                      .category = agent,
                      .label = agent_name(agent),
                      .secret = role == Role::found};
        for (const auto& [valve, minute, opens] : route) path.waypoints.push_back({valve, minute, opens});
        paths.push_back(std::move(path));
    }
    return paths;
}

std::string route_text(const Cave& cave, const Route& route) {
    std::string text;
    for (const Visit& visit : route) {
        if (visit.opens) text.append(text.empty() ? "" : " ").append(cave[visit.valve].name);
    }
    return text.empty() ? "-" : text;
}

std::string plan_text(const Cave& cave, const Plan& plan) {
    std::string text;
    for (const Route& route : plan.routes) text.append(text.empty() ? "" : " | ").append(route_text(cave, route));
    while (text.ends_with(" | -")) text.resize(text.size() - 4); // agents who stay idle
    return text;
}

void PlanEvidence::write(Json& part) const {
    Json& routes = part["routes"] = Json(plan.routes.size(), Json::array());
    for (const auto& [agent, visit] : plan.openings()) {
        routes[agent].push_back({{"valve", (*cave)[visit.valve].name},
                                 {"minute", visit.minute},
                                 {"pressure", release(*cave, rules, visit)}});
    }
}

Solution solution_of(const CavePtr& cave, const Rules& rules, Plan plan, Stop stop) {
    const std::int64_t pressure = plan.pressure;
    return {.answer = pressure,
            .exact = stop == Stop::none,
            .stop = stop,
            .evidence = std::make_shared<PlanEvidence>(cave, rules, std::move(plan))};
}

} // namespace searchlight::valves
