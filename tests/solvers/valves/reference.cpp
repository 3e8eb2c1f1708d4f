#include "tests/solvers/valves/reference.hpp"

#include <algorithm>
#include <set>

#include "solvers/valves/cave.hpp"

namespace searchlight::valves {

std::int64_t brute_force(const Cave& cave, const Rules& rules) {
    std::vector<std::size_t> bits(cave.size());
    std::size_t sets = 1;
    for (Place valve = 0; valve < cave.size(); ++valve) {
        if (cave[valve].rate == 0) continue;
        bits[valve] = sets;
        sets *= 2;
    }
    std::vector<std::int64_t> now(cave.size() * sets, -1);
    now[rules.start * sets] = 0;
    for (int left = rules.minutes - 1; left >= 0; --left) {
        auto next = now; // waiting
        const auto reach = [&](Place at, std::size_t open, std::int64_t pressure) {
            next[at * sets + open] = std::max(next[at * sets + open], pressure);
        };
        for (Place at = 0; at < cave.size(); ++at) {
            for (std::size_t open = 0; open < sets; ++open) {
                const std::int64_t pressure = now[at * sets + open];
                if (pressure < 0) continue;
                for (const Place to : cave[at].tunnels) reach(to, open, pressure);
                if ((open & bits[at]) == 0) reach(at, open | bits[at], pressure + left * cave[at].rate);
            }
        }
        now = std::move(next);
    }
    std::vector<std::int64_t> alone(sets);
    for (std::size_t i = 0; i < now.size(); ++i) alone[i % sets] = std::max(alone[i % sets], now[i]);
    auto together = alone;
    for (int agent = 1; agent < rules.agents; ++agent) {
        for (std::size_t set = sets - 1; set > 0; --set) {
            for (std::size_t mine = set; mine > 0; mine = (mine - 1) & set) {
                together[set] = std::max(together[set], alone[mine] + together[set ^ mine]);
            }
        }
    }
    return std::ranges::max(together);
}

Cave awkward_cave(Random& random, int size, int flowing, std::int64_t highest_rate) {
    Cave cave;
    for (int valve = 0; valve < size; ++valve) {
        cave.valves.push_back({.name = nth_name(valve), .rate = valve < flowing ? 1 + random.below(highest_rate) : 0});
    }
    for (Valve& valve : cave.valves) std::swap(valve.rate, cave.valves[random.below(size)].rate);
    random.shuffle(cave.valves);
    const int one_way = random.chance(50) ? 30 : 0;
    const auto dig = [&](Place a, Place b) {
        if (random.chance(50)) std::swap(a, b);
        if (!cave.leads(a, b)) cave.valves[a].tunnels.push_back(b);
        if (!random.chance(one_way) && !cave.leads(b, a)) cave.valves[b].tunnels.push_back(a);
    };
    for (Place valve = 1; valve < cave.size(); ++valve) {
        if (random.chance(95)) dig(valve, random.below(valve));
    }
    for (int loops = random.below(size); loops > 0; --loops) {
        const Place a = random.below(cave.size());
        dig(a, random.below(cave.size()));
    }
    return cave;
}

bool is_legal(const Cave& cave, const Rules& rules, const Plan& plan) {
    Ways ways(cave.graph());
    std::set<Place> open;
    for (const Route& route : plan.routes) {
        const auto places = ways.walk(plan_marks({{route}}, rules.start, Role::current)[0]);
        if (std::ssize(places) > rules.minutes + 1) return false;
        for (std::size_t i = 1; i < places.size(); ++i) {
            if (places[i] != places[i - 1] && !cave.leads(places[i - 1], places[i])) return false;
        }
        for (const Visit& visit : route) {
            if (visit.minute >= std::ssize(places) || places[visit.minute] != visit.valve) return false;
            if (visit.opens && (places[visit.minute - 1] != visit.valve || !open.insert(visit.valve).second))
                return false;
        }
    }
    return std::ssize(plan.routes) == rules.agents && score(cave, rules, plan.routes) == plan.pressure;
}

} // namespace searchlight::valves
