#include "solvers/valves/network.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace searchlight::valves {
namespace {

// In a small cave, floods backwards from all the network's valves at once: after d rounds, a place's bits are the
// valves within d moves of it. Costs that are too long to use stay unknown. False if the cave is not small.
bool measure_at_once(const Cave& cave, Network& network, int minutes) {
    constexpr std::size_t most_tunnels = 512;
    if (cave.size() > most_tunnels) return false;
    std::vector<std::pair<Place, Place>> tunnels;
    tunnels.reserve(most_tunnels);
    for (Place from = 0; from < cave.size(); ++from) {
        if (tunnels.size() + cave[from].tunnels.size() > most_tunnels) return false;
        for (const Place to : cave[from].tunnels) tunnels.emplace_back(from, to);
    }
    std::vector<ValveSet> within(cave.size());
    std::vector<ValveSet> before(cave.size());
    for (int valve = 0; valve < network.size(); ++valve) within[network.places[valve]] = only(valve);
    for (int cost = 1; cost < minutes && within != before; ++cost) {
        for (int from = 0; from <= network.size(); ++from) {
            const Place place = network.places[from];
            for (ValveSet fresh = within[place] ^ before[place]; fresh != 0; fresh &= fresh - 1) {
                network.costs[from * network.size() + first_of(fresh)] = cost;
            }
        }
        before = within;
        for (const auto& [from, to] : tunnels) within[from] |= before[to];
    }
    return true;
}

void measure_by_floods(const Cave& cave, Network& network, const Limits& limits) {
    for (int from = network.start(); from >= 0 && network.complete; --from) {
        const WaysFrom ways(cave.graph(), network.places[from]);
        for (int to = 0; to < network.size(); ++to) {
            network.costs[from * network.size() + to] = ways.distance(network.places[to]) + 1;
        }
        network.complete = from == 0 || !limits.expired();
    }
}

} // namespace

Network network_of(const Cave& cave, std::vector<Place> valves, Place start) {
    std::ranges::sort(valves, [&](Place a, Place b) {
        return cave[a].rate != cave[b].rate ? cave[a].rate > cave[b].rate : name_before(cave[a].name, cave[b].name);
    });
    Network network{.places = std::move(valves)};
    network.rates.reserve(network.places.size());
    for (const Place valve : network.places) network.rates.push_back(cave[valve].rate);
    network.places.push_back(start);
    network.costs.assign(network.places.size() * network.rates.size(), no_way);
    return network;
}

Network collapse(const Cave& cave, Place start, int minutes, const Limits& limits) {
    const WaysFrom ways(cave.graph(), start);
    std::vector<Place> valves;
    valves.reserve(max_flowing + 1);
    for (Place valve = 0; valve < cave.size(); ++valve) {
        if (cave[valve].rate > 0 && ways.distance(valve) + 1 < minutes) valves.push_back(valve);
    }
    Network network = network_of(cave, std::move(valves), start);
    if (!measure_at_once(cave, network, minutes)) measure_by_floods(cave, network, limits);
    return network;
}

std::vector<int> by_name(const Cave& cave, const Network& network) {
    std::vector<int> order(network.rates.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, name_before,
                      [&](int valve) -> std::string_view { return cave[network.places[valve]].name; });
    return order;
}

Route route_through(const Network& network, std::span<const std::uint8_t> valves) {
    Route route;
    route.reserve(valves.size());
    int at = network.start();
    int minute = 0;
    for (const int valve : valves) {
        minute += network.cost(at, valve);
        route.push_back({.valve = network.places[valve], .minute = minute});
        at = valve;
    }
    return route;
}

std::string set_text(const Cave& cave, const Network& network, ValveSet set) {
    std::string text;
    for (const int valve : by_name(cave, network)) {
        if (has(set, valve)) text.append(text.empty() ? "" : " ").append(cave[network.places[valve]].name);
    }
    return text;
}

} // namespace searchlight::valves
