#include "app/views/racetrack/colouring.hpp"

#include "app/views/racetrack/race.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

Tint tint_of(const Stage& stage, const Course& course, const Layers& layers) {
    if (stage.tour || is_editing(stage)) return Tint::from_start;
    if (stage.solved) return layers.tint;
    const Scan* scan = scan_under_way(stage);
    if (scan == nullptr) return Tint::heat;
    if (scan->phase == phase::scan && scan->inside)
        return shows_flood(stage, *scan, course) ? Tint::from_start : Tint::heat;
    // The step that ends a flood leaves it on show, though the state has gone on to the next phase.
    return stage.run->position() > 0 && stage.run->step().phase != phase::from_start ? Tint::to_end : Tint::from_start;
}

// Routes would hide a heat map, or a list of missing and extra cheats, so there they wait for a selection.
bool shows_routes(const Stage& stage, const Facts& facts, Tint tint) {
    if (!facts.cheat() || is_editing(stage) || scan_under_way(stage) != nullptr) return false;
    const Findings* shown = exhibit_of(stage);
    const bool busy = shown != nullptr ? shown->extra.size() + shown->missing.size() > 2 : tint == Tint::heat;
    return !busy || facts.focus()->reason == Focus::Reason::selected;
}

} // namespace

bool shows_flood(const Stage& stage, const Scan& scan, const Course& course) {
    return scan.flood.under_way() &&
           (scan.phase != phase::scan || !stage.blurred() || stage.rate < course.honest / 2.0);
}

bool shows_start(const Stage& stage, const Scan& scan) {
    const double steps_a_start = static_cast<double>(scan.tried) / static_cast<double>(scan.outer + 1) + 1;
    return !opens_walls(stage) && (!stage.blurred() || stage.rate <= 8 * steps_a_start);
}

Colouring colouring_of(const Stage& stage, const Facts& facts, const Layers& layers) {
    const Atlas& atlas = *facts.last_atlas();
    const Course& course = atlas.course;
    if (!facts.atlas()) return {.shades = atlas.from_start, .known_before = facts.is_quick() ? INT_MAX : 0};
    const Tint tint = tint_of(stage, course, layers);
    Colouring colouring{.shades = tint == Tint::to_end ? atlas.to_end : atlas.from_start};
    if (layers.numbers && tint != Tint::heat)
        colouring.numbers = tint == Tint::to_end ? &course.to_end : &course.from_start;
    if (const CensusPtr census = facts.last_census(); tint == Tint::heat) {
        if (census) colouring.shades = census->heat;
        if (!census) colouring.known_before = 0;
    }
    if (const Scan* scan = scan_under_way(stage)) {
        if (shows_flood(stage, *scan, course)) {
            colouring.flood = &scan->flood;
            // Through an opened wall, the distances are no longer the measured ones.
            if (scan->phase == phase::scan) colouring.numbers = nullptr;
        } else if (stage.run->position() == 0) {
            colouring = {.shades = atlas.from_start, .known_before = 0};
        } else if (scan->inside) {
            colouring.known_before = std::min<int>(colouring.known_before, course.map->place(scan->from));
        }
    }
    if (shows_routes(stage, facts, tint)) colouring.route = facts.last_route();
    if (colouring.route) colouring.dimming = theme().light ? 0.42F : 0.36F;
    if (stage.exhibit != nullptr) colouring.dimming = 0.55F;
    if (stage.tour && facts.highlight() != nullptr) {
        colouring.dimming = 0.62F;
        const double time = race_time(*facts.highlight(), *stage.tour);
        colouring.lit = shade_of(static_cast<std::int64_t>(time), atlas.farthest_from_start);
    }
    return colouring;
}

Legend legend_of(const Stage& stage, const Facts& facts, const Layers& layers) {
    if (!facts.last_atlas()) return {};
    const Course& course = facts.last_atlas()->course;
    const Tint tint = tint_of(stage, course, layers);
    constexpr std::array tints{"Distance from S", "Distance to E", "Cheats that start here"};
    Legend legend{{tints[static_cast<std::size_t>(tint)], 0, Swatch::ramp}};
    const auto add = [&](const char* label, Colour colour, Swatch swatch) {
        legend.push_back({label, colour, swatch});
    };
    if (tint == Tint::heat) add("None start here", ink::blank(), Swatch::square);
    if (const Scan* scan = scan_under_way(stage)) {
        if (tint != Tint::heat) {
            add("Not reached", ink::unknown(), Swatch::square);
            add("In the queue", theme().frontier, Swatch::square);
            add(scan->inside ? "Opened wall" : "Current cell", theme().current, Swatch::outline);
            return legend;
        }
        add("Not scanned", ink::unknown(), Swatch::square);
        add("The scan", theme().current, Swatch::line);
        if (stage.blurred() || stage.poster || opens_walls(stage)) return legend;
        add("Counts", theme().found, Swatch::line);
        add("Does not count", theme().cut, Swatch::dashes);
        return legend;
    }
    if (stage.tour && facts.cheat()) {
        add("Honest car", ink::honest(), Swatch::disc);
        add("Cheater", theme().found, Swatch::diamond);
        return legend;
    }
    const auto& focus = facts.focus();
    if (shows_routes(stage, facts, tint)) {
        add("Route to the cheat", ink::before(), Swatch::line);
        add("Route on to E", ink::after(), Swatch::line);
        add("Skipped (dim, dotted)", mix(ramp(0.5F), theme().canvas, 0.55F), Swatch::square);
    }
    if (exhibit_of(stage) != nullptr) {
        add("Wrongly counted", theme().cut, Swatch::line);
        add("Missed", theme().found, Swatch::dashes);
    } else if (focus) {
        const bool counts =
            course.classify(focus->from, focus->to, Rules::of(stage.session.task())) == Verdict::Kind::counts;
        add(counts ? "The cheat" : "Does not count", counts ? theme().found : theme().cut, Swatch::line);
    }
    if (!stage.poster && !is_editing(stage)) add("In reach, shaded by saving", theme().current, Swatch::outline);
    return legend;
}

} // namespace searchlight::racetrack
