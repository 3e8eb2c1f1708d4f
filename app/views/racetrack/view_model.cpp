#include "app/views/racetrack/view_model.hpp"

namespace searchlight::racetrack {

using ui::Frame;

const SearchState* scan_under_way(const Frame& frame) {
    const auto* state = frame.state<SearchState>();
    return frame.solved || state == nullptr || state->finished ? nullptr : state;
}

Stage stage_of(const Frame& frame, const MeasuredMap& measured) {
    const SearchState* scan = scan_under_way(frame);
    if (scan == nullptr) return Stage::none;
    // Floods that follow each other faster than about one a second would flash.
    const bool flashes = scan->inside && frame.too_fast() && frame.rate >= measured.honest / 2.0;
    if (scan->flood.under_way() && !flashes) return Stage::flood;
    if (!scan->inside) return Stage::pause;
    return !scan->opens_walls && (frame.readable() || starts_a_second(frame, *scan) <= 4) ? Stage::start : Stage::sweep;
}

double starts_a_second(const Frame& frame, const SearchState& scan) {
    const auto done = static_cast<double>(frame.run->position() - frame.index->phase_lengths[phase::from_start] -
                                          frame.index->phase_lengths[phase::from_end]);
    return frame.rate * static_cast<double>(scan.outer + 1) / std::max(done, 1.0);
}

bool is_ahead(const Frame& frame, const Cheat& cheat) {
    const SearchState* scan = scan_under_way(frame);
    if (scan == nullptr) return false;
    if (scan->phase != phase::scan || !scan->inside) return true;
    if (!scan->opens_walls) return std::pair(cheat.from, cheat.to) > std::pair(scan->from, scan->last_end());
    const Cell wall((cheat.from.x + cheat.to.x) / 2, (cheat.from.y + cheat.to.y) / 2);
    return wall == scan->from ? frame.run->step().kind != kind::cheat : wall > scan->from;
}

CheatFilter filter_of(const Frame& frame, const std::optional<SavingRange>& brush) {
    const Rules rules = Rules::of(frame.task);
    return brush ? CheatFilter{rules.length, brush->lowest, brush->highest} : CheatFilter{rules.length, rules.minimum};
}

void ViewModel::update(const Frame& frame, const std::optional<SavingRange>& brush, const Wanted& wanted) {
    wanted_ = wanted;
    const SearchState* scan = frame.spoilers.allow(scan_under_way(frame));
    best_so_far_ = scan != nullptr ? scan->tally.best : std::nullopt;
    const MapPtr map = as_map(frame.input);
    shaded_.get(frame.workers, map, [map, shared = frame.shared](const auto& stop) {
        return shade_map(map, {.cancel = stop, .shared = shared});
    });
    const ShadedMapPtr known = shaded();
    focus_ = known ? choose_focus(frame) : std::nullopt;
    if (!known) return;

    const CheatFilter filter = filter_of(frame, brush);
    // Counting the savings tries every pair, which can take far longer than the answer. An export of the solved picture
    // has no histogram, so it counts them only for a layer that needs them.
    if (!frame.standalone || !frame.solved || wanted.heat || wanted.jumps) {
        savings_.get(frame.workers, {known, filter},
                     [known, filter](const auto& stop) { return count_savings(known, filter, 0, stop); });
    }
    if (const SavingsHistogramPtr whole = savings(); whole && wanted.jumps) {
        // The best cheats lie close together, so most of a scan would draw none of them.
        const bool by_area = !frame.solved;
        jumps_.get(frame.workers, {whole, by_area},
                   [whole, by_area](const auto& stop) { return choose_jumps(whole, by_area, stop); });
    }
    if (const auto shown = cheat()) {
        highlight_.get(frame.workers, {known, *shown},
                       [known, shown](const auto&) { return make_highlight(known, *shown); });
    }
}

std::optional<Focus> ViewModel::choose_focus(const Frame& frame) const {
    using enum Focus::Reason;
    const auto on = [](const Cheat& cheat, Focus::Reason reason) { return Focus{cheat.from, cheat.to, reason}; };
    const Map& map = *shaded()->measured.map;
    const Selection& selection = frame.selection;
    if (selection.place < map.track.size() && !(frame.result_progress && selection.other == nowhere)) {
        if (selection.other >= map.track.size()) return std::nullopt;
        return Focus{map.cell(selection.place), map.cell(selection.other), selected};
    }
    if (const CheatEvidence* shown = evidence_of(frame)) {
        if (!shown->extra.empty()) return on(shown->extra[0], extra);
        if (!shown->missing.empty()) return on(shown->missing[0], missing);
        if (!shown->counted.empty() && !frame.spoilers.hidden()) return on(shown->counted[0], best);
        return std::nullopt;
    }
    if (frame.spoilers.hidden() || (!wanted_.best && !frame.result_progress) || scan_under_way(frame) != nullptr)
        return std::nullopt;
    std::optional<Cheat> found;
    if (!frame.solved) {
        if (const auto* state = frame.state<SearchState>()) found = state->tally.best;
    } else if (frame.solution() != nullptr) {
        if (frame.solution()->evidence) found = findings(*frame.solution()).best;
    } else if (focus_ && focus_->reason == best && highlight() != nullptr) {
        // While a slider moves, the last best stays until the next is known, if it still counts.
        if (shaded()->measured.counts(focus_->from, focus_->to, Rules::of(frame.task))) return focus_;
    }
    return found ? std::optional(on(*found, best)) : std::nullopt;
}

std::optional<Cheat> ViewModel::cheat() const {
    if (!focus_ || focus_->from == focus_->to) return std::nullopt;
    const MeasuredMap& measured = shaded()->measured;
    if (!measured.in_play(focus_->from) || !measured.in_play(focus_->to)) return std::nullopt;
    return measured.cheat(focus_->from, focus_->to);
}

SavingsHistogramPtr ViewModel::last_savings() const { return is_quick() ? savings_.latest() : savings(); }

const Jumps* ViewModel::jumps() const {
    const Jumps* last = jumps_.latest().get();
    const bool fits =
        last != nullptr && last->savings->shaded == shaded() && (is_quick() || last->savings == savings());
    return wanted_.jumps && fits ? last : nullptr;
}

const Highlight* ViewModel::highlight() const {
    const Highlight* last = highlight_.latest().get();
    const bool fits = last != nullptr && last->shaded == shaded() && (is_quick() || last->cheat == cheat());
    return cheat() && fits ? last : nullptr;
}

SavingsHistogramPtr ViewModel::scanned(const Frame& frame) {
    const SearchState* scan = scan_under_way(frame);
    const SavingsHistogramPtr whole = savings();
    if (!whole || scan == nullptr || !scan->inside) return nullptr;

    CheatFilter filter = whole->table.filter;
    // With walls, the cheats that are sure to have been tried are those that start above the last row.
    filter.until = {scan->opens_walls ? Cell(scan->from.x, std::max(scan->from.y - 1, 0)) : scan->from,
                    scan->last_end()};
    scanned_.follow(
        frame.workers, {whole->shaded, filter}, std::exchange(scanned_part_of_, whole) == whole,
        [whole, filter](const auto& stop) { return count_savings(whole->shaded, filter, whole->bin_width, stop); });
    const SavingsHistogramPtr& last = scanned_.latest();
    return last && last->shaded == whole->shaded && last->table.filter.same_cheats(whole->table.filter) ? last
                                                                                                        : nullptr;
}

} // namespace searchlight::racetrack
