// How the map is coloured at each step, and the legend that says so.
#include "app/views/racetrack/picture.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

// The choices that the colours and the legend share.
struct Scheme {
    Stage stage = Stage::none;
    const Jumps* jumps = nullptr; // null unless they are drawn
    Tint tint = Tint::from_start;
    bool routes = false;

    [[nodiscard]] bool flooding() const { return stage == Stage::flood || stage == Stage::pause; }
    // The jumps need the ramp to themselves, unless a heat map must stand in for some.
    [[nodiscard]] bool plain() const { return jumps != nullptr && jumps->all() && !routes; }
};

Scheme scheme_of(const Frame& frame, const ViewModel& model, const Layers& layers) {
    Scheme scheme{stage_of(frame, model.last_shaded()->measured)};
    if (scheme.flooding()) {
        // The step that ends a flood leaves it on show, though the state has gone on to the next phase.
        if (frame.run->position() > 0 && frame.run->step().phase == phase::from_end) scheme.tint = Tint::to_end;
        return scheme;
    }
    if (frame.poster && !frame.solved) return scheme;
    scheme.jumps = model.jumps();
    if (!frame.result_progress && !is_editing(frame)) {
        // The heat map stands for the cheats that are not drawn.
        const bool undrawn = scheme.jumps != nullptr ? !scheme.jumps->all() : !frame.solved;
        scheme.tint = undrawn ? Tint::heat : frame.solved ? layers.tint : Tint::from_start;
    }
    // Routes would hide a heat map, the jumps, or many missing and extra cheats. Over those, only a selected cheat has
    // its routes.
    const CheatEvidence* shown = evidence_of(frame);
    const bool busy = shown != nullptr ? shown->extra.size() + shown->missing.size() + shown->counted.size() > 2
                                       : scheme.tint == Tint::heat || scheme.jumps != nullptr;
    scheme.routes = model.cheat() && !is_editing(frame) && scheme.stage == Stage::none &&
                    (!busy || model.focus()->reason == Focus::Reason::selected);
    return scheme;
}

float dimming_of(const Frame& frame, const ViewModel& model, const Scheme& scheme) {
    if (frame.result_progress && model.highlight() != nullptr) return 0.5F;
    if (frame.evidence != nullptr) return 0.55F;
    if (frame.poster && scan_under_way(frame) != nullptr && scan_under_way(frame)->phase == phase::scan) return 0.62F;
    if (scheme.routes && model.highlight() != nullptr) return 0.5F;
    return scheme.jumps == nullptr ? 0 : scheme.jumps->all() ? 0.35F : 0.58F;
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

} // namespace

Colouring colouring_of(const Frame& frame, const ViewModel& model, const Layers& layers) {
    const ShadedMap& shaded = *model.last_shaded();
    const MeasuredMap& measured = shaded.measured;
    if (!model.shaded()) return {.shades = shaded.from_start, .known_before = model.is_quick() ? INT_MAX : 0};
    const Scheme scheme = scheme_of(frame, model, layers);
    const SearchState* scan = scan_under_way(frame);
    if (scan != nullptr && frame.run->position() == 0) return {.shades = shaded.from_start, .known_before = 0};
    const bool to_end = scheme.tint == Tint::to_end;
    Colouring colouring{.shades = to_end ? shaded.to_end : shaded.from_start,
                        .widest_number = std::min<int>(measured.honest, measured.map->count()),
                        .dimming = dimming_of(frame, model, scheme)};
    // The stretch that a cheat skips is what it saves, so it stays bright.
    colouring.skipped_dimming = frame.result_progress || frame.evidence != nullptr ? colouring.dimming : 0;
    // Through an opened wall, the distances are no longer the measured ones.
    if (layers.numbers && !frame.poster && scheme.tint != Tint::heat && !(scheme.stage == Stage::flood && scan->inside))
        colouring.numbers = {.values = to_end ? measured.to_end : measured.from_start, .none = unreached};
    if (scheme.stage == Stage::flood) colouring.numbers.known = frame.marks().numbers.known;
    if (scan != nullptr && !scheme.flooding() && !frame.poster)
        colouring.known_before = static_cast<int>(measured.map->place(scan->from));
    const SavingsHistogramPtr savings = model.last_savings();
    if (scheme.tint == Tint::heat && savings) colouring.shades = savings->heat;
    if (scheme.plain() || (scheme.tint == Tint::heat && !savings)) colouring.known_before = 0;
    if (const Highlight* highlight = model.highlight()) {
        if (scheme.routes) colouring.route = highlight->route;
        if (frame.result_progress)
            colouring.lit = shade_of(static_cast<std::int64_t>(race_time(*highlight, *frame.result_progress)),
                                     shaded.farthest_from_start);
    }
    return colouring;
}

