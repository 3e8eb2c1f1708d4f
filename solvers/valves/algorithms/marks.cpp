// What a search shows at a step.
#include <fmt/format.h>

#include <algorithm>

#include "solvers/valves/algorithms/search.hpp"

namespace searchlight::valves {

Marks ValvesSearch::mark(const SearchState& state, const Step* step) const {
    Marks marks;
    if (state.phase == Phase::distances) {
        // The longest known distance keeps changing, so the top of the colour scale is fixed beforehand.
        marks.numbers = {
            .label = "Distance",
            .values = state.measuring.flooded,
            .known = state.measuring.flood.seen,
            .highest = std::clamp(rules_.minutes * 2 / 3, 2, std::max(2, static_cast<int>(cave_->size())))};
    }
    if (state.phase >= Phase::search) {
        marks.paths = plan_marks(state.best, rules_.start, Role::found);
        if (!state.done)
            std::ranges::move(plan_marks(trying(state, rules_), rules_.start, Role::current),
                              std::back_inserter(marks.paths));
    }
    if (step == nullptr) return marks;
    if (!state.stack.empty()) marks.node = step->node != no_node ? step->node : state.stack.back().node;
    const Kind kind = kind_of(*step);
    if (kind == Kind::cut || kind == Kind::mirror || kind == Kind::hit) {
        mark_cut(state, *step, marks);
    } else if (kind == Kind::shorten) {
        const Place to = state.measuring.changes.back().to;
        const auto note = [&](std::string_view word, Place valve) {
            return fmt::format("{} {:.12}", word, (*cave_)[valve].name);
        };
        marks.places = {
            {step->place, Role::frontier,
             note("from", step->place) + fmt::format(": {} there", state.matrix().at(step->place, step->other))},
            {to, Role::frontier, note("to", to) + fmt::format(": {} onward", state.matrix().at(step->other, to))},
            {step->other, Role::current, note("through", step->other)}};
        marks.pairs = {{step->place, step->other, Role::frontier}, {step->other, to, Role::frontier}};
    } else if (step->phase < static_cast<int>(Phase::search)) {
        // A dry valve is drawn without its name.
        const Valve& valve = (*cave_)[step->place];
        marks.places = {{step->place, Role::current, valve.rate == 0 ? fmt::format("{:.12}", valve.name) : ""}};
    } else if (step->place != nowhere) {
        marks.places = {kind == Kind::record ? PlaceMark{step->place, Role::found, "new best"}
                                             : PlaceMark{step->place}};
    }
    if (state.phase >= Phase::search) mark_own(state, *step, marks);
    return marks;
}

void ValvesSearch::mark_cut(const SearchState& state, const Step& step, Marks& marks) const {
    const Kind kind = kind_of(step);
    const Sentence note = (kind == Kind::hit ? "remembered: " : "at most ") + short_secret(step.value);
    if (step.place == nowhere) {
        marks.places = {{step.other, Role::cut, "handing over, " + note}};
    } else {
        marks.places = {{step.place, Role::cut, note}};
        marks.pairs = {{step.other, step.place, Role::cut}};
    }
    if (kind != Kind::cut) return;
    const StackEntry move = cut_move(state, step);
    Route finish;
    optimistic_gain(*state.network, outlook(state, move, waiting(move)), &finish);
    if (step.place != nowhere) finish.insert(finish.begin(), {step.place, rules_.minutes - move.left});
    std::ranges::stable_sort(finish, {}, &Visit::minute);
    PathMark path{.waypoints = {{step.other}}, .role = Role::cut, .label = "Optimistic finish"};
    for (const Visit& visit : finish) path.waypoints.push_back({visit.valve, visit.minute, true});
    marks.paths.push_back(std::move(path));
}

} // namespace searchlight::valves
