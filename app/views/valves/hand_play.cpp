#include "app/views/valves/view.hpp"

#include <fmt/format.h>

#include "app/ui/icons.hpp"
#include "app/ui/widgets.hpp"
#include "app/views/common/hand_play.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::valves {
namespace {

using namespace ui;

// A session stores each move as one Place, so the agent and the valve are packed into one number.
Place move_of(int agent, Place valve) { return static_cast<Place>(agent) * max_valves + valve; }

// An agent's next visit, or why it cannot be.
Result<Visit> next_visit(const ViewModel& model, const Plan& plan, int agent, Place valve) {
    const std::string& name = model.name(valve);
    if (model.cave[valve].rate == 0) return refuse(name + " is dry: there is nothing to open.");
    for (const Route& route : plan.routes) {
        if (std::ranges::count(route, valve, &Visit::valve) > 0) return refuse(name + " is open already.");
    }
    const Route& route = plan.routes[agent];
    const Visit last = route.empty() ? Visit{model.rules.start, 0} : route.back();
    const int distance = model.ways.from(last.valve).distance(valve);
    if (distance == no_way) return refuse(fmt::format("No way leads from {} to {}.", model.name(last.valve), name));
    if (last.minute + distance + 1 >= model.rules.minutes) {
        return refuse(fmt::format("{} is too far: it takes {} to open, and the clock has {}.", name,
                                  counted(distance + 1, "minute"), grouped(model.rules.minutes - last.minute)));
    }
    return Visit{valve, last.minute + distance + 1};
}

} // namespace

Plan hand_plan(const ViewModel& model) {
    Plan plan = idle_plan(model.rules);
    for (const Place move : model.frame.moves) {
        const auto agent = static_cast<int>(move / max_valves);
        const Place valve = move % max_valves;
        if (agent >= model.rules.agents || valve >= model.cave.size()) continue;
        if (const auto visit = next_visit(model, plan, agent, valve)) plan.routes[agent].push_back(*visit);
    }
    plan.pressure = score(model.cave, model.rules, plan.routes);
    return plan;
}

void HandPlay::overlay(const ViewModel& model, const Canvas& canvas, const GraphView& graph) const {
    const Plan& plan = model.front->plan;
    const int who = agent(model);
    const Route& route = plan.routes[who];
    const GraphView::Spot& here = graph.spots()[route.empty() ? model.rules.start : route.back().valve];
    canvas.ring(here.at, here.radius + px(5), category(who), px(2.5F));
    for (Place valve = 0; valve < model.cave.size(); ++valve) {
        const GraphView::Spot& spot = graph.spots()[valve];
        if (model.cave[valve].rate == 0 || spot.radius < px(8) || !canvas.area.contains(spot.at)) continue;
        if (const auto visit = next_visit(model, plan, who, valve)) {
            canvas.tag(spot.at + Vec{0, spot.radius - px(2)}, "+" + grouped(release(model.cave, model.rules, *visit)),
                       {category(who), align::top, px(12)});
        }
    }
    if (!canvas.clicked || graph.hovered() == nowhere) return;
    const Place move = move_of(who, graph.hovered());
    const std::vector<Place>& moves = model.frame.moves;
    if (!route.empty() && route.back().valve == graph.hovered())
        return take_back(model.frame, std::ranges::find(moves, move) - moves.begin());
    const auto visit = next_visit(model, plan, who, graph.hovered());
    try_move(model.frame, visit ? Result<Place>(move) : std::unexpected(visit.error()));
}

void HandPlay::panel(const ViewModel& model, ViewOptions& options) {
    const Plan& plan = model.front->plan;
    hint("Click a valve to walk there and open it. Click the last one again to take it back.");
    for (int who = 0; who < model.rules.agents; ++who) {
        const Route& route = plan.routes[who];
        const Row line = row("Plan for " + agent_name(who), who == agent(model), px(42));
        const Painter painter;
        const Rect inner = line.rect.inset(0, px(4));
        painter.text(inner.min, agent_name(who), {.colour = category(who), .face = Face::strong});
        painter.text(inner.point(1, 0),
                     counted(model.rules.minutes - (route.empty() ? 0 : route.back().minute), "minute") + " left",
                     small(theme().muted, {1, 0}));
        const TextStyle style = small(theme().text, {0, 1}, Face::mono);
        painter.text(inner.point(0, 1), elided(route_text(model.cave, route), inner.width(), style), style);
        if (line.clicked) agent_ = who;
    }
    gap();
    field("Your pressure", grouped(plan.pressure));
    if (model.best != nullptr && model.frame.solution() != nullptr) {
        field("The best", model.frame.solution()->text(), theme().found);
        checkbox("Show the best plan", options.best_in_play);
    }
    gap();
    start_again_button(model.frame, -1, icon::trash);
}

Sentence HandPlay::caption(const ViewModel& model) {
    const std::int64_t pressure = model.front->plan.pressure;
    if (pressure == 0) return "Click a valve to open it; each shows what it would add.";
    const auto yours = "Your plan releases " + grouped(pressure);
    const auto behind = shortfall(model.frame, pressure);
    if (!behind || !model.frame.secret_solution()->exact) return yours + ".";
    if (*behind == 0) return yours + ": no plan does better.";
    return yours + secret(", which is " + grouped(*behind) + " short of the best.", ", and more is possible.");
}

} // namespace searchlight::valves
