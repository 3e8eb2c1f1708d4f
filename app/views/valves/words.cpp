#include "app/views/valves/words.hpp"

#include <fmt/core.h>

#include "app/ui/widgets.hpp"
#include "app/views/common/folded_tree.hpp"
#include "app/views/common/hand_play.hpp"
#include "app/views/valves/schedule.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::valves {
namespace {

using namespace ui;

std::string distance_text(const Sight& sight, Place from, Place to) {
    const int distance = sight.ways.from(from).distance(to);
    return distance == no_way ? "no way" : counted(distance, "minute");
}

void describe_valve(const Sight& sight, Place place) {
    const Valve& valve = sight.cave[place];
    field("Valve " + elided(valve.name, px(100)), valve.rate > 0 ? "rate " + grouped(valve.rate) : "dry");
    field("From the start", distance_text(sight, sight.rules.start, place));
    if (!sight.front || valve.rate == 0) return;
    for (const auto& [agent, visit] : sight.front->openings()) {
        if (visit.valve != place) continue;
        const Rules& rules = sight.front->rules;
        field("Opened by " + lower_case(agent_name(agent)), fmt::format("minute {}", visit.minute), category(agent));
        return field("Releases", fmt::format("{} × {} = {}", grouped(valve.rate), grouped(rules.minutes - visit.minute),
                                             grouped(release(sight.cave, rules, visit))));
    }
    hint("It stays shut in this plan.");
}

void describe_pair(const Sight& sight, Place from, Place to) {
    constexpr int most_listed = 30;
    field(fmt::format("{:.12} to {:.12}", sight.name(from), sight.name(to)), distance_text(sight, from, to));
    const Flood& flood = sight.ways.from(from);
    if (flood.distance(to) > most_listed) return;
    std::string way = sight.name(from);
    for (const Place place : flood.way(to)) way.append(" → ").append(sight.name(place));
    hint(way);
}

void describe_plan(const Sight& sight, const Shown& shown) {
    for (int agent = 0; agent < std::ssize(shown.plan.routes); ++agent) {
        const Route& route = shown.plan.routes[agent];
        field(agent_name(agent), sight.figure(score(sight.cave, shown.rules, {&route, 1})), category(agent));
        text(route_text(sight.cave, route), theme().text, Face::mono, small_text);
    }
}

} // namespace

std::string caption_of(const Sight& sight) {
    if (!sight.front) {
        return sight.stage.spoilers ? "Solving…" : "The best plan is hidden. Press Space to watch the search.";
    }
    const Shown& shown = *sight.front;
    if (sight.cursor) {
        const auto minute = static_cast<int>(*sight.cursor);
        const std::int64_t so_far = released_by(sight.cave, shown, minute);
        const auto openings = shown.openings();
        const auto open = std::ranges::count_if(openings, [&](const auto& opening) { return shown.reached(opening); });
        return fmt::format("Minute {}: {} open, releasing {} a minute; {} so far.", minute, counted(open, "valve"),
                           grouped(released_by(sight.cave, shown, minute + 1) - so_far), grouped(so_far));
    }
    if (sight.stage.exhibit != nullptr) return exhibit_caption(sight.stage);
    if (const TreeNode* node = reached_node(sight.stage, sight.stage.session.selection().node))
        return node_story(sight, *node);
    if (shown.plan.pressure == 0) return "No valve with flow can be opened in time.";
    return fmt::format("The best plan{} opens {} in {} and releases {}.", sight.stage.solution->exact ? "" : " so far",
                       counted(std::ssize(shown.openings()), "valve"), counted(shown.rules.minutes, "minute"),
                       grouped(shown.plan.pressure));
}

std::string valve_tip(const Sight& sight, Place place) {
    const Valve& valve = sight.cave[place];
    return fmt::format("{:.40}: {}, {} from the start", valve.name,
                       valve.rate > 0 ? "rate " + grouped(valve.rate) : "dry",
                       distance_text(sight, sight.rules.start, place));
}

void draw_details(const Sight& sight) {
    const Selection& selection = sight.stage.session.selection();
    if (const TreeNode* node = reached_node(sight.stage, selection.node)) return text(node_story(sight, *node));
    if (selection.node != no_node) return hint("The search has not reached the selected node.");
    if (selection.other != nowhere) return describe_pair(sight, selection.place, selection.other);
    if (selection.place != nowhere) return describe_valve(sight, selection.place);
    if (sight.front && sight.progress == nullptr) describe_plan(sight, *sight.front);
    hint("Click a valve, a distance or a node of the tree.");
}

} // namespace searchlight::valves
