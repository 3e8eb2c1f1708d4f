// A bound that is easy to explain: the most that the shut valves could still release.
#include "solvers/valves/algorithms/bound.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace searchlight::valves {

std::int64_t optimistic_gain(const Network& network, const Outlook& outlook, Route* finish) {
    Plan directly{.routes = std::vector<Route>(finish != nullptr ? 1 : 0)};
    Plan in_turn = directly;
    const auto add = [&](Plan& plan, int valve, int after) {
        plan.pressure += network.rates[valve] * after;
        if (finish != nullptr) plan.routes[0].push_back({network.places[valve], outlook.minutes - after});
    };
    const auto [shut, at, left, waiting, minutes] = outlook;
    std::array<int, max_agents> slots{}; // the minutes left after each agent's next opening
    ValveSet useful = 0;
    for (ValveSet rest = shut; rest != 0; rest &= rest - 1) {
        const int valve = first_of(rest);
        const int mine = left - network.cost(at, valve);
        const int theirs = waiting > 0 ? minutes - network.cost(network.start(), valve) : 0;
        if (mine <= 0 && theirs <= 0) continue;
        useful |= only(valve);
        add(directly, valve, std::max(mine, theirs));
        slots[0] = std::max(slots[0], mine);
        slots[1] = std::max(slots[1], theirs);
    }
    for (int agent = 2; agent <= waiting; ++agent) slots[agent] = slots[1];

    int gap = no_way;
    for (ValveSet rest = useful; rest != 0; rest &= rest - 1) {
        const int a = first_of(rest);
        for (ValveSet others = rest & (rest - 1); others != 0; others &= others - 1) {
            const int b = first_of(others);
            gap = std::min({gap, network.cost(a, b), network.cost(b, a)});
        }
    }
    for (ValveSet rest = useful; rest != 0; rest &= rest - 1) {
        int& slot = *std::max_element(slots.begin(), slots.begin() + waiting + 1);
        if (slot <= 0) break;
        add(in_turn, first_of(rest), slot);
        slot -= gap;
    }
    const Plan& smaller = directly.pressure <= in_turn.pressure ? directly : in_turn;
    if (finish != nullptr) *finish = smaller.routes[0];
    return smaller.pressure;
}

} // namespace searchlight::valves