Legend legend_of(const Frame& frame, const ViewModel& model, const Layers& layers) {
    if (!model.last_shaded()) return {};
    if (is_other_search(frame)) {
        Legend legend = ui::legend_of(frame, frame.marks());
        if (const CheatEvidence* shown = evidence_of(frame)) {
            legend.push_back(shown->extra.empty() ? LegendEntry{"Never claimed", theme().cut, Swatch::dashes}
                                                  : LegendEntry{"False claim", theme().cut, Swatch::line});
        }
        return legend;
    }
    const Scheme scheme = scheme_of(frame, model, layers);
    const float dimming = dimming_of(frame, model, scheme);
    const Colour unknown = mix(cell_colour::unknown(), theme().canvas, dimming);
    Legend legend;
    if (!scheme.plain())
        legend.push_back(
            tint_legend(frame, model, scheme.tint, scheme.routes && frame.evidence == nullptr ? 0 : dimming));
    if (scheme.jumps != nullptr) {
        legend.push_back(jumps_legend(*scheme.jumps));
        if (std::string remark = jumps_remark(frame, *scheme.jumps); !remark.empty())
            legend.push_back({std::move(remark), theme().muted, Swatch::line});
    } else if (scheme.tint == Tint::heat) {
        legend.push_back({"None start here", cell_colour::blank(), Swatch::square});
    }
    const SearchState* scan = scan_under_way(frame);
    if (scheme.flooding()) {
        legend.push_back({"Not reached", unknown, Swatch::square});
        legend.push_back({"In the queue", theme().frontier, Swatch::square});
        legend.push_back({scan->inside ? "Opened wall" : "Current cell", theme().current, Swatch::outline});
    } else if (scan != nullptr) {
        if (!scheme.plain()) legend.push_back({"Not scanned", unknown, Swatch::square});
        legend.push_back({scan->opens_walls ? "The scan" : "Within reach", theme().current, Swatch::diamond});
        if (scan->opens_walls) return legend;
        legend.push_back({"Counts", theme().found, Swatch::line});
        legend.push_back({"Does not count", theme().cut, Swatch::dashes});
    } else if (frame.result_progress && model.cheat()) {
        legend.push_back({"Honest car", honest_colour(), Swatch::disc});
        legend.push_back({"Cheater", theme().highlight, Swatch::diamond});
    } else {
        if (scheme.routes) {
            legend.push_back({"Way from S", cell_colour::before(), Swatch::line});
            legend.push_back({"Way on to E", cell_colour::after(), Swatch::line});
            legend.push_back({"Skipped: the track in colour", ramp(0.55F), Swatch::square});
        }
        if (const CheatEvidence* shown = evidence_of(frame); shown != nullptr && !shown->counted.empty()) {
            legend.push_back({"Cheats that count", theme().found, Swatch::line});
        } else if (shown != nullptr) {
            legend.push_back({"Wrongly counted", theme().cut, Swatch::line});
            legend.push_back({"Missed", theme().cut, Swatch::dashes});
        } else if (const auto& focus = model.focus()) {
            const bool counts = model.shaded()->measured.counts(focus->from, focus->to, Rules::of(frame.task));
            legend.push_back(
                {counts ? "The cheat" : "Does not count", counts ? theme().highlight : theme().cut, Swatch::line});
        }
        if (!frame.standalone && !is_editing(frame))
            legend.push_back({"In reach, shaded by saving", theme().current, Swatch::outline});
    }
    return legend;
}

} // namespace searchlight::racetrack
