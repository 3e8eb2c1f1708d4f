// How the map is coloured at each step, and the legend that says so.
#include "app/views/racetrack/picture.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

Tint tint_of(const Frame& frame, const MeasuredMap& measured, const Layers& layers) {
    if (frame.result_progress || is_editing(frame)) return Tint::from_start;
    if (frame.solved) return layers.tint;
    const SearchState* scan = scan_under_way(frame);
    if (scan == nullptr) return Tint::heat;
    if (scan->phase == phase::scan && scan->inside)
        return shows_flood(frame, *scan, measured) ? Tint::from_start : Tint::heat;
    // The step that ends a flood leaves it on show, though the state has gone on to the next phase.
    return frame.run->position() > 0 && frame.run->step().phase != phase::from_start ? Tint::to_end : Tint::from_start;
}

// Routes would hide a heat map, or a list of missing and extra cheats, so there they wait for a selection.
bool shows_routes(const Frame& frame, const ViewModel& model, Tint tint) {
    if (!model.cheat() || is_editing(frame) || scan_under_way(frame) != nullptr) return false;
    const CheatEvidence* shown = evidence_of(frame);
    const bool busy = shown != nullptr ? shown->extra.size() + shown->missing.size() > 2 : tint == Tint::heat;
    return !busy || model.focus()->reason == Focus::Reason::selected;
}

} // namespace

bool shows_flood(const Frame& frame, const SearchState& scan, const MeasuredMap& measured) {
    return scan.flood.under_way() &&
           (scan.phase != phase::scan || !frame.too_fast() || frame.rate < measured.honest / 2.0);
}

bool shows_start(const Frame& frame, const SearchState& scan) {
    const double steps_a_start = static_cast<double>(scan.tried) / static_cast<double>(scan.outer + 1) + 1;
    return !opens_walls(frame) && (!frame.too_fast() || frame.rate <= 8 * steps_a_start);
}

Colouring colouring_of(const Frame& frame, const ViewModel& model, const Layers& layers) {
    const ShadedMap& shaded = *model.last_shaded();
    const MeasuredMap& measured = shaded.measured;
    if (!model.shaded()) return {.shades = shaded.from_start, .known_before = model.is_quick() ? INT_MAX : 0};
    const Tint tint = tint_of(frame, measured, layers);
    Colouring colouring{.shades = tint == Tint::to_end ? shaded.to_end : shaded.from_start};
    colouring.widest_number = std::min<int>(measured.honest, measured.map->count());
    if (layers.numbers && tint != Tint::heat)
        colouring.numbers = {.values = tint == Tint::to_end ? measured.to_end : measured.from_start, .none = unreached};
    if (const SavingsHistogramPtr savings = model.last_savings(); tint == Tint::heat) {
        if (savings) colouring.shades = savings->heat;
        if (!savings) colouring.known_before = 0;
    }
    if (const SearchState* scan = scan_under_way(frame)) {
        if (shows_flood(frame, *scan, measured)) {
            colouring.numbers.known = frame.marks().numbers.known;
            // Through an opened wall, the distances are no longer the measured ones.
            if (scan->phase == phase::scan) colouring.numbers.values = {};
        } else if (frame.run->position() == 0) {
            colouring = {.shades = shaded.from_start, .known_before = 0};
        } else if (scan->inside) {
            colouring.known_before = std::min<int>(colouring.known_before, measured.map->place(scan->from));
        }
    }
    if (shows_routes(frame, model, tint)) colouring.route = model.last_route();
    if (colouring.route) colouring.dimming = theme().light ? 0.42F : 0.36F;
    if (frame.evidence != nullptr) colouring.dimming = 0.55F;
    if (frame.result_progress && model.highlight() != nullptr) {
        colouring.dimming = 0.62F;
        const double time = race_time(*model.highlight(), *frame.result_progress);
        colouring.lit = shade_of(static_cast<std::int64_t>(time), shaded.farthest_from_start);
    }
    return colouring;
}

Legend legend_of(const Frame& frame, const ViewModel& model, const Layers& layers) {
    if (!model.last_shaded()) return {};
    if (is_other_search(frame)) return ui::legend_of(frame, frame.marks());
    const MeasuredMap& measured = model.last_shaded()->measured;
    const Tint tint = tint_of(frame, measured, layers);
    constexpr std::array tints{"Distance from S", "Distance to E", "Cheats that start here"};
    Legend legend{{tints[static_cast<std::size_t>(tint)], 0, Swatch::ramp}};
    if (tint == Tint::heat) legend.push_back({"None start here", cell_colour::blank(), Swatch::square});
    if (const SearchState* scan = scan_under_way(frame)) {
        if (tint != Tint::heat) {
            legend.push_back({"Not reached", cell_colour::unknown(), Swatch::square});
            legend.push_back({"In the queue", theme().frontier, Swatch::square});
            legend.push_back({scan->inside ? "Opened wall" : "Current cell", theme().current, Swatch::outline});
            return legend;
        }
        legend.push_back({"Not scanned", cell_colour::unknown(), Swatch::square});
        legend.push_back({"The scan", theme().current, Swatch::line});
        if (frame.too_fast() || frame.standalone || opens_walls(frame)) return legend;
        legend.push_back({"Counts", theme().found, Swatch::line});
        legend.push_back({"Does not count", theme().cut, Swatch::dashes});
        return legend;
    }
    if (frame.result_progress && model.cheat()) {
        legend.push_back({"Honest car", honest_colour(), Swatch::disc});
        legend.push_back({"Cheater", theme().found, Swatch::diamond});
        return legend;
    }
    const auto& focus = model.focus();
    if (shows_routes(frame, model, tint)) {
        legend.push_back({"Route to the cheat", cell_colour::before(), Swatch::line});
        legend.push_back({"Route on to E", cell_colour::after(), Swatch::line});
        legend.push_back({"Skipped (dim, dotted)", mix(ramp(0.5F), theme().canvas, 0.55F), Swatch::square});
    }
    if (evidence_of(frame) != nullptr) {
        legend.push_back({"Wrongly counted", theme().cut, Swatch::line});
        legend.push_back({"Missed", theme().found, Swatch::dashes});
    } else if (focus) {
        const bool counts = measured.classify(focus->from, focus->to, Rules::of(frame.task)) == Verdict::Kind::counts;
        legend.push_back({counts ? "The cheat" : "Does not count", counts ? theme().found : theme().cut, Swatch::line});
    }
    if (!frame.standalone && !is_editing(frame))
        legend.push_back({"In reach, shaded by saving", theme().current, Swatch::outline});
    return legend;
}

} // namespace searchlight::racetrack
