#include "app/views/racetrack/picture.hpp"

#include <fmt/format.h>

#include "app/ui/recorder.hpp"
#include "app/ui/shapes.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

// A pair of cells, and its verdict in words.
struct Note {
    Cell from;
    Cell to;
    std::string verdict;
    bool has_sum = false;
    ui::Colour colour = 0;
};

// The first note is about the camera's subject: the cheat in focus, the pair being tried, or the scan's best so far.
// A wrongly counted cheat is followed by a note on a missed one.
std::vector<Note> notes_of(const Frame& frame, const ViewModel& model, bool search_leads) {
    std::vector<Note> notes;
    if (!model.shaded() || (frame.result_progress && *frame.result_progress < 1) || (frame.poster && !frame.solved))
        return notes;
    const MeasuredMap& measured = model.shaded()->measured;
    const Rules rules = Rules::of(frame.task);
    const auto add = [&](std::string_view prefix, Cell from, Cell to) {
        const Verdict verdict = measured.classify(from, to, rules);
        notes.push_back({from, to, std::string(prefix) + short_verdict(measured, from, to, rules), has_saving(verdict),
                         verdict == Verdict::counts ? theme().found : theme().cut});
    };
    const SearchState* scan = scan_under_way(frame);
    if (const auto& focus = model.focus(); focus && !search_leads) {
        const auto* state = frame.state<SearchState>();
        const bool proved = frame.solved ? frame.solution() == nullptr || frame.solution()->exact
                                         : state != nullptr && !state->opens_walls;
        add(focus->reason == Focus::Reason::best && proved ? "Best: " : label_of(frame, *focus), focus->from,
            focus->to);
        notes[0].colour = colour_of(frame, measured, *focus);
        const CheatEvidence* shown = evidence_of(frame);
        if (focus->reason == Focus::Reason::extra && shown != nullptr && !shown->missing.empty()) {
            add("Missed: ", shown->missing[0].from, shown->missing[0].to);
            notes[1].colour = theme().cut;
        }
    } else if (scan != nullptr && scan->to && frame.readable()) {
        const bool is_best = scan->tally.best == measured.cheat(scan->from, *scan->to) && model.best_so_far();
        add(is_best ? "A new best: " : "", scan->from, *scan->to);
        if (is_best) notes[0].colour = theme().highlight;
    } else if (const auto best = model.best_so_far(); best && stage_of(frame, measured) == Stage::sweep) {
        add("Best so far: ", best->from, best->to);
        notes[0].colour = theme().highlight;
    }
    return notes;
}

// From afar a long route would glare, so each part of it is drawn fainter the longer it is.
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
    colouring.before_strength = std::lerp(1.0F, 0.7F, before);
    colouring.after_strength = std::lerp(1.0F, 0.55F, after);

    return colouring;
}

// Close up, the first note's pair also gets its two distances, which are the terms of its sum.
void draw_notes(const Frame& frame, const MapBoard& board, std::span<const Note> notes, GridNotes& placed) {
    const bool from_afar = board.scale < px(9);
    for (const Note& note : notes) {
        placed.keep_clear(bounds_of(std::array{board.centre(note.from), board.centre(note.to)})
                              .inset(from_afar ? -px(22) : -board.scale / 2));
    }

    if (!notes.empty() && notes[0].has_sum && board.scale >= px(15) && frame.readable() && !frame.poster) {
        const auto [from, to] = std::pair(notes[0].from, notes[0].to);
        const TextStyle style = small(theme().text, align::centre, Face::strong);
        record_area("note on the start", placed.add(from, grouped(board.measured.before(from)) + " from S", style));
        record_area("note on the end", placed.add(to, grouped(board.measured.after(to)) + " to E", style));
    }
    for (const Note& note : notes) {
        const Cell middle((note.from.x + note.to.x) / 2, (note.from.y + note.to.y) / 2);
        const Cell anchor = manhattan(note.from, note.to) <= 2 ? middle : note.to;
        record_area("verdict", placed.add(anchor, note.verdict, strong(text_colour_on(note.colour)), note.colour));
    }
}

// The diamond round a start.
Camera::Subject reach_around(const Frame& frame, Cell cell) {
    return Board::subject(cell, cell, std::min(Rules::of(frame.task).length, 40) + 1);
}

std::optional<Camera::Subject> subject_of_scan(const Frame& frame, const ViewModel& model, const SearchState& scan) {
    const Map& map = *model.shaded()->measured.map;
    const auto on = [](Cell cell) { return Board::subject(cell, cell); };
    const Stage stage = stage_of(frame, model.shaded()->measured);
    if (stage == Stage::start) return reach_around(frame, scan.from);
    if (stage == Stage::pause) return on(scan.phase == phase::from_start ? map.start : map.end);
    // An export that stays close throughout rests on a fast flood's source, or on the best so far.
    const bool rests = frame.too_fast() && !frame.allows("map");
    if (stage == Stage::flood)
        return on(!rests ? map.cell(scan.flood.current.place) : scan.phase == phase::from_end ? map.end : map.start);
    if (!rests) return reach_around(frame, scan.from);
    const std::optional<Cheat>& best = model.best_so_far();
    return best ? std::optional(Board::subject(best->from, best->to)) : std::nullopt;
}

