#include "app/views/valves/view.hpp"

#include <fmt/format.h>

#include "app/ui/recorder.hpp"
#include "app/ui/shapes.hpp"
#include "app/ui/widgets.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::valves {
namespace {

using namespace ui;

std::int64_t flow_of(const Cave& cave, const Plan& plan) {
    std::int64_t flow = 0;
    for (const auto& [agent, visit] : plan.openings()) flow += cave[visit.valve].rate;
    return flow;
}

class Schedule {
public:
    Schedule(const ViewModel& model, const ShownPlan& shown, const Canvas& canvas)
        : model_(model),
          canvas_(canvas),
          shown_(shown),
          minutes_(std::max({1, model.rules.minutes, shown_.rules.minutes})),
          flows_(canvas.area.inset(px(12), px(5))) {
        names_ = flows_.cut_left(px(shown_.plan.routes.size() > 2 ? 72 : 62));
        flows_.cut_right(px(6));
        flows_.cut_bottom(px(17));
        const auto agents = static_cast<float>(shown_.plan.routes.size());
        lanes_ = flows_.cut_top(std::min(px(23) * agents, flows_.height() * (agents > 2 ? 0.6F : 0.4F)));
        heading_ = flows_.cut_top(px(flows_.height() > px(40) ? 19 : 3));
        // The best plan sets the scale, so that it holds still during a search.
        for (const Plan* plan : {&shown_.plan, model.behind ? &model.behind->plan : nullptr, model.best}) {
            if (plan != nullptr) most_flow_ = std::max(most_flow_, flow_of(model.cave, *plan));
        }
        most_flow_ =
            std::max(most_flow_, flow_of(model.cave, shown_.plan) + flow_of(model.cave, {{model.optimistic_finish}}));
        record_area("flows", flows_);
    }

    // Gives the valve under the mouse.
    Place paint() {
        axes();
        for (std::size_t agent = 0; agent < shown_.plan.routes.size(); ++agent) lane(agent);
        std::int64_t flow = 0;
        for (const Opening& opening : shown_.plan.openings()) {
            const auto end = static_cast<float>(shown_.reached(opening) ? minutes_ : 0);
            band(opening.visit, flow, category(opening.agent), model_.cursor.value_or(end));
        }
        for (const Visit& visit : model_.optimistic_finish) band(visit, flow, theme().cut, 0);
        if (model_.behind && model_.behind->plan.pressure > 0) staircase(*model_.behind);
        title();
        if (model_.cursor) {
            const float at = x(*model_.cursor);
            canvas_.line({at, lanes_.min.y}, {at, flows_.max.y}, theme().current, px(2));
            canvas_.tag({at, flows_.max.y}, fmt::format("minute {}", static_cast<int>(*model_.cursor)),
                        small(theme().current, align::top));
        }
        return hovered_;
    }

    [[nodiscard]] float minute_at(float pixel) const {
        const float minute = (pixel - flows_.min.x) / std::max(flows_.width(), 1.0F) * static_cast<float>(minutes_);
        return std::clamp(minute, 0.0F, static_cast<float>(shown_.rules.minutes));
    }

private:
    [[nodiscard]] float x(double minute) const {
        return flows_.min.x + flows_.width() * static_cast<float>(minute / minutes_);
    }
    [[nodiscard]] float y(std::int64_t flow) const {
        return flows_.max.y - flows_.height() * static_cast<float>(flow) / static_cast<float>(most_flow_);
    }
    // The scores of the user's own plan are no secret.
    [[nodiscard]] std::string score_text(const Sentence& words) const {
        return model_.frame.mode == Mode::watch ? model_.frame.spoilers.text(words) : words.full;
    }

