// Routes come a line for each agent, in one of two readings: the valves that it opens, or where it stands after
// each minute, so that a name said twice opens that valve.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "solvers/text/sentence.hpp"
#include "solvers/text/words.hpp"
#include "solvers/valves/fast/solve.hpp"
#include "solvers/valves/puzzle.hpp"

namespace searchlight::valves {
namespace {

enum Reading { openings, positions };

using Names = std::vector<Place>;

// Splits at `|` and `;` too. What stands before a colon is a label, such as "You:".
Result<std::vector<Names>> read_routes(const Cave& cave, const Rules& rules, const Text& work) {
    constexpr std::size_t most_names = max_minutes + 2;
    std::vector<Names> routes;
    for (const Line& raw : work.lines) {
        if (is_fence(raw)) continue;
        const Line line = unwrap(raw);
        const std::string_view text = line.text;
        bool fresh = true;
        for (std::size_t at = 0, end = 0; at < text.size(); at = std::max(end, at + 1)) {
            if (text[at] == '|' || text[at] == ';' || text[at] == ']') fresh = true;
            if (!is_letter_or_digit(text[at])) continue;
            if (const auto stop = fresh ? text.find_first_of(":|;]", at) : text.size();
                stop < text.size() && text[stop] == ':') {
                end = stop;
                continue;
            }
            for (end = at; end < text.size() && is_letter_or_digit(text[end]);) ++end;
            const std::string_view name = text.substr(at, end - at);
            const Place valve = cave.find(name);
            if (valve == nowhere) {
                return line.refuse(at, fmt::format("this cave has no valve {:.40}; list only valves' names", name));
            }
            if (std::exchange(fresh, false)) routes.emplace_back();
            if (std::ssize(routes) > rules.agents) {
                return line.refuse(at, fmt::format("this is route {}, but the task has {}; put each route on one line",
                                                   routes.size(), counted(rules.agents, "agent")));
            }
            if (routes.back().size() == most_names) {
                return line.refuse(at, fmt::format("this route is over the limit of {} minutes", grouped(max_minutes)));
            }
            routes.back().push_back(valve);
        }
    }
    if (routes.empty())
        return refuse("there is no route here; list the valves that each agent opens, such as DD BB JJ");
    return routes;
}

struct Fault {
    int minute = 0;
    int agent = 0;
    Place valve = nowhere;
    std::string what;
};

struct Replay {
    Plan plan; // as far as it is legal
    std::optional<Fault> fault;
    bool lacks_tunnel = false;

