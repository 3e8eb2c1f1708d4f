#include "app/views/racetrack/picture.hpp"

#include <fmt/format.h>

#include "solvers/text/words.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

// A pair of cells, and its verdict in words.
struct Note {
    Cell from;
    Cell to;
    std::string verdict;
    std::string sum; // empty if the pair has none
    ui::Colour colour = 0;
};

// The first note is about the close-up's subject: the cheat in focus, the pair being tried, or the scan's best so far.
// A wrongly counted cheat is followed by a note on a missed one.
std::vector<Note> notes_of(const Frame& frame, const ViewModel& model, bool search_leads) {
    std::vector<Note> notes;
    if (!model.shaded() || frame.result_progress) return notes;
    const MeasuredMap& measured = model.shaded()->measured;
    const Rules rules = Rules::of(frame.task);
    const auto add = [&](std::string_view prefix, Cell from, Cell to) {
        const Verdict verdict = measured.classify(from, to, rules);
        notes.push_back({from, to, std::string(prefix) + short_verdict(measured, from, to, rules),
                         has_saving(verdict) ? measured.sum(from, to) : "",
                         verdict == Verdict::counts ? theme().found : theme().cut});
    };
    const SearchState* scan = scan_under_way(frame);
    if (const auto& focus = model.focus(); focus && !search_leads) {
        const auto* state = frame.state<SearchState>();
        const bool proved = frame.solved ? frame.solution() == nullptr || frame.solution()->exact
                                         : state != nullptr && !state->opens_walls;
        add(focus->reason == Focus::Reason::best && proved ? "Best: " : label_of(frame, *focus), focus->from,
            focus->to);
        if (frame.discrepancy != nullptr && focus->reason == Focus::Reason::extra) notes[0].colour = theme().cut;
        const CheatEvidence* shown = evidence_of(frame);
        if (focus->reason == Focus::Reason::extra && shown != nullptr && !shown->missing.empty()) {
            add("Missed: ", shown->missing[0].from, shown->missing[0].to);
        }
    } else if (scan != nullptr && scan->to && frame.readable()) {
        add(scan->tally.best == measured.cheat(scan->from, *scan->to) && model.best_so_far() ? "A new best: " : "",
            scan->from, *scan->to);
    } else if (const auto best = model.best_so_far(); best && stage_of(frame, measured) == Stage::sweep) {
        add("Best so far: ", best->from, best->to);
    }
    return notes;
}

void draw_distances(const MapBoard& board, const Note& note) {
    if (note.sum.empty()) return;
    draw_end_notes(
        board, note.from, note.to,
        {grouped(board.measured.before(note.from)) + " from S", grouped(board.measured.after(note.to)) + " to E"});
}

// From afar a long route would glare, so each part of it is drawn fainter the longer it is. The skipped stretch stays
// the darkest.
Colouring from_afar(const Frame& frame, const ViewModel& model, const MapBoard& board, Colouring colouring) {
    if (board.scale >= px(7) || !colouring.route) return colouring;
    // A witness is a pair of cells, which would be lost among routes that fill the map.
    if (frame.evidence != nullptr && frame.selection.empty()) {
        colouring.route = nullptr;
        return colouring;
    }
    const Cheat& cheat = model.highlight()->cheat;
    const auto length = [&](int moves) {
        return std::min(1.0F, 8 * static_cast<float>(moves) / static_cast<float>(board.grid.count()));
    };
    const float before = length(board.measured.before(cheat.from));
    const float after = length(board.measured.after(cheat.to));
    colouring.before_strength = std::lerp(1.0F, 0.52F, before);
    colouring.after_strength = std::lerp(1.0F, 0.35F, after);
    colouring.dimming = std::lerp(0.56F, 0.78F, std::max(before, after));
    return colouring;
}