// The camera's subject is the first of these that there is: the cheat in focus, the pinned start, the search.
std::optional<Camera::Subject> subject_of(const Frame& frame, const ViewModel& model, bool search_leads) {
    if (!model.shaded() || is_editing(frame)) return std::nullopt;
    const Map& map = frame.input->as<Map>();
    if (const auto& focus = model.focus(); focus && !search_leads) return Board::subject(focus->from, focus->to, 3);
    if (frame.selection.place < map.track.size() && !search_leads)
        return reach_around(frame, map.cell(frame.selection.place));
    const SearchState* scan = scan_under_way(frame);
    return scan != nullptr ? subject_of_scan(frame, model, *scan) : ui::subject_of(frame, frame.marks());
}

// The flags and the cars go over everything else.
void draw_top(const Frame& frame, const MapBoard& board, const ViewModel& model) {
    draw_flags(board);
    // From afar, a flag's pointer would hide a cheat that ends on it.
    if (const auto& focus = model.focus(); focus && board.scale < px(15) && model.shaded())
        draw_jump(board, board.measured.jump(focus->from, focus->to), colour_of(frame, board.measured, *focus));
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

} // namespace

void Picture::draw(const Frame& frame, Rect area, const ViewModel& model, const Layers& layers) {
    const Map& map = frame.input->as<Map>();
    const ShadedMapPtr& shaded = model.last_shaded();
    if (!shaded || shaded->measured.map->width != map.width || shaded->measured.map->height != map.height) {
        Canvas("picture", area).text(area.centre(), "Flooding the map…", {theme().muted, align::centre});
        return;
    }
    choose_lead(frame, area);
    // In a user's log, a false claim is the focus, and a new step does not take the picture from that.
    const bool scan_leads = search_leads_ && !is_other_search(frame);
    const Canvas canvas("picture", area);
    direct(frame, model, canvas);
    const MapBoard board{
        Board::arrange(frame, canvas, camera, subject_of(frame, model, scan_leads), !is_editing(frame)),
        shaded->measured};
    grid_ = map;
    const std::optional<Cell> pointed = search_leads_ ? std::nullopt : pointed_at(frame, model, board);

    const Colouring colouring = from_afar(frame, model, board, colouring_of(frame, model, layers));
    cells_.draw(board, is_other_search(frame) ? cells_.colouring_of(frame, frame.marks()) : colouring);
    overlay_.draw(frame, board, model, colouring, pointed, scan_leads);
    if (area.height() >= px(260) && !is_editing(frame)) {
        GridNotes placed(board, colouring.route, notes_);
        draw_notes(frame, board, notes_of(frame, model, scan_leads), placed);
    }
    draw_top(frame, board, model);
    if (is_editing(frame)) editor_.use(frame, board);
    if (pointed && model.shaded()) {
        const Vec corner = area.point(canvas.mouse.x < area.centre().x ? 1 : 0, 1);
        canvas.tag(corner, cell_tip(frame, shaded->measured, *pointed), {.size = px(small_text)});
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

// Besides slow steps, the camera goes in for a pinned start, a missed or wrong cheat, and the jump of a race.
void Picture::direct(const Frame& frame, const ViewModel& model, const Canvas& canvas) {
    if (frame.allows("map") != frame.allows("close-up")) {
        camera.fixed_closeness = frame.asks_for("close-up");
        return;
    }
    camera.fixed_closeness.reset();
    const bool drawn_before = grid_.count() > 0; // a restored view is left alone
    const bool is_free = camera.follows_steps && !camera.is_held();
    const std::optional<Focus>& focus = model.focus();
    const Place pinned = frame.selection.place;
    if (std::exchange(pinned_, pinned) != pinned && is_free && drawn_before) {
        const bool is_start =
            pinned < frame.places.count && frame.places.open[pinned] != 0 && frame.selection.other == nowhere;
        if (pinned == nowhere || is_start) camera.look(is_start);
    }
    if (const auto before = std::exchange(followed_, focus); before != focus && focus && drawn_before) {
        if (is_free && !frame.poster && (focus->is_fault() || (before && before->is_fault())))
            camera.look(focus->is_fault());
        if (focus->reason != Focus::Reason::best && !canvas.hovered) camera.reveal(middle_of(*focus));
    }
    const bool at_jump = frame.result_progress && model.highlight() != nullptr &&
                         is_near_jump(*model.highlight(), *frame.result_progress);
    if ((std::exchange(at_jump_, at_jump) != at_jump || at_jump) && is_free) camera.look(at_jump);
}

std::optional<Vec> Picture::locate(Place place) const {
    if (place >= grid_.count()) return std::nullopt;
    const Cell cell = grid_.cell(place);
    return camera.to_screen({0, 0}).rounded() + (Vec(cell.x, cell.y) + Vec(0.5F, 0.5F)) * camera.scale().x;
}

} // namespace searchlight::racetrack
