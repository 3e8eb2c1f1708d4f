#include "solvers/racetrack/algorithms/search.hpp"

#include <fmt/core.h>

#include "solvers/text/words.hpp"

namespace searchlight::racetrack {

RacetrackSearch::RacetrackSearch(const MapPtr& map, const Rules& rules)
    : measured_(MeasuredMap::measure(map)), rules_(rules) {}

SearchInfo RacetrackSearch::make_info(std::string_view item, const std::vector<CodeLine>& scan) {
    SearchInfo info{
        .phases = {"flood from S", "flood from E", "scan"},
        .kinds = {{.name = "begin", .role = Role::frontier},
                  {.name = "visit", .role = Role::current, .item = true, .value = "distance"},
                  {.name = "reach", .role = Role::frontier, .value = "distance"},
                  {.name = "flooded", .role = Role::done, .value = "cells"},
                  {.name = "start", .role = Role::current, .item = true, .value = "distance"},
                  {.name = "too-long", .role = Role::cut, .extra = "length"},
                  {.name = "too-little", .role = Role::cut, .value = "saving", .extra = "length"},
                  {.name = "cheat", .role = Role::found, .find = true, .value = "saving", .extra = "length"},
                  {.name = "open", .role = Role::current, .item = true},
                  {.name = "spread", .role = Role::frontier, .value = "distance"},
                  {.name = "result", .role = Role::done, .value = "cheats"}},
        .code = {{"for source in S, E:", {}},
                 {"  queue = [source]", {kind::begin}},
                 {"  while queue:", {}},
                 {"    cell = queue.pop_front()", {kind::visit}},
                 {"    for each unseen neighbour:", {}},
                 {"      queue it, one further", {kind::reach}},
                 {"  keep the distances", {kind::flooded}}},
        .item = item,
        .best = "cheats"};
    info.code.insert(info.code.end(), scan.begin(), scan.end());
    info.code.push_back({"return count", {kind::result}});
    return info;
}

std::vector<Cell> RacetrackSearch::cells_in_play() const {
    std::vector<Cell> cells;
    for (int y = 0; y < map().height; ++y) {
        for (int x = 0; x < map().width; ++x) {
            if (measured_->in_play({x, y})) cells.emplace_back(x, y);
        }
    }
    return cells;
}

Step RacetrackSearch::flood_step(SearchState& state) const {
    Flood& flood = state.flood;
    const Cell source = state.phase == phase::from_start ? map().start : map().end;
    Step step{.kind = kind::begin, .phase = state.phase, .place = map().place(source)};
    if (!flood.under_way()) {
        flood.begin(map(), source);
    } else if (flood.reach_next(map())) {
        step.kind = kind::reach;
        step.place = map().place(flood.queue.back().cell);
        step.other = map().place(flood.current.cell);
        step.value = flood.queue.back().distance;
    } else if (!flood.queue.empty()) {
        flood.pop();
        step.kind = kind::visit;
        step.place = map().place(flood.current.cell);
        step.value = flood.current.distance;
    } else {
        step.kind = kind::flooded;
        step.place = nowhere;
        step.value = flood.reached;
        flood = {};
        ++state.phase;
    }
    return step;
}

Step RacetrackSearch::take_start(SearchState& state, Cell from) const {
    state.from = from;
    state.to.reset();
    state.inside = true;
    return {.kind = kind::start,
            .phase = phase::scan,
            .place = map().place(from),
            .value = measured_->before(from),
            .best = state.tally.count};
}

Step RacetrackSearch::finish(SearchState& state) {
    state.finished = true;
    return {.kind = kind::result, .phase = phase::scan, .value = state.tally.count, .best = state.tally.count};
}

bool RacetrackSearch::discovers(const Step& step, const Selection& selection) const {
    if (selection.place == nowhere || step.place != selection.place) return false;
    return selection.other == nowhere || (step.phase == phase::scan && step.other == selection.other);
}

std::string RacetrackSearch::describe(const SearchState& state, const Step& step) const {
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
            return measured_->verdict(map().cell(step.place), map().cell(step.other), rules_).sentence;
    }
}

Inspection RacetrackSearch::show(const SearchState& state) const {
    Inspection inspection;
    const auto field = [&](std::string label, std::string value, bool spoiler = false) {
        inspection.fields.push_back({std::move(label), std::move(value), spoiler});
    };
    if (state.phase != phase::from_start) {
        field("Honest time", measured_->has_route() ? grouped(measured_->honest) : "no route");
    }
    if (state.phase == phase::scan) {
        if (state.inside) field(scans_pairs() ? "Start" : "Wall", name(state.from));
        if (state.inside && state.to) field("End", name(*state.to));
        field(scans_pairs() ? "Pairs tried" : "Walls tried", grouped(state.tried));
        field(scans_pairs() ? "Cheats" : "Walls that count", grouped(state.tally.count), true);
        if (state.tally.best) field("Best saving", grouped(state.tally.best->saving), true);
    } else {
        field("Flood from", state.phase == phase::from_start ? "S" : "E");
    }
    if (!state.flood.under_way()) return inspection;
    field("Distance", grouped(state.flood.current.distance));
    field("Cells reached", grouped(state.flood.reached));
    inspection.container = "Queue";
    inspection.size = state.flood.queue.size();
    for (const Flood::Entry& entry : state.flood.queue) {
        if (inspection.entries.size() == Inspection::most_entries) break;
        inspection.entries.push_back(fmt::format("{} at {}", name(entry.cell), grouped(entry.distance)));
    }
    return inspection;
}

Solution RacetrackSearch::result(const SearchState& state) const {
    return solution(measured_->honest_time(), state.tally);
}

} // namespace searchlight::racetrack