    void note(Fault found) {
        if (!fault || found.minute < fault->minute) fault = std::move(found);
    }
};

// Follows one agent until it cannot go on. A dry valve is only passed through.
void walk_route(const Cave& cave, const Rules& rules, std::span<const Place> names, Reading reading, int agent,
                Replay& replay) {
    Route& route = replay.plan.routes[agent];
    Place at = rules.start;
    int minute = 0;
    if (reading == positions && names[0] == at) names = names.subspan(1);
    for (const Place next : names) {
        const std::string& name = cave[next].name;
        bool opens = cave[next].rate > 0;
        int takes = 1;
        if (reading == positions) {
            if (next != at && !cave.leads(at, next)) {
                replay.lacks_tunnel = true;
                return replay.note(
                    {minute + 1, agent, next, fmt::format("no tunnel leads from {} to {}", cave[at].name, name)});
            }
            // Staying on at a valve of one's own is waiting.
            opens = opens && next == at &&
                    std::ranges::none_of(route, [&](const Visit& visit) { return visit.opens && visit.valve == next; });
        } else {
            const WaysFrom flood(cave.graph(), at);
            if (flood.distance(next) == no_way) {
                return replay.note(
                    {minute + 1, agent, next, fmt::format("no way leads from {} to {}", cave[at].name, name)});
            }
            takes = flood.distance(next) + (opens ? 1 : 0);
        }
        minute += takes;
        if (minute > rules.minutes) {
            return replay.note(
                {minute, agent, next,
                 fmt::format("{} comes too late, as there are only {}", name, counted(rules.minutes, "minute"))});
        }
        if (takes > 0) route.push_back({next, minute, opens});
        at = next;
    }
}

// Everything stops at the first fault.
Replay replay_routes(const Cave& cave, const Rules& rules, const std::vector<Names>& routes, Reading reading) {
    Replay replay{.plan = idle_plan(rules)};
    std::multimap<int, std::pair<int, Place>> by_minute;
    for (int agent = 0; agent < std::ssize(routes); ++agent) {
        walk_route(cave, rules, routes[agent], reading, agent, replay);
        for (const Visit& visit : replay.plan.routes[agent]) {
            if (visit.opens) by_minute.emplace(visit.minute, std::pair(agent, visit.valve));
        }
    }
    std::map<Place, int> opened;
    for (const auto& [minute, opening] : by_minute) {
        const auto [agent, valve] = opening;
        if (const auto [first, fresh] = opened.emplace(valve, minute); !fresh) {
            replay.note({minute, agent, valve,
                         fmt::format("{} was already opened in minute {}", cave[valve].name, first->second)});
        }
    }
    for (int agent = 0; replay.fault && agent < rules.agents; ++agent) {
        const int last = replay.fault->minute - (agent < replay.fault->agent ? 0 : 1);
        std::erase_if(replay.plan.routes[agent], [&](const Visit& visit) { return visit.minute > last; });
    }
    replay.plan.pressure = score(cave, rules, replay.plan.routes);
    return replay;
}

// The few valves at which a plan loses most against the best. The losses are secret if they add up to the answer.
std::vector<Witness> losses(const PlanEvidence& checked, const Plan& best) {
    const Cave& cave = *checked.cave;
    const Rules& rules = checked.rules;
    const Plan& plan = checked.plan;
    constexpr std::size_t most = 3;
    std::map<Place, int> theirs;
    for (const Route& route : plan.routes) {
        for (const Visit& visit : route) {
            if (visit.opens) theirs[visit.valve] = visit.minute;
        }
    }
    std::multimap<std::int64_t, std::pair<Place, std::string>, std::greater<>> ranked;
    for (const Route& route : best.routes) {
        for (const Visit& visit : route) {
            const bool shut = !theirs.contains(visit.valve);
            const int minute = shut ? rules.minutes : theirs[visit.valve];
            const std::int64_t loss = (minute - visit.minute) * cave[visit.valve].rate;
            if (loss <= 0) continue;
            const auto when =
                shut ? "stays shut" : fmt::format("opens {} later", counted(minute - visit.minute, "minute"));
            ranked.emplace(loss, std::pair(visit.valve, when));
        }
    }
    while (ranked.size() > most) ranked.erase(std::prev(ranked.end()));
    std::int64_t total = plan.pressure;
    for (const auto& [loss, what] : ranked) total += loss;
    std::vector<Witness> findings;
    for (const auto& [loss, what] : ranked) {
        const auto& [valve, when] = what;
        const auto evidence = std::make_shared<PlanEvidence>(checked);
        evidence->pointed_at = {valve, Role::cut, when};
        findings.emplace_back(compose("Against the best plan, {} {}, which costs {}.", cave[valve].name, when,
                                      secret_if(total == best.pressure, loss)),
                              evidence);
    }
    return findings;
}

} // namespace

Result<Review> review(const InputPtr& input, const Task& task, const Text& work, ChosenReading reading,
                      const Limits& limits) {
    const CavePtr cave = cave_of(input);
    const Rules rules = rules_of(*cave, task);
    const auto routes = read_routes(*cave, rules, work);
    if (!routes) return std::unexpected(routes.error());
    const bool repeats = std::ranges::any_of(
        *routes, [](const Names& names) { return std::ranges::adjacent_find(names) != names.end(); });
    const int* chosen = reading ? std::get_if<int>(&*reading) : nullptr;
    const Reading used = (chosen != nullptr ? *chosen == positions : repeats) ? positions : openings;
    const Replay replay = replay_routes(*cave, rules, *routes, used);
    const auto evidence = std::make_shared<PlanEvidence>(cave, rules, replay.plan);
    Review result{.readings = {"The valves that are opened", "The position after each minute"},
                  .reading = used,
                  .ambiguous = chosen == nullptr && replay.lacks_tunnel,
                  .evidence = evidence};
    const std::int64_t pressure = replay.plan.pressure;
    // An illegal plan needs the best only to tell whether its score may be the answer, which is not worth a wait.
    constexpr double brief_seconds = 0.1;
    const Outcome best = solve(cave, rules, replay.fault ? limits.within(brief_seconds) : limits);
    const std::int64_t lost = best.plan.pressure - pressure;
    const Sentence released = secret_if(lost <= 0, pressure);

    if (const auto& fault = replay.fault) {
        evidence->fault = fault->valve;
        const auto who = rules.agents > 1 ? fmt::format(" ({})", agent_name(fault->agent)) : "";
        result.findings = {
            {fmt::format("The first illegal move is in minute {}{}: {}.", fault->minute, who, fault->what)},
            {compose("The valves opened before it release {}.", released)}};
    } else if (lost > 0) {
        result.findings = losses(*evidence, best.plan);
        result.findings.emplace(result.findings.begin(),
                                compose("This plan is legal and releases {}, which is {}{} short of the best.",
                                        released, best.stop == Stop::none ? "" : "at least ", secret(lost)));
    } else {
        result.stop = best.stop;
        result.correct = best.stop == Stop::none;
        result.findings.emplace_back(compose(
            "This plan is legal and releases {}, {}.", released,
            result.correct ? "which is the most that any can" : "and no better one was found in the time allowed"));
    }
    return result;
}

} // namespace searchlight::valves
