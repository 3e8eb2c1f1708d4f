#include "app/views/valves/view_model.hpp"

#include <ranges>

#include "app/views/valves/hand_play.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::valves {
namespace {

// Null unless it is about this very cave.
const PlanEvidence* plan_evidence(const Evidence* evidence, const Cave& cave) {
    const auto* result_progress = dynamic_cast<const PlanEvidence*>(evidence);
    return result_progress != nullptr && result_progress->cave.get() == &cave ? result_progress : nullptr;
}

ShownPlan shown(const ViewModel& model, std::string label, const Rules& rules, Plan plan) {
    ShownPlan result{.label = std::move(label), .rules = rules, .plan = std::move(plan)};
    for (const Route& route : result.plan.routes)
        result.walks.push_back(walk(model.cave, model.ways, rules.start, route));
    result.until.assign(result.walks.size(), static_cast<float>(rules.minutes));
    return result;
}

// The moves from the root to a node, but for one that was cut.
Plan plan_at(const ViewModel& model, Node node) {
    const Index& index = *model.frame.index;
    std::vector<const TreeNode*> path;
    for (; node != no_node; node = index.tree[node].parent) path.push_back(&index.tree[node]);
    const PlanEvidence* outcome = index.outcome ? plan_evidence(index.outcome->evidence.get(), model.cave) : nullptr;
    Plan plan = idle_plan(model.rules);
    std::size_t agent = 0;
    for (const TreeNode* move : path | std::views::reverse) {
        if (static_cast<Kind>(move->kind) == Kind::open) {
            plan.routes[agent].push_back({move->place, model.rules.minutes - static_cast<int>(move->extra)});
        } else if (static_cast<Kind>(move->kind) == Kind::hand_over) {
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
    const SearchState& state = *model.state;
    if (state.phase < Phase::search) return;
    if (frame.spoilers) {
        const char* label = !state.done ? "Best so far" : frame.algorithm_run.algorithm().exact ? "Best" : "Its result";
        model.behind = shown(model, label, model.rules, state.best);
    }
    if (!state.done) model.front = shown(model, "Being tried", model.rules, trying(state, model.rules));
    // At speed only the best so far holds still enough to be drawn in full.
    if (state.done || frame.too_fast()) std::swap(model.front, model.behind);

    if (model.step == nullptr || kind_of(*model.step) != Kind::open) return;
    const int agent = state.stack.back().agent;
    const Route& route = model.front->plan.routes[agent];
    const int before = route.size() > 1 ? route[route.size() - 2].minute : 0;
    model.front->until[agent] =
        std::lerp(static_cast<float>(before), static_cast<float>(route.back().minute), frame.ease);
}

void show_result(ViewModel& model, const Choices& choices) {
    const ui::Frame& frame = model.frame;
    if (model.best != nullptr && frame.spoilers) {
        model.front = shown(model, frame.solution->exact ? "Best" : "Best so far", model.rules, *model.best);
    }
    if (const PlanEvidence* evidence = plan_evidence(frame.evidence, model.cave)) {
        const char* label = model.mode() == Mode::check ? "Your plan" : "Gives your answer";
        model.behind = std::exchange(model.front, shown(model, label, evidence->rules, evidence->plan));
        model.front->fault = evidence->fault;
    } else if (model.mode() == Mode::play) {
        model.behind = std::exchange(model.front, shown(model, "Your plan", model.rules, hand_plan(model)));
        if (!choices.best_in_play) model.behind.reset();
    }
}

} // namespace

std::vector<ShownPlan::Opening> ShownPlan::openings() const {
    std::vector<Opening> all;
    for (int agent = 0; agent < std::ssize(plan.routes); ++agent) {
        for (const Visit& visit : plan.routes[agent]) {
            if (visit.opens) all.push_back({agent, visit});
        }
    }
    std::ranges::sort(all, {}, [](const Opening& one) { return std::pair(one.visit.minute, one.agent); });
    return all;
}

std::string ViewModel::figure(std::int64_t score) const { return frame.spoilers ? grouped(score) : "?"; }

const TreeNode* reached_node(const ui::Frame& frame, Node node) {
    if (frame.index == nullptr || node >= frame.index->tree.size()) return nullptr;
    const TreeNode& found = frame.index->tree[node];
    return found.opened <= frame.position() ? &found : nullptr;
}

ViewModel view_model_of(const ui::Frame& frame, Ways& ways, const Choices& choices) {
    const Cave& cave = frame.session.input()->as<Cave>();
    ViewModel model{.frame = frame, .cave = cave, .ways = ways, .rules = rules_of(cave, frame.session.task())};
    if (const PlanEvidence* result_progress =
            frame.solution != nullptr ? plan_evidence(frame.solution->evidence.get(), cave) : nullptr) {
        model.best = &result_progress->plan;
    }
    if (frame.solved || model.mode() != Mode::watch) {
        show_result(model, choices);
    } else {
        model.state = &frame.run->state().as<SearchState>();
        if (frame.run->position() > 0 && !frame.too_fast()) model.step = &frame.run->step();
        show_search(model);
    }

    // In a comparison, the selection numbers the first lane's nodes.
    const Node node = frame.session.selection().node;
    if (&frame.algorithm_run == frame.session.playback.first_run() && model.mode() == Mode::watch && frame.rate == 0 &&
        reached_node(frame, node) != nullptr) {
        if (model.state == nullptr || model.state->done) model.behind = std::move(model.front);
        model.front = shown(model, "Selected node", model.rules, plan_at(model, node));
    }

    if (!model.front) return model;
    model.cursor = choices.cursor;
    if (frame.solved)
        model.cursor = frame.result_progress.transform(
            [&](float t) { return t * static_cast<float>(model.front->rules.minutes); });
    if (model.cursor) std::ranges::fill(model.front->until, *model.cursor);
    return model;
}

void say(const ui::Painter& painter, ui::Rect area, std::string_view words) {
    ui::TextStyle style = small(ui::theme().muted, ui::align::centre);
    style.wrap = std::max(area.width() - ui::px(24), 1.0F);
    painter.text(area.centre(), words, style);
}

} // namespace searchlight::valves
