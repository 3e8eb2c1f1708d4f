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

// Each valve has a column, so that two sets which overlap show it at a glance.
void draw_row(const ViewModel& model, const Painter& painter, const Network& network, const SetRow& row, Rect line) {
    const float room = line.width() - px(line.width() > px(640) ? 300 : network.size() > 8 ? 150 : 330);
    const float pitch = std::clamp(room / static_cast<float>(network.size()), 1.0F, px(34));
    if (row.lit) painter.fill(line.inset(-px(4), 0), fade(theme().current, 0.18F), px(4));
    painter.label(line.cut_left(px(84)), row.label, small(row.colour == theme().done ? theme().muted : row.colour));
    for (int valve = 0; valve < network.size(); ++valve) {
        const Rect cell = line.cut_left(pitch).inset(std::min(px(1), pitch / 4));
        if (!has(row.set, valve)) continue;
        const Colour colour = has(row.clashes, valve) ? theme().cut : row.colour;
        painter.fill(cell, colour, px(4));
        if (pitch >= px(18))
            painter.label(cell, model.name(network.places[valve]), {text_colour_on(colour), align::centre, px(11)});
    }
    painter.label(line.cut_left(px(62)), model.shown_score(row.pressure), small(theme().text, align::right));
    line.cut_left(px(12));
    painter.label(line, row.remark, small(row.clashes != 0 ? theme().cut : theme().muted));
}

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

    const float row_height = px(17);
    area = area.inset(px(12), px(4));
    canvas.label(area.cut_top(row_height), counted(std::ssize(entries), "set") + ", and what each is worth",
                 small(theme().muted));
    ValveSet taken = 0;
    for (const SetRow& row : picked_rows(model, *state)) {
        draw_row(model, canvas, *state->network, row, area.cut_top(row_height));
        taken |= row.set;
    }
    if (taken != 0) canvas.fill(area.cut_top(px(3)).inset(0, px(1)), theme().border);
    if (state->done || frame.too_fast()) taken = 0;

    // The list follows the step, and the wheel moves it on from there.
    const auto current = entry_of(model, *state);
    const auto rows = static_cast<std::int64_t>(area.height() / row_height);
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
        } else if (row.clashes = entry.set & taken; row.clashes != 0) {
            row.remark = "overlaps at " + set_text(model.cave, *state->network, row.clashes);
        }
        draw_row(model, canvas, *state->network, row, area.cut_top(row_height));
    }
}

} // namespace searchlight::valves