    void axes() const {
        const auto stride = static_cast<int>(round_stride(
            [&](std::int64_t apart) { return x(static_cast<double>(apart)) - x(0) >= px(44) || apart >= minutes_; }));
        for (int minute = 0; minute <= minutes_; minute += stride) {
            const float at = std::round(x(minute));
            canvas_.fill({{at, lanes_.min.y}, {at + 1, flows_.max.y + px(3)}}, fade(theme().border, 0.55F));
            canvas_.text({at, flows_.max.y + px(3)}, grouped(minute), small(theme().muted, align::top));
        }
        canvas_.text({names_.min.x, flows_.max.y + px(3)}, "Minute", small(theme().muted, align::top_left));
        canvas_.text({names_.min.x, flows_.centre().y}, "Flow", small(theme().muted, align::left));
        canvas_.fill({{flows_.min.x, flows_.max.y}, flows_.max + Vec{0, 1}}, theme().done);
    }

    // Marks a valve's shape if it is selected, and notes whether the mouse is on it.
    void outline_and_hit_test(Rect rect, Place valve) {
        if (valve == model_.frame.selection.place) canvas_.outline(rect, theme().text, px(2));
        if (canvas_.hovered && rect.contains(canvas_.mouse)) hovered_ = valve;
    }

    void lane(std::size_t agent) {
        const float height = lanes_.height() / static_cast<float>(shown_.plan.routes.size());
        const float middle = lanes_.min.y + height * (static_cast<float>(agent) + 0.5F);
        const float size = std::min(px(small_text), height + px(1));
        const Colour colour = category(agent);
        canvas_.text({names_.min.x, middle}, agent_name(static_cast<int>(agent)),
                     {colour, align::left, size, Face::strong});
        const Route& route = shown_.plan.routes[agent];
        const double end = std::min<double>(route.empty() ? 0 : route.back().minute, shown_.until[agent]);
        canvas_.fill({{x(0), middle - px(1)}, {x(end), middle + px(1)}}, colour);
        float free_from = x(0);
        for (const Visit& visit : route) {
            if (!visit.opens) continue;
            const float right = x(visit.minute);
            const Rect block{{std::min(x(visit.minute - 1), right - px(2)), middle - height * 0.42F},
                             {right, middle + height * 0.42F}};
            const bool reached = shown_.reached({static_cast<int>(agent), visit});
            const Colour fill = reached ? colour : mix(theme().panel, colour, 0.25F);
            canvas_.fill(block, fill, px(3));
            // A name that is too wide for its minute reaches back along the walk.
            const TextStyle style{text_colour_on(fill), align::centre,
                                  std::min(size, px(block.width() < px(22) ? 12 : small_text)), Face::strong};
            const std::string& name = model_.name(visit.valve);
            const float wanted = std::max(block.width(), measure(name, style).x + px(4));
            if (right - wanted >= free_from) {
                const Rect label{{right - wanted, block.min.y}, block.max};
                canvas_.fill(label, fill, px(3));
                canvas_.text(label.centre(), name, style);
            }
            free_from = right + 1;
            outline_and_hit_test(block, visit.valve);
        }
    }

    // The band of a valve's flow, from its opening to the end. It lies on top of `flow`, which grows by the valve's
    // rate. It is drawn in full up to the minute `until`, and pale from there.
    void band(const Visit& visit, std::int64_t& flow, Colour colour, float until) {
        const Valve& valve = model_.cave[visit.valve];
        const float bottom = std::round(y(flow));
        flow += valve.rate;
        const Rect rect{{x(visit.minute), std::round(y(flow))}, {x(shown_.rules.minutes), bottom}};
        const float filled = std::max(rect.min.x, std::min(x(until), rect.max.x));
        const Colour pale = mix(theme().panel, colour, 0.22F);
        canvas_.fill(rect, pale);
        canvas_.fill({rect.min, {filled, bottom}}, colour);
        if (rect.height() > 2)
            canvas_.fill({rect.min, {rect.max.x, rect.min.y + 1}}, until > 0 ? fade(theme().panel, 0.6F) : colour);

        const std::string words = score_text(secret(fmt::format("{}  {} × {} = {}", valve.name, grouped(valve.rate),
                                                                grouped(shown_.rules.minutes - visit.minute),
                                                                grouped(release(model_.cave, shown_.rules, visit))),
                                                    valve.name));
        // The words stand at the right, since the other plan's staircase runs near the left ends of the bands.
        const TextStyle style{text_colour_on(filled < rect.max.x ? pale : colour), align::right,
                              std::min(rect.height() + px(2), px(small_text))};
        if (style.size >= px(11) && measure(words, style).x + px(10) < rect.width())
            canvas_.text(rect.point(1, 0.5F) - Vec{px(5), 0}, words, style);
        outline_and_hit_test(rect, visit.valve);
        if (canvas_.hovered && rect.contains(canvas_.mouse) && !canvas_.held) show_tooltip(words);
    }

