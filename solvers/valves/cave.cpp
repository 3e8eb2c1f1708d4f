#include "solvers/valves/cave.hpp"

#include <fmt/format.h>

#include "solvers/text/words.hpp"

namespace searchlight::valves {

bool name_before(std::string_view a, std::string_view b) {
    return std::ranges::lexicographical_compare(a, b, {}, folded, folded);
}

Place Cave::find(std::string_view name) const {
    const auto found = std::ranges::find_if(valves, [&](const Valve& valve) { return same_name(valve.name, name); });
    return found == valves.end() ? nowhere : static_cast<Place>(found - valves.begin());
}

bool Cave::leads(Place from, Place to) const { return std::ranges::count(valves[from].tunnels, to) > 0; }

int Cave::flowing() const {
    return static_cast<int>(std::ranges::count_if(valves, [](const Valve& valve) { return valve.rate > 0; }));
}

void Cave::dig(Place from, Place to) {
    if (!leads(from, to)) valves[from].tunnels.push_back(to);
}

void Cave::connect(Place a, Place b) {
    if (a == b) return;
    dig(a, b);
    dig(b, a);
}

std::string Cave::summary() const { return counted(size(), "valve"); }

std::string Cave::text() const {
    std::string text;
    for (const Valve& valve : valves) {
        text += fmt::format("Valve {} has flow rate={}; ", valve.name, valve.rate);
        if (valve.tunnels.empty()) text += "no tunnels";
        const char* before = valve.tunnels.size() == 1 ? "tunnel leads to valve " : "tunnels lead to valves ";
        for (const Place to : valve.tunnels) {
            text.append(before).append(valves[to].name);
            before = ", ";
        }
        text += '\n';
    }
    return text;
}

std::size_t Cave::bytes() const {
    std::size_t total = sizeof(Cave);
    for (const Valve& valve : valves) total += sizeof(Valve) + valve.name.size() + valve.tunnels.size() * sizeof(Place);
    return total;
}

Rules rules_of(const Cave& cave, const Task& task) {
    return {.start = cave.find(task.text("start")),
            .minutes = static_cast<int>(task.number("minutes")),
            .agents = static_cast<int>(task.number("agents"))};
}

std::string agent_name(int agent) {
    if (agent == 0) return "You";
    return agent == 1 ? "Elephant" : fmt::format("Elephant {}", agent);
}

} // namespace searchlight::valves
