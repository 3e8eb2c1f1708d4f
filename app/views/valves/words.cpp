#include "app/views/valves/view.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"
#include "app/views/common/marks.hpp"
#include "app/views/common/tree_view.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::valves {
namespace {

using namespace ui;

std::string distance_text(const ViewModel& model, Place from, Place to) {
    const int distance = model.ways.from(from).distance(to);
    return distance == no_way ? "no way" : counted(distance, "minute");
}

void describe_valve(const ViewModel& model, Place place) {
    const Valve& valve = model.cave[place];
    field("Valve " + elided(valve.name, px(100)), valve.rate > 0 ? "rate " + grouped(valve.rate) : "dry");
    field("From the start", distance_text(model, model.rules.start, place));
    if (!model.front || valve.rate == 0) return;
    for (const auto& [agent, visit] : model.front->plan.openings()) {
        if (visit.valve != place) continue;
        const Rules& rules = model.front->rules;
        field("Opened by " + lower_case(agent_name(agent)), fmt::format("minute {}", visit.minute), category(agent));
        return field("Releases", fmt::format("{} × {} = {}", grouped(valve.rate), grouped(rules.minutes - visit.minute),
                                             grouped(release(model.cave, rules, visit))));
    }
    hint("It stays shut in this plan.");
}

void describe_pair(const ViewModel& model, Place from, Place to) {
    constexpr int most_listed = 30;
    field(fmt::format("{:.12} to {:.12}", model.name(from), model.name(to)), distance_text(model, from, to));
    const WaysFrom& ways = model.ways.from(from);
    if (ways.distance(to) > most_listed) return;
    std::string way = model.name(from);
    for (const Place place : ways.way(to)) way.append(" → ").append(model.name(place));
    hint(way);
}

void describe_plan(const ViewModel& model, const ShownPlan& shown) {
    for (int agent = 0; agent < std::ssize(shown.plan.routes); ++agent) {
        const Route& route = shown.plan.routes[agent];
        field(agent_name(agent), model.shown_score(score(model.cave, shown.rules, {&route, 1})), category(agent));
        text(route_text(model.cave, route), theme().text, Face::mono, small_text);
    }
}

} // namespace

Sentence caption_of(const ViewModel& model) {
    if (!model.front) return secret("Solving…", "The best plan is hidden. Press Space to watch the search.");
    const ShownPlan& shown = *model.front;
    if (model.cursor) {
        const auto minute = static_cast<int>(*model.cursor);
        const std::int64_t so_far = shown.released_by(model.cave, minute);
        const auto openings = shown.plan.openings();
        const auto open = std::ranges::count_if(openings, [&](const auto& opening) { return shown.reached(opening); });
        return fmt::format("Minute {}: {} open, releasing {} a minute; {} so far.", minute, counted(open, "valve"),
                           grouped(shown.released_by(model.cave, minute + 1) - so_far), grouped(so_far));
    }
    if (model.frame.evidence != nullptr) return model.frame.evidence_caption;
    if (model.frame.node(model.frame.selection.node) != nullptr)
        return describe_node(model.frame, model.frame.selection.node);
    if (shown.plan.pressure == 0) return "No valve with flow can be opened in time.";
    return fmt::format("The best plan{} opens {} in {} and releases {}.",
                       model.frame.solution()->exact ? "" : " so far",
                       counted(std::ssize(shown.plan.openings()), "valve"), counted(shown.rules.minutes, "minute"),
                       grouped(shown.plan.pressure));
}

std::string valve_tip(const ViewModel& model, Place place) {
    const Valve& valve = model.cave[place];
    return fmt::format("{:.40}: {}, {} from the start", valve.name,
                       valve.rate > 0 ? "rate " + grouped(valve.rate) : "dry",
                       distance_text(model, model.rules.start, place));
}

void draw_details(const ViewModel& model) {
    const Selection& selection = model.frame.selection;
    if (model.frame.node(selection.node) != nullptr)
        return text(describe_node(model.frame, model.frame.selection.node));
    if (selection.node != no_node) return hint("The search has not reached the selected node.");
    if (selection.other != nowhere) return describe_pair(model, selection.place, selection.other);
    if (selection.place != nowhere) return describe_valve(model, selection.place);
    if (model.front && model.state == nullptr) describe_plan(model, *model.front);
    hint("Click a valve, a distance or a node of the tree.");
}

Legend graph_legend(const ViewModel& model) {
    Legend legend{{"Start", theme().text, Swatch::outline},
                  {"Valve and its rate", place_colour(), Swatch::disc},
                  {"Dry valve", theme().done, Swatch::disc}};
    if (model.front) {
        const int agents = model.frame.log != nullptr && !model.frame.solved ? 1 : model.front->rules.agents;
        for (int agent = 0; agent < agents; ++agent) {
            const std::string who = agents > 1 ? ": " + lower_case(agent_name(agent)) : "";
            legend.push_back({model.front->label + who, category(agent), Swatch::line});
        }
        if (model.state == nullptr) legend.push_back({"Minute of opening", category(0), Swatch::ring});
    }
    if (model.behind) legend.push_back({model.behind->label, faint(category(0)), Swatch::square});
    if (model.frame.solved || model.frame.mode != Mode::watch) return legend;
    if (model.state != nullptr && model.state->phase == Phase::distances)
        legend.push_back(ramp_entry("Minutes", "0", grouped(model.marks.numbers.highest) + "+"));
    Marks others = model.marks;
    if (model.state != nullptr) others.numbers = {};
    std::erase_if(others.paths, [](const PathMark& path) { return path.category >= 0; });
    std::ranges::move(legend_of(model.frame, others), std::back_inserter(legend));
    return legend;
}

} // namespace searchlight::valves
