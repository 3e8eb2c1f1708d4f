// A bound that is easy to explain: the most that the shut valves could still release.
#include "solvers/valves/algorithms/bound.hpp"

#include <algorithm>
#include <array>

namespace searchlight::valves {
namespace {

// Makes both schedules of optimistic_gain. Each opening goes to `directly` or `in_turn`, as a valve and the minutes
// left after it.
template <class Directly, class InTurn>
void schedule_both_ways(const Network& network, const Outlook& outlook, Directly directly, InTurn in_turn) {
    const auto [shut, at, left, waiting, minutes] = outlook;
    std::array<int, max_agents> slots{}; // the minutes left after each agent's next opening
    ValveSet useful = 0;
    for (ValveSet rest = shut; rest != 0; rest &= rest - 1) {
        const int valve = first_of(rest);
        const int mine = left - network.cost(at, valve);
        const int theirs = waiting > 0 ? minutes - network.cost(network.start(), valve) : 0;
        if (mine <= 0 && theirs <= 0) continue;
        useful |= only(valve);
        directly(valve, std::max(mine, theirs));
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
        in_turn(first_of(rest), slot);
        slot -= gap;
    }
}

} // namespace

std::int64_t optimistic_gain(const Network& network, const Outlook& outlook) {
    std::array<std::int64_t, 2> gains{};
    const auto add_to = [&](int way) {
        return [&, way](int valve, int left) { gains[way] += network.rates[valve] * left; };
    };
    schedule_both_ways(network, outlook, add_to(0), add_to(1));
    return std::ranges::min(gains);
}

Route optimistic_finish(const Network& network, const Outlook& outlook) {
    std::array<std::int64_t, 2> gains{};
    std::array<Route, 2> routes;
    const auto add_to = [&](int way) {
        return [&, way](int valve, int left) {
            gains[way] += network.rates[valve] * left;
            routes[way].push_back({network.places[valve], outlook.minutes - left});
        };
    };
    schedule_both_ways(network, outlook, add_to(0), add_to(1));
    return routes[gains[0] <= gains[1] ? 0 : 1];
}

} // namespace searchlight::valves
