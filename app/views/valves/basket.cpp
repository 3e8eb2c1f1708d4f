#include "app/views/valves/view.hpp"

#include "app/ui/widgets.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::valves {
namespace {

using namespace ui;

struct SetRow {
    std::string label;
    ValveSet set = 0;
    std::int64_t pressure = 0;
    Colour colour = theme().done;
    ValveSet clashes = 0;
    std::string remark;
    bool lit = false;
};

// The sets that are being combined, or in the end those of the best plan.
std::vector<SetRow> picked_rows(const ViewModel& model, const SearchState& state) {
    std::vector<SetRow> rows;
    const bool best = state.done || model.frame.too_fast();
    if (state.phase != Phase::combine || (best && model.frame.spoilers.hidden()) || model.frame.hides_step())
        return rows;
    const Plan plan = best ? state.best : trying(state, model.rules);
    for (int agent = 0; agent < model.rules.agents && !plan.routes[agent].empty(); ++agent) {
        SetRow row{
            .label = agent_name(agent), .colour = category(agent), .remark = best ? "in the best plan" : "picked"};
        for (const Visit& visit : plan.routes[agent]) {
            row.set |= only(state.network->number_of(visit.valve));
            row.pressure += release(model.cave, model.rules, visit);
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

// The index of the basket's entry that the step is about.
std::optional<std::int64_t> entry_of(const ViewModel& model, const SearchState& state) {
    if (model.step == nullptr) return std::nullopt;
    const Kind kind = kind_of(*model.step);
    if (kind == Kind::pick || kind == Kind::overlap || kind == Kind::enough) return model.step->extra;
    if (kind != Kind::store) return std::nullopt;
    const auto& entries = state.basket.entries();
    return std::ranges::find(entries, state.stack.back().open, &Basket::Entry::set) - entries.begin();
}

class Table {
public:
    Table(const ViewModel& model, const Canvas& canvas, const Network& network)
        : model_(model), canvas_(canvas), network_(network), rest_(canvas.area.inset(px(12), px(4))) {
        const float room = rest_.width() - px(rest_.width() > px(640) ? 300 : 150);
        pitch_ = std::clamp(room / static_cast<float>(std::max(network.size(), 1)), 1.0F, px(34));
    }

    [[nodiscard]] std::int64_t rows_left() const { return static_cast<std::int64_t>(rest_.height() / px(17)); }

    void header(std::string_view title) {
        const Rect rect = rest_.cut_top(px(19));
        canvas_.text(rect.point(0, 0.5F), title, small(theme().muted, align::left));
        for (int valve = 0; valve < network_.size(); ++valve) {
            const Place place = network_.places[valve];
            const Rect column{{x(valve) - pitch_ / 2, rect.min.y}, {x(valve) + pitch_ / 2, rest_.max.y}};
            if (place == model_.frame.selection.place) canvas_.fill(column, fade(theme().text, 0.12F), px(4));
            const TextStyle style{theme().muted, align::centre, std::clamp(pitch_ * 0.7F, px(10), px(small_text))};
            if (measure(model_.name(place), style).x < pitch_)
                canvas_.text({x(valve), rect.centre().y}, model_.name(place), style);
            if (!canvas_.hovered || !column.contains(canvas_.mouse)) continue;
            show_tooltip(model_.name(place));
            if (canvas_.clicked) model_.frame.select({.place = place});
        }
        canvas_.text({worth_x(), rect.centre().y}, "Worth", small(theme().muted, align::right));
        rule();
    }

    void add(const SetRow& row) {
        const Rect rect = rest_.cut_top(px(17));
        const float y = rect.centre().y;
        if (row.lit) canvas_.fill(rect.inset(-px(4), 0), fade(theme().current, 0.18F), px(4));
        canvas_.text({rect.min.x, y}, row.label,
                     small(row.colour == theme().done ? theme().muted : row.colour, align::left));
        for (int valve = 0; valve < network_.size(); ++valve) {
            if (has(row.clashes, valve)) {
                paint_swatch(canvas_, {x(valve), y}, Swatch::cross, theme().cut);
            } else {
                const bool member = has(row.set, valve);
                canvas_.disc({x(valve), y}, member ? std::min(px(5.5F), pitch_ * 0.45F) : px(1),
                             member ? row.colour : theme().border);
            }
        }
        canvas_.text({worth_x(), y}, model_.shown_score(row.pressure), small(theme().text, align::right));
        const TextStyle style = small(row.clashes != 0 ? theme().cut : theme().muted, align::left);
        if (const float room = rect.max.x - worth_x() - px(12); room > px(50)) {
            canvas_.text({worth_x() + px(12), y}, elided(row.remark, room, style), style);
        }
    }

    void rule() { canvas_.fill(rest_.cut_top(px(3)).inset(0, px(1)), theme().border); }

private:
    [[nodiscard]] float x(int valve) const {
        return rest_.min.x + px(84) + pitch_ * (static_cast<float>(valve) + 0.5F);
    }
    [[nodiscard]] float worth_x() const { return x(network_.size()) - pitch_ / 2 + px(62); }

    const ViewModel& model_;
    const Canvas& canvas_;
    const Network& network_;
    Rect rest_;
    float pitch_;
};

void offer_exhaustive(const Frame& frame, Rect area) {
    const Region region("basket", area);
    hint(
        "The exhaustive search keeps the best score of each set of valves in a basket, then combines sets that do "
        "not overlap.");
    if (button("Watch the exhaustive search")) {
        frame.act([](Session& session) { std::ignore = session.set_algorithm("exhaustive"); });
    }
}

} // namespace

void BasketView::draw(const ViewModel& model, Rect area) {
    const Frame& frame = model.frame;
    if (frame.algorithm_run.algorithm().name != "exhaustive") return offer_exhaustive(frame, area);
    const Canvas canvas("basket", area);
    const SearchState* state = frame.state<SearchState>();
    if (state == nullptr || state->sets().entries().empty()) return say(area, "The basket is empty so far.");
    const auto& entries = state->sets().entries();

    Table table(model, canvas, *state->network);
    table.header(counted(std::ssize(entries), "set"));
    ValveSet taken = 0;
    for (const SetRow& row : picked_rows(model, *state)) {
        table.add(row);
        taken |= row.set;
    }
    if (taken != 0) table.rule();
    if (state->done || frame.too_fast()) taken = 0;

    // The list follows the step, and the wheel moves it on from there.
    const auto current = entry_of(model, *state);
    const std::int64_t rows = table.rows_left();
    if (std::exchange(position_, frame.position()) != frame.position() || frame.too_fast()) {
        if (current) scroll_ = *current - rows / 2;
        if (state->done || frame.too_fast()) scroll_ = 0;
    }
    scroll_ = std::clamp<std::int64_t>(scroll_ - std::lround(canvas.wheel * 3), 0,
                                       std::max<std::int64_t>(0, std::ssize(entries) - rows));
    for (std::int64_t index = scroll_; index < std::min(scroll_ + rows, std::ssize(entries)); ++index) {
        const Basket::Entry& entry = entries[index];
        SetRow row{
            .label = "#" + grouped(index + 1), .set = entry.set, .pressure = entry.pressure, .lit = index == current};
        if (std::ranges::count(state->picks, index) > 0) {
            row.remark = "picked";
        } else if (row.lit && kind_of(*model.step) == Kind::enough) {
            row.remark = "from here on, none can win";
        } else if (row.lit && kind_of(*model.step) == Kind::store) {
            row.remark = model.step->extra == 0 ? "new" : "up from " + model.shown_score(model.step->extra);
        } else if (row.clashes = entry.set & taken; row.clashes != 0) {
            row.remark = "overlaps at " + set_text(model.cave, *state->network, row.clashes);
        }
        table.add(row);
    }
}

} // namespace searchlight::valves
