// How the map is coloured at each step, and the legend that says so.
#include "app/views/racetrack/picture.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

constexpr float recedes_behind_jumps = 0.58F;

// Whether the picture shows a flood, under way or just ended, rather than cheats.
bool is_flooding(const Frame& frame, const MeasuredMap& measured) {
    const SearchState* scan = scan_under_way(frame);
    return scan != nullptr && (!scan->inside || shows_flood(frame, *scan, measured));
}

Tint tint_of(const Frame& frame, const ViewModel& model, const Layers& layers) {
    if (frame.result_progress || is_editing(frame)) return Tint::from_start;
    const Jumps* jumps = model.last_jumps();
    if (frame.solved) return jumps != nullptr && !jumps->all() ? Tint::heat : layers.tint;
    // The heat map stands for the cheats that are not drawn.
    const Tint scanned = jumps != nullptr && jumps->all() ? Tint::from_start : Tint::heat;
    const SearchState* scan = scan_under_way(frame);
    if (scan == nullptr) return scanned;
    if (scan->phase == phase::scan && scan->inside)
        return shows_flood(frame, *scan, model.last_shaded()->measured) ? Tint::from_start : scanned;
    // The step that ends a flood leaves it on show, though the state has gone on to the next phase.
    return frame.run->position() > 0 && frame.run->step().phase != phase::from_start ? Tint::to_end : Tint::from_start;
}

LegendEntry tint_legend(const Frame& frame, const ViewModel& model, Tint tint, float dimming) {
    const auto colours = [dimming](float along) { return mix(cell_colour::magnitude(along), theme().canvas, dimming); };
    const ShadedMap& shaded = *model.last_shaded();
    if (tint == Tint::from_start)
        return ramp_entry("Distance from S", "0", grouped(shaded.farthest_from_start), colours);
    if (tint == Tint::to_end) return ramp_entry("Distance to E", "0", grouped(shaded.farthest_to_end), colours);
    const SavingsHistogramPtr savings = model.last_savings();
    return ramp_entry("Cheats that start here", "1",
                      savings ? frame.spoilers.text(short_secret(std::max(savings->table.hottest, 1U))) : "…", colours);
}

// Routes would hide a heat map, the jumps, or many missing and extra cheats. Over those, only a selected cheat has its
// routes.
bool shows_routes(const Frame& frame, const ViewModel& model, Tint tint) {
    if (!model.cheat() || is_editing(frame) || scan_under_way(frame) != nullptr) return false;
    const CheatEvidence* shown = evidence_of(frame);
    const bool busy = shown != nullptr ? shown->extra.size() + shown->missing.size() + shown->counted.size() > 2
                                       : tint == Tint::heat || model.last_jumps() != nullptr;
    return !busy || model.focus()->reason == Focus::Reason::selected;
}

} // namespace

bool shows_flood(const Frame& frame, const SearchState& scan, const MeasuredMap& measured) {
    return scan.flood.under_way() &&
           (scan.phase != phase::scan || !frame.too_fast() || frame.rate < measured.honest / 2.0);
}

double starts_a_second(const Frame& frame, const SearchState& scan) {
    const auto done = static_cast<double>(frame.run->position() - frame.index->phase_lengths[phase::from_start] -
                                          frame.index->phase_lengths[phase::from_end]);
    return frame.rate * static_cast<double>(scan.outer + 1) / std::max(done, 1.0);
}

bool shows_start(const Frame& frame, const SearchState& scan) {
    return !opens_walls(frame) && (frame.readable() || starts_a_second(frame, scan) <= 4);
}

Colouring colouring_of(const Frame& frame, const ViewModel& model, const Layers& layers) {
    const ShadedMap& shaded = *model.last_shaded();
    const MeasuredMap& measured = shaded.measured;
    if (!model.shaded()) return {.shades = shaded.from_start, .known_before = model.is_quick() ? INT_MAX : 0};
    const Tint tint = tint_of(frame, model, layers);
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
    if (shows_routes(frame, model, tint) && model.last_highlight() != nullptr)
        colouring.route = model.last_highlight()->route;
    if (const Jumps* jumps = model.last_jumps();
        jumps != nullptr && !is_flooding(frame, measured) && !colouring.route) {
        // The jumps need the ramp to themselves, unless a heat map must stand in for some.
        if (jumps->all()) colouring.known_before = 0;
        colouring.dimming = jumps->all() ? 0.35F : recedes_behind_jumps;
    }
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
    if (is_other_search(frame)) {
        Legend legend = ui::legend_of(frame, frame.marks());
        if (const CheatEvidence* shown = evidence_of(frame)) {
            legend.push_back(shown->extra.empty() ? LegendEntry{"Never claimed", theme().found, Swatch::dashes}
                                                  : LegendEntry{"False claim", theme().cut, Swatch::line});
        }
        return legend;
    }
    const MeasuredMap& measured = model.last_shaded()->measured;
    const Tint tint = tint_of(frame, model, layers);
    const bool flooding = is_flooding(frame, measured);
    const Jumps* jumps = flooding ? nullptr : model.last_jumps();
    Legend legend{tint_legend(frame, model, tint, colouring_of(frame, model, layers).dimming)};
    const bool plain = jumps != nullptr && jumps->all() && !shows_routes(frame, model, tint);
    if (plain) legend.clear();
    if (jumps != nullptr) legend.push_back(jumps_legend(*jumps));
    if (tint == Tint::heat && jumps == nullptr)
        legend.push_back({"None start here", cell_colour::blank(), Swatch::square});
    if (const SearchState* scan = scan_under_way(frame)) {
        if (flooding) {
            legend.push_back({"Not reached", cell_colour::unknown(), Swatch::square});
            legend.push_back({"In the queue", theme().frontier, Swatch::square});
            legend.push_back({scan->inside ? "Opened wall" : "Current cell", theme().current, Swatch::outline});
            return legend;
        }
        if (!plain)
            legend.push_back({"Not scanned",
                              mix(cell_colour::unknown(), theme().canvas, jumps != nullptr ? recedes_behind_jumps : 0),
                              Swatch::square});
        legend.push_back({opens_walls(frame) ? "The scan" : "Within reach", theme().current, Swatch::diamond});
        if (opens_walls(frame)) return legend;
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
        legend.push_back({"Skipped (dimmed)", mix(ramp(0.5F), theme().canvas, 0.55F), Swatch::square});
    }
    if (evidence_of(frame) != nullptr && !evidence_of(frame)->counted.empty()) {
        legend.push_back({"Cheats that count", theme().found, Swatch::line});
    } else if (evidence_of(frame) != nullptr) {
        legend.push_back({"Wrongly counted", theme().cut, Swatch::line});
        legend.push_back({"Missed", theme().found, Swatch::dashes});
    } else if (focus) {
        const bool counts = measured.counts(focus->from, focus->to, Rules::of(frame.task));
        legend.push_back({counts ? "The cheat" : "Does not count", counts ? theme().found : theme().cut, Swatch::line});
    }
    if (!frame.standalone && !is_editing(frame))
        legend.push_back({"In reach, shaded by saving", theme().current, Swatch::outline});
    return legend;
}

} // namespace searchlight::racetrack
