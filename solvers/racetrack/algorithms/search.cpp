#include "solvers/racetrack/algorithms/search.hpp"

#include <fmt/format.h>

#include "solvers/text/words.hpp"

namespace searchlight::racetrack {

RacetrackSearch::RacetrackSearch(std::shared_ptr<const MeasuredMap> measured, const Rules& rules, std::string_view item,
                                 const PhaseInfo& scan, const std::vector<CodeLine>& code)
    : measured_(std::move(measured)),
      rules_(rules),
      info_{.phases = {{"Flood from S", "A breadth-first search learns how far each cell is from the start."},
                       {"Flood from E", "Another breadth-first search learns how far each cell is from the end."},
                       {scan.title, scan.purpose, "scan"}},
            .kinds = {{.name = "begin", .role = Role::frontier},
                      {.name = "visit", .role = Role::current, .item = true, .work = true, .value = "distance"},
                      {.name = "reach", .role = Role::frontier, .value = "distance"},
                      {.name = "flooded", .role = Role::done, .value = "cells"},
                      {.name = "start", .role = Role::current, .item = true, .value = "distance"},
                      {.name = "too-long", .role = Role::cut, .work = true, .extra = "length"},
                      {.name = "too-little", .role = Role::cut, .work = true, .value = "saving", .extra = "length"},
                      {.name = "cheat",
                       .role = Role::found,
                       .find = true,
                       .work = true,
                       .key = true,
                       .value = "saving",
                       .extra = "length"},
                      {.name = "open", .role = Role::current, .item = true},
                      {.name = "spread", .role = Role::frontier, .work = true, .value = "distance"},
                      {.name = "result", .role = Role::done, .value = "cheats"}},
            .code = {{"for source in S, E:", {}},
                     {"  queue = [source]", {kind::begin}},
                     {"  while queue:", {}},
                     {"    cell = queue.pop_front()", {kind::visit}},
                     {"    for each unseen neighbour:", {}},
                     {"      queue it, one further", {kind::reach}},
                     {"  keep the distances", {kind::flooded}}},
            .item = item,
            .best = "cheats"} {
    info_.code.insert(info_.code.end(), code.begin(), code.end());
    info_.code.push_back({"return count", {kind::result}});
    info_.kinds[kind::visit].choice = info_.kinds[kind::spread].choice = {
        "Which cell leaves the queue next?",
        "A queue gives up the cell that has waited longest, so nearer cells always come before farther ones."};
    info_.kinds[kind::start].choice = {"From which cell does the scan try cheats next?",
                                       "The scan takes the track in reading order: left to right, then the next row."};
    info_.kinds[kind::open].choice = {"Which wall is opened next?",
                                      "It is the next wall, in reading order, with track on two opposite sides."};
}

Steps RacetrackSearch::flood_from_both_ends(SearchState& state) const {
    Flood& flood = state.flood;
    const auto report = [&state](Flood::Action action) -> std::optional<Step> {
        if (action == Flood::Action::expanded) return std::nullopt;
        state.note_queue();
        const auto [place, distance] = state.flood.current;
        if (action == Flood::Action::taken)
            return Step{.kind = kind::visit, .phase = state.phase, .place = place, .value = distance};
        return Step{.kind = kind::reach,
                    .phase = state.phase,
                    .place = state.flood.queue.back().place,
                    .other = place,
                    .value = distance + 1};
    };
    while (state.phase != phase::scan) {
        if (!flood.under_way()) {
            co_yield checkpoint;
            flood.begin(map().count(), map().place(state.phase == phase::from_start ? map().start : map().end));
            co_yield Step{.kind = kind::begin, .phase = state.phase, .place = flood.current.place};
        }
        co_yield flood_track(flood, report);
        const Step flooded{.kind = kind::flooded, .phase = state.phase++, .value = flood.reached};
        flood = {};
        co_yield flooded;
    }
}

Step RacetrackSearch::finish(SearchState& state) {
    state.finished = true;
    return scan_step(state, kind::result, nowhere, state.tally.count);
}

bool RacetrackSearch::discovers(const Step& step, const Selection& selection) const {
    if (selection.place == nowhere || step.place != selection.place) return false;
    return selection.other == nowhere || (step.phase == phase::scan && step.other == selection.other);
}

Sentence RacetrackSearch::describe(const SearchState& state, const Step& step) const {
    const char source = step.phase == phase::from_start ? 'S' : 'E';
    const std::string here = step.place == nowhere ? "" : name(map().cell(step.place));
    switch (step.kind) {
        case kind::begin:
            return fmt::format("Flood from {} at {}, to learn how far every cell is from it.", source, here);
        case kind::visit:
            return fmt::format("Take {} from the queue: it is {} from {}.", here, counted(step.value, "move"), source);
        case kind::reach:
            return fmt::format("{} is new, and {} from {}: add it to the queue.", here, counted(step.value, "move"),
                               source);
        case kind::flooded:
            return fmt::format("The flood from {} reached {}{}.", source, counted(step.value, "cell"),
                               measured_->has_route() ? "; the honest time is " + grouped(measured_->honest)
                                                      : fmt::format(", but not {}", source == 'S' ? 'E' : 'S'));
        case kind::start:
            return fmt::format("Try the cheats that start at {}, {} from S.", here, counted(step.value, "move"));
        case kind::result:
            if (!measured_->has_route()) return "S cannot reach E, so there is no answer.";
            return fmt::format("Done: {} at least {}, of {} tried.", counted(step.value, "cheat saves", "cheats save"),
                               grouped(rules_.minimum), counted(state.tried, "pair"));
        default:
            return measured_->explain(map().cell(step.place), map().cell(step.other), rules_);
    }
}

Inspection RacetrackSearch::show(const SearchState& state) const {
    Inspection inspection;
    if (state.phase != phase::from_start) {
        inspection.add("Honest time", measured_->has_route() ? grouped(measured_->honest) : "no route");
    }
    if (state.phase == phase::scan) {
        if (state.inside) inspection.add(state.opens_walls ? "Wall" : "Start", name(state.from));
        if (state.inside && state.to) inspection.add("End", name(*state.to));
        inspection.add(state.opens_walls ? "Walls tried" : "Pairs tried", grouped(state.tried));
        inspection.add(state.opens_walls ? "Walls that count" : "Cheats", secret(state.tally.count));
        if (state.tally.best) inspection.add("Best saving", secret(state.tally.best->saving));
    } else {
        inspection.add("Flood from", state.phase == phase::from_start ? "S" : "E");
    }
    if (!state.flood.under_way()) return inspection;
    inspection.add("Distance", grouped(state.flood.current.distance));
    inspection.add("Cells reached", grouped(state.flood.reached));
    inspection.list("Queue", state.flood.queue.size(), [&](std::size_t i) {
        return fmt::format("{} at {}", name(map().cell(state.flood.queue[i].place)),
                           grouped(state.flood.queue[i].distance));
    });
    return inspection;
}

Marks RacetrackSearch::mark(const SearchState& state, const Step* step) const {
    if (step == nullptr || state.finished) return {};
    Marks marks;
    const Role role = info_.kinds[step->kind].role;
    if (step->phase != phase::scan || state.opens_walls) {
        const bool to_end = step->phase == phase::from_end;
        marks.numbers = {.label = to_end ? "Distance to E" : "Distance from S",
                         .values = to_end ? measured_->to_end : measured_->from_start,
                         .known = state.flood.seen,
                         .none = unreached};
    }
    if (state.flood.under_way()) {
        state.flood.mark_queue(marks);
        if (state.inside)
            marks.places.push_back({map().place(state.from), step->kind == kind::spread ? Role::current : role});
        marks.places.push_back({state.flood.current.place});
    } else if (state.inside) {
        marks.places.push_back({map().place(state.from)});
        if (state.to) marks.pairs.push_back({map().place(state.from), map().place(*state.to), role});
    }
    return marks;
}

Solution RacetrackSearch::result(const SearchState& state) const {
    return solution(measured_->honest_time(), state.tally);
}

} // namespace searchlight::racetrack
