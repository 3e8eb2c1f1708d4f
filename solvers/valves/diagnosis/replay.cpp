#include "solvers/valves/diagnosis/replay.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace searchlight::valves {
namespace {

void keep_earliest(Replay& replayed, IllegalMove move) {
    if (!replayed.illegal || move.minute < replayed.illegal->minute) replayed.illegal = std::move(move);
}

const Visit* opening_of(const Route& route, Place valve) {
    const auto found = std::ranges::find_if(route, [&](const Visit& any) { return any.opens && any.valve == valve; });
    return found == route.end() ? nullptr : &*found;
}

// Adds the route of one more agent, as far as that agent alone can go.
void add_route(const Cave& cave, const Rules& rules, std::span<const Place> valves, Listing listing, Ways& ways,
               Replay& replayed) {
    const int agent = static_cast<int>(replayed.plan.routes.size());
    Route& route = replayed.plan.routes.emplace_back();
    route.reserve(valves.size());
    const bool by_minute = listing == Listing::positions;
    Place at = rules.start;
    int minute = 0;
    if (by_minute && !valves.empty() && valves[0] == at) valves = valves.subspan(1);
    for (const Place next : valves) {
        const auto stop = [&](int when, std::string cause) {
            keep_earliest(replayed, {when, agent, next, std::move(cause)});
        };
        const int walk = ways.from(at).distance(next);
        if (walk == no_way || (by_minute && walk > 1)) {
            return stop(minute + 1, fmt::format("no {} leads from {} to {}", by_minute ? "tunnel" : "way",
                                                cave[at].name, cave[next].name));
        }
        const Visit* earlier = opening_of(route, next);
        // An agent that stays on at a valve that it has opened is waiting.
        const bool opens =
            listing == Listing::scored || (cave[next].rate > 0 && (!by_minute || (walk == 0 && earlier == nullptr)));
        const int takes = by_minute ? 1 : walk + (opens ? 1 : 0);
        minute += takes;
        if (minute > rules.minutes && listing != Listing::scored) {
            return stop(minute, fmt::format("{} comes too late, as there are only {}", cave[next].name,
                                            counted(rules.minutes, "minute")));
        }
        if (opens && earlier != nullptr)
            return stop(minute, fmt::format("{} was already opened in minute {}", cave[next].name, earlier->minute));
        if (takes > 0) route.push_back({next, minute, opens});
        at = next;
    }
}

// Within a minute, the agents move in their order.
void find_shared_valves(const Cave& cave, Replay& replayed) {
    const std::vector<Route>& routes = replayed.plan.routes;
    for (int agent = 0; agent < std::ssize(routes); ++agent) {
        for (const auto& [valve, minute, opens] : routes[agent]) {
            for (int other = 0; opens && other < std::ssize(routes); ++other) {
                const Visit* first = other != agent ? opening_of(routes[other], valve) : nullptr;
                if (first == nullptr || std::pair(first->minute, other) > std::pair(minute, agent)) continue;
                keep_earliest(replayed,
                              {minute, agent, valve,
                               fmt::format("{} was already opened in minute {}", cave[valve].name, first->minute)});
            }
        }
    }
}

} // namespace

Replay replay(const Cave& cave, const Rules& rules, std::span<const std::span<const Place>> routes, Listing listing,
              Ways& ways) {
    Replay replayed;
    for (const std::span<const Place> route : routes) add_route(cave, rules, route, listing, ways, replayed);
    find_shared_valves(cave, replayed);
    for (int agent = 0; replayed.illegal && agent < std::ssize(routes); ++agent) {
        const int last = replayed.illegal->minute - (agent < replayed.illegal->agent ? 0 : 1);
        std::erase_if(replayed.plan.routes[agent], [&](const Visit& visit) { return visit.minute > last; });
    }
    replayed.plan.pressure = score(cave, rules, replayed.plan.routes);
    return replayed;
}

} // namespace searchlight::valves