// A close-up shows the first note's sum and distances, so the map then shows only its verdict.
void draw_notes(const Frame& frame, const MapBoard& board, const ViewModel& model, std::span<const Note> notes,
                bool has_close_up) {
    for (const Note& note : notes) {
        const bool first = &note == notes.data();
        const bool brief = (first && has_close_up) || note.sum.empty() || !frame.readable();
        if (first && has_close_up && !frame.solved && frame.readable()) continue;
        draw_note(board, note.from, note.to, brief ? note.verdict : note.verdict + '\n' + note.sum, note.colour,
                  !first);
        if (first && !has_close_up && board.scale >= px(9) && frame.readable()) draw_distances(board, note);
    }
    const Jumps* jumps = model.jumps();
    if (const std::string remark = jumps != nullptr ? jumps_remark(frame, *jumps) : ""; !remark.empty())
        board.canvas.tag(board.canvas.area.point(0.5F, 1), remark, {theme().text, align::bottom, px(small_text)});
}

// The flags and the cars go over everything else.
void draw_top(const Frame& frame, const MapBoard& board, const ViewModel& model) {
    draw_flags(board);
    if (frame.result_progress && model.highlight() != nullptr) {
        draw_race(board, *model.highlight(), race_time(*model.highlight(), *frame.result_progress));
    }
}

std::string cell_tip(const Frame& frame, const MeasuredMap& measured, Cell cell) {
    const std::string named = frame.as_written(name(cell));
    if (measured.map->is_wall(cell)) return named + ": wall";
    if (!measured.in_play(cell)) return named + ": not on any route from S to E";
    return fmt::format("Cell {} is {} from S, {} to E", named, grouped(measured.before(cell)),
                       grouped(measured.after(cell)));
}

std::optional<Cell> pointed_at(const Frame& frame, const ViewModel& model, const MapBoard& board) {
    const std::optional<Cell> pointed = board.pointed();
    if (!pointed || frame.result_progress || board.canvas.panning) return std::nullopt;
    if (is_editing(frame)) return board.cell_at(board.canvas.mouse);
    // A cheat that was just picked stays clear of the diamond until the mouse leaves its end.
    const bool just_picked = model.focus() && board.map().place(*pointed) == frame.selection.other;
    return board.canvas.dragging || just_picked ? std::nullopt : pointed;
}

Vec middle_of(const Focus& focus) { return Vec(focus.from.x + focus.to.x + 1, focus.from.y + focus.to.y + 1) / 2; }

std::optional<Focus> false_distance(const Frame& frame) {
    if (frame.discrepancy == nullptr || frame.discrepancy->witness.marks.places.empty()) return std::nullopt;
    const Cell cell = frame.input->as<Map>().cell(frame.discrepancy->witness.marks.places[0].place);
    return Focus{cell, cell, Focus::Reason::extra};
}

} // namespace

