// The cave collapsed to the valves that are worth opening.
#pragma once

#include <algorithm>
#include <bit>

#include "solvers/valves/plan.hpp"

namespace searchlight::valves {

// A set of a network's valves.
using ValveSet = std::uint64_t;

constexpr ValveSet only(int valve) { return ValveSet{1} << valve; }
constexpr bool has(ValveSet set, int valve) { return ((set >> valve) & 1) != 0; }
constexpr int first_of(ValveSet set) { return std::countr_zero(set); }

// A network's valves are numbered by falling rate, then by name. The start has the next number, even if it is also one
// of them.
struct Network {
    std::vector<Place> places;       // of the valves and the start
    std::vector<std::int64_t> rates; // of the valves
    std::vector<int> costs;          // a row for each place, a column for each valve
    bool complete = true;            // false if time ran out, which leaves the unknown costs too long to use

    [[nodiscard]] int size() const { return static_cast<int>(rates.size()); }
    [[nodiscard]] int start() const { return size(); }
    [[nodiscard]] ValveSet all() const { return size() == 64 ? ~ValveSet{0} : only(size()) - 1; }
    [[nodiscard]] int number_of(Place valve) const {
        return static_cast<int>(std::ranges::find(places, valve) - places.begin());
    }
    // The minutes that it takes to walk to a valve and open it.
    [[nodiscard]] int cost(int from, int to) const { return costs[from * size() + to]; }

    bool operator==(const Network&) const = default;
};

// A network of these valves, with the costs still to be filled in.
Network network_of(const Cave& cave, std::vector<Place> valves, Place start);

// Keeps the flowing valves that can be opened with a minute to spare.
Network collapse(const Cave& cave, Place start, int minutes, const Limits& limits = {});

// The valves in the order of their names.
std::vector<int> by_name(const Cave& cave, const Network& network);

// Opens these valves of the network in turn, without waiting.
Route route_through(const Network& network, std::span<const std::uint8_t> valves);

// Calls visit(open, pressure) for each route of one agent, the empty one too. False if it stops after `most` of them.
template <class Visitor>
bool for_each_route(const Network& network, int minutes, int most, const Visitor& visit) {
    const auto extend = [&](const auto& self, ValveSet open, int at, int left, std::int64_t pressure) -> void {
        visit(open, pressure);
        --most;
        for (ValveSet shut = network.all() & ~open; shut != 0 && most > 0; shut &= shut - 1) {
            const int valve = first_of(shut);
            const int after = left - network.cost(at, valve);
            if (after > 0) self(self, open | only(valve), valve, after, pressure + after * network.rates[valve]);
        }
    };
    extend(extend, 0, network.start(), minutes, 0);
    return most > 0;
}

// "BB DD JJ"
std::string set_text(const Cave& cave, const Network& network, ValveSet set);

} // namespace searchlight::valves
