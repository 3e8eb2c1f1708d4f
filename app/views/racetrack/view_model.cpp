#include "app/views/racetrack/view_model.hpp"

namespace searchlight::racetrack {

using ui::Stage;

const Scan* scan_under_way(const Stage& stage) {
    if (stage.solved) return nullptr;
    const Scan& scan = stage.run->state().as<Scan>();
    return scan.finished ? nullptr : &scan;
}

bool opens_walls(const Stage& stage) {
    return !stage.solved && !static_cast<const Scanner&>(stage.run->search()).scans_pairs();
}

Filter filter_of(const Stage& stage, const std::optional<SavingRange>& brush) {
    const Rules rules = Rules::of(stage.session.task());
    return brush ? Filter{rules.length, brush->lowest, brush->highest} : Filter{rules.length, rules.minimum};
}

void Facts::update(const Stage& stage, const std::optional<SavingRange>& brush, bool show_best, bool show_heat) {
    const MapPtr map = as_map(stage.session.input());
    atlas_.want(stage.workers, map, [map](const auto& stop) { return make_atlas(map, stop); });
    from_selected_ = nullptr;
    const AtlasPtr known = atlas();
    focus_ = known ? choose_focus(stage, show_best) : std::nullopt;
    if (!known) return;

    const Filter filter = filter_of(stage, brush);
    // It tries every pair, which can take far longer than the answer, and a solved poster has no histogram.
    if (!stage.poster || !stage.solved || show_heat) {
        census_.want(stage.workers, {known, filter},
                     [known, filter](const auto& stop) { return make_census(known, filter, 0, stop); });
    }
    if (const auto shown = cheat()) {
        highlight_.want(stage.workers, {known, shown->from, shown->to},
                        [known, shown](const auto&) { return make_highlight(known, shown->from, shown->to); });
    }
    if (const Place place = stage.session.selection().place; place < map->track.size()) {
        const Cell from = map->cell(place);
        const Rules rules = Rules::of(stage.session.task());
        from_selected_ = tally_.get(stage.workers, {known, from, rules}, [known, from, rules](const auto&) {
            Tally tally;
            known->course.for_each_cheat(from, rules, [&](const Cheat& found) { tally.add(found); });
            return tally;
        });
    }
}

std::optional<Focus> Facts::choose_focus(const Stage& stage, bool show_best) const {
    using enum Focus::Reason;
    const auto on = [](const Cheat& cheat, Focus::Reason reason) { return Focus{cheat.from, cheat.to, reason}; };
    const Map& map = *atlas()->course.map;
    const Selection& selection = stage.session.selection();
    if (selection.place < map.track.size() && !(stage.tour && selection.other == nowhere)) {
        if (selection.other >= map.track.size()) return std::nullopt;
        return Focus{map.cell(selection.place), map.cell(selection.other), selected};
    }
    if (stage.exhibit != nullptr) {
        const auto& shown = static_cast<const Findings&>(*stage.exhibit);
        if (!shown.extra.empty()) return on(shown.extra[0], extra);
        if (!shown.missing.empty()) return on(shown.missing[0], missing);
        return std::nullopt;
    }
    if (!stage.spoilers || (!show_best && !stage.tour) || scan_under_way(stage) != nullptr) return std::nullopt;
    std::optional<Cheat> found;
    if (!stage.solved) {
        found = stage.run->state().as<Scan>().tally.best;
    } else if (stage.solution != nullptr) {
        if (stage.solution->evidence) found = findings(*stage.solution).best;
    } else if (focus_ && focus_->reason == best && last_route()) {
        // While a slider moves, the last best stays until the next is known, if it still counts.
        const Rules rules = Rules::of(stage.session.task());
        if (atlas()->course.classify(focus_->from, focus_->to, rules) == Verdict::Kind::counts) return focus_;
    }
    return found ? std::optional(on(*found, best)) : std::nullopt;
}

std::optional<Cheat> Facts::cheat() const {
    if (!focus_ || focus_->from == focus_->to) return std::nullopt;
    const Course& course = atlas()->course;
    if (!course.in_play(focus_->from) || !course.in_play(focus_->to)) return std::nullopt;
    return course.cheat(focus_->from, focus_->to);
}

const Highlight* Facts::highlight() const {
    const Highlight* last = highlight_.latest().get();
    return last != nullptr && last->atlas == atlas() && last->cheat == cheat() ? last : nullptr;
}

CensusPtr Facts::last_census() const { return is_quick() ? census_.latest() : census(); }

LayerPtr Facts::last_route() const {
    const Highlight* last = is_quick() ? highlight_.latest().get() : highlight();
    return last != nullptr && last->atlas == atlas() ? last->route : nullptr;
}

CensusPtr Facts::scanned(const Stage& stage) {
    const Scan* scan = scan_under_way(stage);
    CensusPtr whole = census();
    if (!whole || scan == nullptr || (scan->phase == phase::scan && opens_walls(stage))) return whole;
    if (scan->phase != phase::scan || !scan->inside) return nullptr;

    const auto ask = [&] {
        scanned_.want(stage.workers, {whole->atlas, scanning_.second},
                      [whole, filter = scanning_.second](const auto& stop) {
                          return make_census(whole->atlas, filter, whole->bin_width, stop);
                      });
    };
    // One is finished before the next is asked for, or at speed none ever would be.
    if (scanning_.first == whole) ask();
    if (scanning_.first != whole || scanned_.current()) {
        scanning_ = {whole, whole->survey.filter};
        scanning_.second.until = {scan->from, scan->to.value_or(Cell(0, -1))};
        ask();
    }
    const CensusPtr& last = scanned_.latest();
    return last && last->atlas == whole->atlas && last->survey.filter.same_cheats(whole->survey.filter) ? last
                                                                                                        : nullptr;
}

} // namespace searchlight::racetrack