void Picture::draw(const Frame& frame, Rect area, const ViewModel& model, const Layers& layers) {
    const Map& map = frame.input->as<Map>();
    const ShadedMapPtr& shaded = model.last_shaded();
    if (!shaded || shaded->measured.map->width != map.width || shaded->measured.map->height != map.height) {
        Canvas("picture", area).text(area.centre(), "Flooding the map…", {theme().muted, align::centre});
        return;
    }
    choose_lead(frame, area);
    std::optional<Rect> window = cut_close_up(frame, area, layers.close_up);
    const Colouring colouring = colouring_of(frame, model, layers);
    // In a user's log, a false claim is the focus. There a new step takes the close-up from the mouse, but not from the
    // focus.
    const bool scan_leads = search_leads_ && !is_other_search(frame);
    const std::vector<Note> notes = notes_of(frame, model, scan_leads);
    std::optional<Cell> pointed;
    std::optional<CloseUp> close_up;
    {
        const Canvas canvas("picture", area);
        const MapBoard board{Board::arrange(canvas, camera, frame.places, !is_editing(frame)), shaded->measured};
        follow(model.focus() ? model.focus() : false_distance(frame), canvas);
        if (!search_leads_) pointed = pointed_at(frame, model, board);
        overview_.draw(frame, board, model, from_afar(frame, model, board, colouring), pointed, scan_leads);
        const Extent extent = close_up_extent(frame, model, pointed, scan_leads);
        // With no room beside the map, slow steps get a close-up over it.
        const bool slow_step =
            (scan_under_way(frame) != nullptr && frame.readable() && (frame.standalone || frame.rate > 0)) ||
            frame.discrepancy != nullptr;
        if (!window && layers.close_up && frame.allows("close-up") && slow_step && board.scale < px(9) &&
            area.height() >= px(260))
            window = inset_close_up(area, board.origin + extent.centre * board.scale);
        if (window) {
            close_up = CloseUp::arrange(*window, map, extent);
            close_up->outline_on(board);
        }
        draw_top(frame, board, model);
        if (is_editing(frame)) editor_.use(frame, board);
        if (area.height() >= px(260) && !is_editing(frame)) draw_notes(frame, board, model, notes, window.has_value());
        if (pointed && model.shaded() && !window) {
            canvas.tag(area.point(0, 1), cell_tip(frame, shaded->measured, *pointed), {.size = px(small_text)});
        }
    }
    area_ = area;
    grid_ = map;
    if (!close_up) return;

    {
        const Canvas canvas("close-up", *window);
        const MapBoard board{{canvas, frame.places, close_up->origin, close_up->scale, true}, shaded->measured};
        if (!pointed && !is_editing(frame) && !search_leads_) pointed = pointed_at(frame, model, board);
        if (area.contains(window->centre())) canvas.fill(*window, theme().canvas); // it lies over the map
        close_up_.draw(frame, board, model, colouring, pointed, scan_leads);
        draw_top(frame, board, model);
        if (pointed && is_editing(frame)) draw_cursor(board, board.centre(*pointed), theme().accent);
        if (!pointed && !notes.empty() && !is_editing(frame)) draw_distances(board, notes[0]);
    }
    if (pointed && model.shaded()) {
        close_up->label("", cell_tip(frame, shaded->measured, *pointed), theme().text);
    } else if (!notes.empty()) {
        close_up->label(notes[0].verdict, notes[0].sum, notes[0].colour);
    } else {
        close_up->label("Close-up", "", theme().muted);
    }
}

void Picture::choose_lead(const Frame& frame, Rect area) {
    const Vec mouse = ImGui::GetMousePos();
    const auto before = std::exchange(position_, frame.position());
    if (before && before != frame.position()) search_leads_ = true;
    if (std::exchange(mouse_, mouse) != mouse && area.contains(mouse)) search_leads_ = false;
    if (std::exchange(selection_, frame.selection) != frame.selection ||
        (scan_under_way(frame) == nullptr && !is_other_search(frame)))
        search_leads_ = false;
}

// Pans to a cheat that was picked elsewhere, but leaves a restored view alone.
void Picture::follow(const std::optional<Focus>& focus, const Canvas& canvas) {
    if (std::exchange(followed_, focus) == focus || !focus || grid_.count() == 0 || canvas.hovered) return;
    if (focus->reason == Focus::Reason::best) return;
    camera.reveal(middle_of(*focus));
}

std::optional<Vec> Picture::locate(Place place) const {
    if (place >= grid_.count()) return std::nullopt;
    const Cell cell = grid_.cell(place);
    return camera.to_screen({0, 0}).rounded() + (Vec(cell.x, cell.y) + Vec(0.5F, 0.5F)) * camera.scale().x;
}

void Picture::zoom_to(const Focus& focus) {
    if (grid_.count() == 0) return;
    const Vec cells(std::abs(focus.from.x - focus.to.x) + 6, std::abs(focus.from.y - focus.to.y) + 8);
    const float scale = std::min({area_.width() / cells.x, area_.height() / cells.y, px(48)});
    camera.zoom_to(middle_of(focus), scale);
}

} // namespace searchlight::racetrack
