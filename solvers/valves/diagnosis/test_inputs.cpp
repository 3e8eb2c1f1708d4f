// Caves to test a program on. A cave shrinks as neighbouring valves are merged.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "solvers/text/words.hpp"
#include "solvers/valves/fast/solve.hpp"
#include "solvers/valves/puzzle.hpp"

namespace searchlight::valves {
namespace {

constexpr int official_valves = 58;

Place start_of(const Cave& cave, const Sampling& sampling) { return rules_of(cave, sampling.task).start; }

// A solver that tries every route takes far longer on a few valves close together than on an official cave.
bool has_too_many_routes(const Cave& cave, Place start) {
    constexpr int minutes = 30;
    constexpr int always_few = 8; // flowing valves
    constexpr int most_routes = 250'000;
    return cave.flowing() > always_few &&
           !for_each_route(collapse(cave, start, minutes), minutes, most_routes, [](ValveSet, std::int64_t) {});
}

// Solvers may rely on what the official caves share with the example: the start is dry, tunnels go both ways, rates
// differ, dry valves are corridors, every valve is well within reach, and each agent has a valve to open.
bool is_acceptable(const Cave& cave, const Sampling& sampling) {
    constexpr int most_flowing = 15;
    constexpr int farthest = 20;
    const Place start = start_of(cave, sampling);
    if (std::ranges::any_of(cave.valves, [](const Valve& valve) { return valve.tunnels.empty(); })) return false;
    if (sampling.wild) return cave.flowing() > 0 && cave.flowing() <= max_flowing && !has_too_many_routes(cave, start);
    if (cave[start].rate > 0 || cave.flowing() < 2 || cave.flowing() > most_flowing) return false;
    const WaysFrom ways(cave.graph(), start);
    std::set<std::int64_t> rates;
    for (Place at = 0; at < cave.size(); ++at) {
        const Valve& valve = cave[at];
        const bool usual = valve.rate > 0 ? rates.insert(valve.rate).second : valve.tunnels.size() == 2;
        if ((at != start && (!usual || valve.name.size() != 2)) || ways.distance(at) > farthest) return false;
        if (!std::ranges::all_of(valve.tunnels, [&](Place to) { return cave.leads(to, at); })) return false;
    }
    return !has_too_many_routes(cave, start);
}

void draw_rates(Random& random, Cave& cave) {
    std::vector<int> rates(24);
    std::iota(rates.begin(), rates.end(), 2);
    random.shuffle(rates);
    for (std::size_t drawn = 0; Valve & valve : cave.valves) {
        if (valve.rate > 0) valve.rate = rates[drawn++ % rates.size()];
    }
}

// A tree of flowing valves and a loop or two. Long corridors make the time run out even when the valves are few.
Cave random_cave(Random& random, int flowing, int longest_corridor) {
    Cave cave;
    cave.valves.resize(flowing + 1, {.rate = 1});
    cave.valves[0].rate = 0;
    const auto dig = [&](Place from, Place to) {
        for (int length = random.between(0, longest_corridor); length > 0; --length) {
            cave.valves.emplace_back();
            cave.connect(std::exchange(from, cave.size() - 1), cave.size() - 1);
        }
        cave.connect(from, to);
    };
    for (int valve = 1; valve <= flowing; ++valve) dig(random.below(valve), valve);
    for (int loops = random.below(flowing / 3 + 2); loops > 0; --loops) {
        const int from = random.below(flowing);
        dig(from, random.between(from + 1, flowing));
    }
    draw_rates(random, cave);
    return shuffled(random, std::move(cave));
}

void make_wild(Random& random, Cave& cave) {
    const auto any = [&]() -> Valve& { return cave.valves[random.below(cave.size())]; };
    if (random.chance(30)) cave.valves[cave.find("AA")].rate = random.between(1, 25);
    if (Valve& valve = any(); random.chance(30)) valve.rate = any().rate;
    if (Valve& valve = any(); random.chance(30) && valve.tunnels.size() > 1) valve.tunnels.pop_back();
    if (Valve& valve = any(); random.chance(20) && valve.name != "AA") valve.name += "X";
}

// Draws caves from `make` until one is acceptable.
template <class Make>
InputPtr acceptable_cave(Random& random, const Sampling& sampling, const Make& make) {
    for (;;) {
        Cave cave = make();
        if (sampling.wild) make_wild(random, cave);
        const std::string& start = sampling.task.text("start");
        const Place first = cave.find("AA");
        if (const Place namesake = cave.find(start); namesake != nowhere) cave.valves[namesake].name = "AA";
        cave.valves[first].name = start;
        if (is_acceptable(cave, sampling)) return std::make_shared<const Cave>(std::move(cave));
    }
}

InputPtr sample_cave_input(const Sampling& sampling, double scale) {
    Random random(sampling.seed);
    return acceptable_cave(random, sampling, [&] {
        if (scale > 0.6 && random.chance(50))
            return generate_cave({random.next(), static_cast<int>(scale * official_valves), "official"});
        const int flowing = random.between(2, 4) + static_cast<int>(scale * 9);
        return random_cave(random, flowing, random.between(0, scale < 0.1 ? 1 : 2 + 12 / flowing));
    });
}

// `kept` takes over the tunnels of its neighbour `gone`.
void merge(Cave& cave, Place kept, Place gone) {
    std::ranges::copy(cave[gone].tunnels, std::back_inserter(cave.valves[kept].tunnels));
    for (Place at = 0; at < cave.size(); ++at) {
        std::set<Place> seen{at};
        for (Place to : std::exchange(cave.valves[at].tunnels, {})) {
            if (to == gone) to = kept;
            if (seen.insert(to).second) cave.valves[at].tunnels.push_back(to > gone ? to - 1 : to);
        }
    }
    cave.valves.erase(cave.valves.begin() + gone);
}

void merge_any(Random& random, Cave& cave, const Sampling& sampling) {
    const Place gone = random.below(cave.size());
    const std::vector<Place>& tunnels = cave[gone].tunnels;
    if (gone == start_of(cave, sampling) || tunnels.empty()) return;
    const Place kept = tunnels[random.below(tunnels.size())];
    if (kept == gone) return;
    // A valve that becomes a junction must flow.
    if (kept != start_of(cave, sampling) && cave[kept].rate == 0 && tunnels.size() > 2)
        cave.valves[kept].rate = cave[gone].rate;
    merge(cave, kept, gone);
}

void remove_dry_dead_ends(Cave& cave, const Sampling& sampling) {
    for (Place at = 0; at < cave.size(); ++at) {
        if (cave[at].rate > 0 || cave[at].tunnels.size() != 1 || cave[at].tunnels[0] == at ||
            at == start_of(cave, sampling))
            continue;
        merge(cave, cave[at].tunnels[0], at);
        return remove_dry_dead_ends(cave, sampling);
    }
}

bool has_plain_name(const Valve& valve) { return valve.name.size() == 2 && valve.name[0] == valve.name[1]; }

// Names the valves BB, CC, DD and so on, which are easier to follow.
void rename_plainly(Cave& cave, const Sampling& sampling) {
    const Place start = start_of(cave, sampling);
    char letter = 'A';
    for (Place at = 0; at < cave.size() && cave.size() < 26; ++at) {
        if (at == start) continue;
        if (same_name(std::string(2, ++letter), cave[start].name)) ++letter;
        cave.valves[at].name = std::string(2, letter);
    }
}

std::vector<InputPtr> smaller_caves(const InputPtr& input, const Sampling& sampling) {
    const Cave& cave = input->as<Cave>();
    std::vector<InputPtr> found;
    Random fresh(sampling.seed);
    // Few valves with corridors, and then more valves without.
    for (int flowing = 2; flowing <= 7; ++flowing) {
        for (int i = 0; i < 8 * flowing; ++i) {
            found.push_back(
                acceptable_cave(fresh, sampling, [&] { return random_cave(fresh, flowing, flowing < 6 ? i % 2 : 0); }));
        }
    }
    constexpr Place most_valves = 200; // a larger cave would take longer to shrink than anyone waits
    if (cave.size() > most_valves) return found;

    const auto add = [&](const auto& change) {
        Cave changed = cave;
        change(changed);
        if (!sampling.wild) remove_dry_dead_ends(changed, sampling);
        if (is_acceptable(changed, sampling)) found.push_back(std::make_shared<const Cave>(std::move(changed)));
    };
    Random random(sampling.seed);
    for (int merges = static_cast<int>(cave.size()) / 2; merges > 0; merges /= 2) {
        // With other rates, a cave that no longer fails may fail again.
        for (int i = 0; i < (merges == 1 ? 60 : 12); ++i) {
            add([&](Cave& changed) {
                for (int done = 0; done < merges; ++done) merge_any(random, changed, sampling);
                // Some bugs show only when time runs out. Flowing valves use up more time than dry ones, so fewer are
                // needed.
                for (Place at = 0; at < changed.size() && i % 6 > 3; ++at) {
                    if (at != start_of(changed, sampling)) changed.valves[at].rate = 1;
                }
                if (i % 3 > 0) draw_rates(random, changed);
                if (i % 3 > 1) reorder(random, changed); // a bug may depend on the order
            });
        }
    }
    for (Place at = 0; at < cave.size(); ++at) {
        for (const Place to : cave[at].tunnels) {
            if (to == at) continue;
            if (at != start_of(cave, sampling)) add([&](Cave& changed) { merge(changed, to, at); });
            add([&](Cave& changed) {
                std::erase(changed.valves[at].tunnels, to);
                std::erase(changed.valves[to].tunnels, at);
            });
        }
        add([&](Cave& changed) { changed.valves[at].rate = 0; });
    }
    add([&](Cave& changed) { rename_plainly(changed, sampling); });
    return found;
}

InputSize size_of_cave(const InputPtr& input, const Task& /*task*/) {
    const Cave& cave = input->as<Cave>();
    std::int64_t tunnels = 0;
    for (const Valve& valve : cave.valves) tunnels += std::ssize(valve.tunnels);
    return {{cave.size(), cave.flowing(), tunnels, std::ranges::all_of(cave.valves, has_plain_name) ? 0 : 1},
            fmt::format("{}, {} with flow", cave.summary(), cave.flowing()),
            cave.size() <= 8};
}

Workings openings_listed(const Observation& failure, const Limits& limits) {
    const CavePtr cave = cave_of(failure.input);
    const Rules rules = rules_of(*cave, failure.task);
    const auto [plan, stop] = solve(cave, rules, limits);
    Workings workings;
    for (int agent = 0; agent < rules.agents && stop == Stop::none; ++agent) {
        for (const Visit& visit : plan.routes[agent]) {
            workings.lines.push_back(fmt::format("{} {} {} in minute {}: rate {} x {} left = {}", agent_name(agent),
                                                 agent == 0 ? "open" : "opens", (*cave)[visit.valve].name, visit.minute,
                                                 grouped((*cave)[visit.valve].rate), rules.minutes - visit.minute,
                                                 grouped(release(*cave, rules, visit))));
        }
    }
    return workings;
}

} // namespace

const Testing program_testing{.sample = sample_cave_input,
                              .smaller = smaller_caves,
                              .size = size_of_cave,
                              .workings = openings_listed,
                              .fitting_mistakes = fitting_mistakes,
                              .patterns = patterns,
                              .inquire = inquire};

} // namespace searchlight::valves
