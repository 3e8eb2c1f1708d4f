#include "solvers/valves/diagnosis/replay.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace searchlight::valves {
namespace {

void keep_earliest(Replay& replayed, IllegalMove move) {
    const auto when = [](const IllegalMove& one) { return std::pair(one.minute, one.agent); };
    if (!replayed.illegal || when(move) < when(*replayed.illegal)) replayed.illegal = std::move(move);
}

// Adds the route of one more agent, as far as the tunnels and the clock allow.
void add_route(const Cave& cave, const Rules& rules, std::span<const Place> valves, Listing listing, Ways& ways,
               Replay& replayed) {
    const int agent = static_cast<int>(replayed.plan.routes.size());
    Route& route = replayed.plan.routes.emplace_back();
    route.reserve(valves.size());
    const bool by_minute = listing == Listing::positions;
    Place at = rules.start;
    int minute = 0;
    if (by_minute && !valves.empty() && valves[0] == at) valves = valves.subspan(1);
    // The clock does not stop a scored route, but one that is longer than the cave has repeated a valve by then.
    if (listing == Listing::scored) valves = valves.first(std::min(valves.size(), cave.valves.size() + 1));
    for (const Place next : valves) {
        const auto stop = [&](int when, std::string cause) {
            keep_earliest(replayed, {when, agent, next, std::move(cause)});
        };
        const int walk = ways.from(at).distance(next);
        if (walk == no_way || (by_minute && walk > 1)) {
            return stop(minute + 1, fmt::format("no {} leads from {} to {}", by_minute ? "tunnel" : "way",
                                                cave[at].name, cave[next].name));
        }
        const auto opened_it = [&](const Visit& visit) { return visit.opens && visit.valve == next; };
        // An agent that stays on at a valve that it has opened is waiting.
        const bool opens =
            listing == Listing::scored ||
            (cave[next].rate > 0 && (!by_minute || (walk == 0 && std::ranges::none_of(route, opened_it))));
        const int takes = by_minute ? 1 : walk + (opens ? 1 : 0);
        minute += takes;
        if (minute > rules.minutes && listing != Listing::scored) {
            return stop(minute, fmt::format("{} comes too late, as there are only {}", cave[next].name,
                                            counted(rules.minutes, "minute")));
        }
        if (takes > 0) route.push_back({next, minute, opens});
        at = next;
    }
}

} // namespace

Replay replay(const Cave& cave, const Rules& rules, std::span<const std::span<const Place>> routes, Listing listing,
              Ways& ways) {
    Replay replayed;
    for (const std::span<const Place> route : routes) add_route(cave, rules, route, listing, ways, replayed);
    const std::vector<Opening> openings = replayed.plan.openings();
    for (const Opening& again : openings) {
        const auto& [agent, visit] = again;
        const Opening& first =
            *std::ranges::find(openings, visit.valve, [](const Opening& one) { return one.visit.valve; });
        if (&first == &again) continue;
        keep_earliest(replayed,
                      {visit.minute, agent, visit.valve,
                       fmt::format("{} was already opened in minute {}", cave[visit.valve].name, first.visit.minute)});
        break;
    }
    for (int agent = 0; replayed.illegal && agent < std::ssize(routes); ++agent) {
        const int last = replayed.illegal->minute - (agent < replayed.illegal->agent ? 0 : 1);
        std::erase_if(replayed.plan.routes[agent], [&](const Visit& visit) { return visit.minute > last; });
    }
    replayed.plan.pressure = score(cave, rules, replayed.plan.routes);
    return replayed;
}

} // namespace searchlight::valves
