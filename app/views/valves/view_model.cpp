#include "app/views/valves/view_model.hpp"

#include <ranges>

#include "app/views/valves/hand_play.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::valves {
namespace {

// Null unless it is about this very cave.
const Tour* tour_in(const Evidence* evidence, const Cave& cave) {
    const auto* tour = dynamic_cast<const Tour*>(evidence);
    return tour != nullptr && tour->cave.get() == &cave ? tour : nullptr;
}

Shown shown(const Sight& sight, std::string label, const Rules& rules, Plan plan) {
    Shown result{.label = std::move(label), .rules = rules, .plan = std::move(plan)};
    for (const Route& route : result.plan.routes)
        result.walks.push_back(walk(sight.cave, sight.ways, rules.start, route));
    result.until.assign(result.walks.size(), static_cast<float>(rules.minutes));
    return result;
}

// The moves from the root to a node, but for one that was cut.
Plan plan_at(const Sight& sight, Node node) {
    const Index& index = *sight.stage.index;
    std::vector<const TreeNode*> path;
    for (; node != no_node; node = index.tree[node].parent) path.push_back(&index.tree[node]);
    const Tour* outcome = index.outcome ? tour_in(index.outcome->evidence.get(), sight.cave) : nullptr;
    Plan plan = idle_plan(sight.rules);
    std::size_t agent = 0;
    for (const TreeNode* move : path | std::views::reverse) {
        if (static_cast<Kind>(move->kind) == Kind::open) {
            plan.routes[agent].push_back({move->place, sight.rules.minutes - static_cast<int>(move->extra)});
        } else if (static_cast<Kind>(move->kind) == Kind::hand_over) {
            // Leftovers hands over from a settled route, which is not on the path.
            if (plan.routes[agent].empty() && outcome != nullptr) plan.routes[agent] = outcome->plan.routes[agent];
            ++agent;
        }
    }
    plan.pressure = score(sight.cave, sight.rules, plan.routes);
    return plan;
}

void show_search(Sight& sight) {
    const ui::Stage& stage = sight.stage;
    const Progress& progress = *sight.progress;
    if (progress.phase < Phase::search) return;
    if (stage.spoilers) {
        const char* label = !progress.done ? "Best so far" : stage.lane.algorithm().exact ? "Best" : "Its result";
        sight.behind = shown(sight, label, sight.rules, progress.best);
    }
    if (!progress.done) sight.front = shown(sight, "Being tried", sight.rules, trying(progress, sight.rules));
    // At speed only the best so far holds still enough to be drawn in full.
    if (progress.done || stage.blurred()) std::swap(sight.front, sight.behind);

    if (sight.step == nullptr || kind_of(*sight.step) != Kind::open) return;
    const int agent = progress.stack.back().agent;
    const Route& route = sight.front->plan.routes[agent];
    const int before = route.size() > 1 ? route[route.size() - 2].minute : 0;
    sight.front->until[agent] =
        std::lerp(static_cast<float>(before), static_cast<float>(route.back().minute), stage.ease);
}

void show_result(Sight& sight, const Choices& choices) {
    const ui::Stage& stage = sight.stage;
    if (sight.best != nullptr && stage.spoilers) {
        sight.front = shown(sight, stage.solution->exact ? "Best" : "Best so far", sight.rules, *sight.best);
    }
    if (const Tour* exhibit = tour_in(stage.exhibit, sight.cave)) {
        const char* label = sight.mode() == Mode::check ? "Your plan" : "Gives your answer";
        sight.behind = std::exchange(sight.front, shown(sight, label, exhibit->rules, exhibit->plan));
        sight.front->fault = exhibit->fault;
    } else if (sight.mode() == Mode::play) {
        sight.behind = std::exchange(sight.front, shown(sight, "Your plan", sight.rules, hand_plan(sight)));
        if (!choices.best_in_play) sight.behind.reset();
    }
}

} // namespace

std::vector<Shown::Opening> Shown::openings() const {
    std::vector<Opening> all;
    for (int agent = 0; agent < std::ssize(plan.routes); ++agent) {
        for (const Visit& visit : plan.routes[agent]) {
            if (visit.opens) all.push_back({agent, visit});
        }
    }
    std::ranges::sort(all, {}, [](const Opening& one) { return std::pair(one.visit.minute, one.agent); });
    return all;
}

std::string Sight::figure(std::int64_t score) const { return stage.spoilers ? grouped(score) : "?"; }

const TreeNode* reached_node(const ui::Stage& stage, Node node) {
    if (stage.index == nullptr || node >= stage.index->tree.size()) return nullptr;
    const TreeNode& found = stage.index->tree[node];
    return found.opened <= stage.position() ? &found : nullptr;
}

Sight look(const ui::Stage& stage, Ways& ways, const Choices& choices) {
    const Cave& cave = stage.session.input()->as<Cave>();
    Sight sight{.stage = stage, .cave = cave, .ways = ways, .rules = rules_of(cave, stage.session.task())};
    if (const Tour* tour = stage.solution != nullptr ? tour_in(stage.solution->evidence.get(), cave) : nullptr) {
        sight.best = &tour->plan;
    }
    if (stage.solved || sight.mode() != Mode::watch) {
        show_result(sight, choices);
    } else {
        sight.progress = &stage.run->state().as<Progress>();
        if (stage.run->position() > 0 && !stage.blurred()) sight.step = &stage.run->step();
        show_search(sight);
    }

    // In a comparison, the selection numbers the first lane's nodes.
    const Node node = stage.session.selection().node;
    if (&stage.lane == stage.session.playback.lane() && sight.mode() == Mode::watch && stage.rate == 0 &&
        reached_node(stage, node) != nullptr) {
        if (sight.progress == nullptr || sight.progress->done) sight.behind = std::move(sight.front);
        sight.front = shown(sight, "Selected node", sight.rules, plan_at(sight, node));
    }

    if (!sight.front) return sight;
    sight.cursor = choices.cursor;
    if (stage.solved)
        sight.cursor =
            stage.tour.transform([&](float t) { return t * static_cast<float>(sight.front->rules.minutes); });
    if (sight.cursor) std::ranges::fill(sight.front->until, *sight.cursor);
    return sight;
}

void say(const ui::Painter& painter, ui::Rect area, std::string_view words) {
    ui::TextStyle style = small(ui::theme().muted, ui::align::centre);
    style.wrap = std::max(area.width() - ui::px(24), 1.0F);
    painter.text(area.centre(), words, style);
}

} // namespace searchlight::valves
