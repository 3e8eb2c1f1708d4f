#include "app/views/valves/view_model.hpp"

#include <ranges>

#include "app/views/valves/view.hpp"

namespace searchlight::valves {
namespace {

// Null unless it is about this very cave.
const PlanEvidence* plan_evidence(const Evidence* evidence, const Cave& cave) {
    const auto* plan = dynamic_cast<const PlanEvidence*>(evidence);
    return plan != nullptr && plan->cave.get() == &cave ? plan : nullptr;
}

ShownPlan shown(std::string label, const Rules& rules, Plan plan) {
    std::vector until(plan.routes.size(), static_cast<float>(rules.minutes));
    return {.label = std::move(label), .rules = rules, .plan = std::move(plan), .until = std::move(until)};
}

// Takes the agents' paths of one role out of the marks. The optimistic finish of a cut counts as the first agent's.
std::optional<ShownPlan> take_plan(ViewModel& model, Role role, std::string label) {
    Plan plan = idle_plan(model.rules);
    const auto take = [&](const PathMark& path) {
        const int agent = role == Role::cut ? 0 : path.category;
        if (path.role != role || agent < 0 || agent >= model.rules.agents) return false;
        for (const auto& [valve, minute, opens] : std::span(path.waypoints).subspan(1))
            plan.routes[agent].push_back({valve, minute, opens});
        return true;
    };
    if (std::erase_if(model.marks.paths, take) == 0) return std::nullopt;
    plan.pressure = score(model.cave, model.rules, plan.routes);
    return shown(std::move(label), model.rules, std::move(plan));
}

void mark_plans(ViewModel& model) {
    for (const auto* plan : {&model.behind, &model.front}) {
        if (!*plan) continue;
        for (PathMark& path : plan_marks((*plan)->plan, (*plan)->rules.start, Role::current)) {
            path.faint = plan == &model.behind;
            path.until = (*plan)->until[path.category];
            model.marks.paths.push_back(std::move(path));
        }
    }
}

// Of the agents whose routes end at the valve, the one that is free first.
std::size_t first_free_at(const Plan& plan, const Rules& rules, Place valve) {
    const auto free_from = [&](const Route& route) {
        const Visit last = route.empty() ? Visit{rules.start} : route.back();
        return last.valve == valve ? last.minute : INT_MAX;
    };
    return std::ranges::min_element(plan.routes, {}, free_from) - plan.routes.begin();
}

// The plan made by the moves from the root to a node. A cut move is left out.
Plan plan_at(const ViewModel& model, Node node) {
    const Index& index = *model.frame.index;
    std::vector<const TreeNode*> path;
    for (; node != no_node; node = index.tree[node].parent) path.push_back(&index.tree[node]);
    const PlanEvidence* outcome = index.outcome ? plan_evidence(index.outcome->evidence.get(), model.cave) : nullptr;
    Plan plan = idle_plan(model.rules);
    std::size_t agent = 0;
    for (const TreeNode* move : path | std::views::reverse) {
        if (opens_valve(static_cast<Kind>(move->kind))) {
            if (static_cast<Kind>(move->kind) == Kind::choose) agent = first_free_at(plan, model.rules, move->other);
            plan.routes[agent].push_back({move->place, model.rules.minutes - static_cast<int>(move->extra)});
        } else if (hands_over(static_cast<Kind>(move->kind))) {
            // Leftovers hands over from a settled route, which is not on the path.
            if (plan.routes[agent].empty() && outcome != nullptr) plan.routes[agent] = outcome->plan.routes[agent];
            ++agent;
        }
    }
    plan.pressure = score(model.cave, model.rules, plan.routes);
    return plan;
}

void show_search(ViewModel& model) {
    const ui::Frame& frame = model.frame;
    const bool done = frame.algorithm_run.finished();
    model.marks = frame.marks();
    model.behind = take_plan(model, Role::found,
                             frame.discrepancy != nullptr     ? "Never claimed"
                             : frame.log != nullptr           ? "Your best"
                             : !done                          ? "Best so far"
                             : frame.algorithm_run.is_exact() ? "Best"
                                                              : "Its result");
    model.front = take_plan(model, Role::current, frame.discrepancy != nullptr ? "The route claimed" : "Being tried");
    if (const auto finish = take_plan(model, Role::cut, ""); finish && frame.readable())
        model.optimistic_finish = finish->plan.routes[0];
    // At speed only the best so far holds still enough to be drawn in full.
    if (done || frame.too_fast()) std::swap(model.front, model.behind);

    if (model.step == nullptr || kind_of(*model.step) != Kind::open) return;
    const int agent = model.state->stack.back().agent;
    const Route& route = model.front->plan.routes[agent];
    const int before = route.size() > 1 ? route[route.size() - 2].minute : 0;
    model.front->until[agent] =
        std::lerp(static_cast<float>(before), static_cast<float>(route.back().minute), frame.ease);
}

void show_result(ViewModel& model, const ViewOptions& options) {
    const ui::Frame& frame = model.frame;
    if (model.best != nullptr && frame.solution() != nullptr) {
        model.front = shown(frame.solution()->exact ? "Best" : "Best so far", model.rules, *model.best);
    }
    if (const PlanEvidence* evidence = plan_evidence(frame.evidence, model.cave)) {
        const char* label = frame.mode == Mode::check ? "Your plan" : "Gives your answer";
        model.behind = std::exchange(model.front, shown(label, evidence->rules, evidence->plan));
        auto& places = model.marks.places;
        if (evidence->rules.start != model.rules.start)
            places.push_back({evidence->rules.start, Role::cut, "starts here"});
        if (evidence->pointed_at) places.push_back(*evidence->pointed_at);
        if (evidence->fault != nowhere) places.push_back({evidence->fault, Role::cut, "illegal move"});
    } else if (frame.mode == Mode::play) {
        model.behind = std::exchange(model.front, shown("Your plan", model.rules, hand_plan(model)));
        if (!options.best_in_play) model.behind.reset();
    }
}

} // namespace

ViewModel view_model_of(const ui::Frame& frame, Ways& ways, const ViewOptions& options) {
    const Cave& cave = frame.input->as<Cave>();
    ViewModel model{.frame = frame, .cave = cave, .ways = ways, .rules = rules_of(cave, frame.task)};
    if (const Solution* solution = frame.secret_solution()) {
        if (const PlanEvidence* best = plan_evidence(solution->evidence.get(), cave)) model.best = &best->plan;
    }
    if (frame.solved || frame.mode != Mode::watch) {
        show_result(model, options);
    } else {
        model.state = frame.state<SearchState>();
        if (model.state != nullptr) model.step = frame.step();
        show_search(model);
    }

    // In a comparison, the selection numbers the left side's nodes.
    const TreeNode* node =
        frame.side == 0 && frame.state<SearchState>() != nullptr ? frame.node(frame.selection.node) : nullptr;
    if (node != nullptr && frame.mode == Mode::watch && frame.rate == 0) {
        if (model.state == nullptr || model.state->done) model.behind = std::move(model.front);
        model.optimistic_finish.clear();
        model.front = shown("Selected node", model.rules, plan_at(model, frame.selection.node));
    }
    if (node != nullptr && frame.run->search().info().kinds[node->kind].role == Role::cut && node->place != nowhere) {
        model.marks.pairs.insert(model.marks.pairs.begin(), {node->other, node->place, Role::cut});
    }
    if (model.front) {
        const auto minute = [&](float progress) { return progress * static_cast<float>(model.front->rules.minutes); };
        model.cursor = frame.solved || frame.result_progress ? frame.result_progress.transform(minute) : options.cursor;
        if (model.cursor) std::ranges::fill(model.front->until, *model.cursor);
    }
    mark_plans(model);
    return model;
}

} // namespace searchlight::valves
