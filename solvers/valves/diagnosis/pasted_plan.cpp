#include "solvers/valves/diagnosis/pasted_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "solvers/valves/fast/solve.hpp"

namespace searchlight::valves {
namespace {

using Names = std::vector<Place>;

// A route ends at a line end, `|`, `;` or `]`. What stands before a colon is a label, such as "You:".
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

// The few valves at which a plan loses most against the best. The losses are secret if they add up to the answer.
std::vector<Witness> losses(const PlanEvidence& checked, const Plan& best) {
    constexpr std::size_t most = 3;
    const Cave& cave = *checked.cave;
    std::map<Place, int> theirs;
    for (const auto& [agent, visit] : checked.plan.openings()) theirs[visit.valve] = visit.minute;
    std::multimap<std::int64_t, PlaceMark, std::greater<>> ranked;
    for (const auto& [agent, visit] : best.openings()) {
        const bool shut = !theirs.contains(visit.valve);
        const int delay = (shut ? checked.rules.minutes : theirs[visit.valve]) - visit.minute;
        const std::string when = shut ? "stays shut" : fmt::format("opens {} later", counted(delay, "minute"));
        if (delay > 0) ranked.insert({delay * cave[visit.valve].rate, {visit.valve, Role::cut, when}});
    }
    while (ranked.size() > most) ranked.erase(std::prev(ranked.end()));
    std::int64_t total = checked.plan.pressure;
    for (const auto& [loss, mark] : ranked) total += loss;
    std::vector<Witness> findings;
    for (const auto& [loss, mark] : ranked) {
        const auto evidence = std::make_shared<PlanEvidence>(checked);
        evidence->pointed_at = mark;
        findings.emplace_back(compose("Against the best plan, {} {}, which costs {}.", cave[mark.place].name, mark.note,
                                      secret_if(total == best.pressure, loss)),
                              evidence);
    }
    return findings;
}

} // namespace

Result<PastedWork> read_pasted_plan(const Cave& cave, const Rules& rules, const Text& text,
                                    std::optional<int> reading) {
    const auto routes = read_routes(cave, rules, text);
    if (!routes) return std::unexpected(routes.error());
    std::string places;
    bool repeats = false; // a list of positions repeats each valve that is opened
    bool jumps = false;   // a list of positions never skips a valve
    for (const Names& route : *routes) {
        if (!places.empty()) places += " |";
        repeats = repeats || std::ranges::adjacent_find(route) != route.end();
        for (Place at = rules.start; const Place next : route) {
            places += " " + cave[next].name;
            jumps = jumps || (next != at && !cave.leads(at, next));
            at = next;
        }
    }
    const bool by_minute = reading ? reading == 1 : repeats;
    return PastedWork{.events = {{fmt::format("@{}{}", by_minute ? pasted_positions : pasted_openings, places)}},
                      .readings = {.names = {"The valves that are opened", "The position after each minute"},
                                   .used = by_minute ? 1 : 0,
                                   .is_guess = !reading && repeats && jumps}};
}

Appraisal appraise_plan(const PlanEvidence& checked, const Limits& limits) {
    // An illegal plan needs the best only to tell whether its score may be the answer, which is not worth a wait.
    constexpr double brief_seconds = 0.1;
    const bool is_legal = checked.fault == nowhere;
    const Outcome best = solve(checked.cave, checked.rules, is_legal ? limits : limits.within(brief_seconds));
    const std::int64_t lost = best.plan.pressure - checked.plan.pressure;
    const Sentence released = secret_if(lost <= 0, checked.plan.pressure);
    if (!is_legal) return {.details = {{compose("The valves opened before it release {}.", released)}}};

    const bool is_proved = best.stop == Stop::none;
    const Sentence comparison =
        lost > 0    ? compose("which is {}{} short of the best", is_proved ? "" : "at least ", secret(lost))
        : is_proved ? "which is the most that any can"
                    : "and no better one was found in the time allowed";
    const Witness verdict{compose("This plan is legal and releases {}, {}.", released, comparison),
                          std::make_shared<PlanEvidence>(checked)};
    if (lost > 0) return {.verdict = verdict, .details = losses(checked, best.plan)};
    return {.verdict = verdict, .is_answer = is_proved, .stop = best.stop};
}

} // namespace searchlight::valves