    // Beside a fault in a log, the other plan is one that was missed.
    [[nodiscard]] Colour other_colour() const {
        return model_.frame.discrepancy != nullptr ? theme().cut : theme().found;
    }

    void staircase(const ShownPlan& other) const {
        if (model_.frame.too_fast()) return;
        std::vector<Vec> points{{x(0), y(0)}};
        std::int64_t flow = 0;
        for (const auto& [agent, visit] : other.plan.openings()) {
            points.emplace_back(x(visit.minute), y(flow));
            flow += model_.cave[visit.valve].rate;
            points.emplace_back(x(visit.minute), y(flow));
        }
        points.emplace_back(x(other.rules.minutes), y(flow));
        for (std::size_t i = 1; i < points.size(); ++i)
            canvas_.dashed(points[i - 1], points[i], other_colour(), px(1.6F), px(3));
    }

    void title() const {
        if (heading_.height() < px(12)) return;
        const std::int64_t pressure =
            model_.cursor ? shown_.released_by(model_.cave, static_cast<int>(*model_.cursor)) : shown_.plan.pressure;
        Sentence words = "Area = pressure" + secret(" = " + grouped(pressure), "");
        if (!model_.optimistic_finish.empty()) {
            const std::int64_t hoped = score(model_.cave, shown_.rules, {&model_.optimistic_finish, 1});
            words = compose("{} so far + {} optimistic = {}", short_secret(pressure), short_secret(hoped),
                            short_secret(pressure + hoped));
        }
        Rect line = heading_.inset(px(5), 0);
        const TextStyle style =
            small(model_.optimistic_finish.empty() ? theme().text : theme().cut, align::left, Face::strong);
        canvas_.take_label(line, score_text(words), style, px(14));
        if (!model_.behind || model_.frame.too_fast()) return;
        const std::string other =
            fmt::format("{} {}", model_.behind->label, model_.shown_score(model_.behind->plan.pressure));
        if (measure(other, style).x + px(21) > line.width()) return;
        paint_swatch(canvas_, line.cut_left(px(21)).point(0.4F, 0.5F), Swatch::dashes, other_colour());
        canvas_.text(line.point(0, 0.5F), other, small(other_colour(), align::left));
    }

    const ViewModel& model_;
    const Canvas& canvas_;
    const ShownPlan& shown_;
    int minutes_;
    Rect flows_;
    Rect names_;
    Rect lanes_;
    Rect heading_;
    std::int64_t most_flow_ = 1;
    Place hovered_ = nowhere;
};

} // namespace

void draw_schedule(const ViewModel& model, Rect area, ViewOptions& options) {
    const Canvas canvas("schedule", area);
    options.cursor.reset();
    if (!model.front) {
        const Sentence solving = secret("Solving…", "The best plan is hidden.");
        return say(area, model.frame.solved ? model.frame.spoilers.text(solving) : "This step has no route to show.");
    }
    Schedule schedule(model, *model.front, canvas);
    const Place hovered = schedule.paint();
    if (canvas.clicked) model.frame.select({.place = hovered});
    if (!canvas.dragging) return;
    const float minute = schedule.minute_at(canvas.mouse.x);
    if (!model.frame.solved) {
        options.cursor = minute;
        return;
    }
    const float fraction = minute / static_cast<float>(std::max(1, model.front->rules.minutes));
    model.frame.act([fraction](Session& session) { session.playback.set_result_progress(fraction); });
}

} // namespace searchlight::valves
