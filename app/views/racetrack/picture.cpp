#include "app/views/racetrack/picture.hpp"

#include <fmt/core.h>

#include "solvers/text/words.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

struct Note {
    Cell from;
    Cell to;
    std::string text;
    Colour colour = 0;
};

// On the cheat in focus, or else on the pair that the scan is trying; then on a missed cheat, if that is another.
std::vector<Note> notes_of(const Frame& frame, const ViewModel& model) {
    std::vector<Note> notes;
    if (!model.shaded() || frame.result_progress) return notes;
    const MeasuredMap& measured = model.shaded()->measured;
    const Rules rules = Rules::of(frame.task);
    const auto add = [&](std::string_view prefix, Cell from, Cell to) {
        const bool counts = measured.classify(from, to, rules) == Verdict::Kind::counts;
        notes.push_back({from, to, std::string(prefix) + short_verdict(measured, from, to, rules),
                         counts ? theme().found : theme().cut});
    };
    const SearchState* scan = scan_under_way(frame);
    if (const auto& focus = model.focus()) {
        const bool proved = frame.solved ? frame.solution() == nullptr || frame.solution()->exact : !opens_walls(frame);
        add(focus->reason == Focus::Reason::best && proved ? "Best: " : focus->label(), focus->from, focus->to);
        const CheatEvidence* shown = evidence_of(frame);
        if (focus->reason == Focus::Reason::extra && shown != nullptr && !shown->missing.empty()) {
            add("Missed: ", shown->missing[0].from, shown->missing[0].to);
        }
    } else if (scan != nullptr && scan->to && !frame.too_fast()) {
        add("", scan->from, *scan->to);
    }
    return notes;
}

std::string cell_tip(const MeasuredMap& measured, Cell cell) {
    if (measured.map->is_wall(cell)) return name(cell) + ": wall";
    if (!measured.in_play(cell)) return name(cell) + ": not on any route from S to E";
    return fmt::format("Cell {} is {} from S, {} to E", name(cell), grouped(measured.before(cell)),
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

} // namespace

void Picture::draw(const Frame& frame, Rect area, const ViewModel& model, const Layers& layers) {
    const Map& map = frame.input->as<Map>();
    const ShadedMapPtr& shaded = model.last_shaded();
    if (!shaded || shaded->measured.map->width != map.width || shaded->measured.map->height != map.height) {
        Canvas("picture", area).text(area.centre(), "Flooding the map…", {theme().muted, align::centre});
        return;
    }
    const std::optional<Rect> window = layers.close_up ? cut_close_up(area, map) : std::nullopt;
    const Colouring colouring = colouring_of(frame, model, layers);
    const std::vector<Note> notes = notes_of(frame, model);
    std::optional<Cell> pointed;
    std::optional<CloseUp> close_up;
    {
        const Canvas canvas("picture", area);
        const MapBoard board{Board::arrange(canvas, camera, frame.places, !is_editing(frame)), shaded->measured};
        follow(model.focus(), canvas);
        pointed = pointed_at(frame, model, board);
        Colouring from_afar = colouring;
        // A witness is a pair of cells, which would be lost among routes that fill the map.
        if (frame.evidence != nullptr && board.scale < px(6) && frame.selection.empty()) from_afar.route = nullptr;
        overview_.draw(frame, board, model, from_afar, pointed);
        if (window) {
            close_up = CloseUp::arrange(*window, frame, model, pointed);
            close_up->outline_on(board);
        }
        Pane::draw_top(frame, board, model);
        if (is_editing(frame)) editor_.use(frame, board);
        const bool room_for_notes = area.height() >= px(260) && !is_editing(frame);
        for (std::size_t i = window ? 1 : 0; i < notes.size() && room_for_notes; ++i) {
            draw_note(board, notes[i].from, notes[i].to, notes[i].text, notes[i].colour, i > 0);
        }
        if (pointed && model.shaded() && !window) {
            canvas.tag(area.point(0, 1), cell_tip(shaded->measured, *pointed), {.size = px(small_text)});
        }
    }
    area_ = area;
    grid_ = map;
    if (!close_up) return;

    {
        const Canvas canvas("close-up", *window);
        const MapBoard board{{canvas, frame.places, close_up->origin, close_up->scale, true}, shaded->measured};
        if (!pointed && !is_editing(frame)) pointed = pointed_at(frame, model, board);
        close_up_.draw(frame, board, model, colouring, pointed);
        Pane::draw_top(frame, board, model);
        if (pointed && is_editing(frame)) draw_cursor(board, board.centre(*pointed), theme().accent);
    }

    if (pointed && model.shaded()) {
        close_up->label(cell_tip(shaded->measured, *pointed), theme().text, Face::body);
    } else if (!notes.empty()) {
        close_up->label(notes[0].text, notes[0].colour, Face::strong);
    } else {
        close_up->label("Close-up", theme().muted, Face::body);
    }
}

// Pans to a cheat that was picked elsewhere, but leaves a restored view alone.
void Picture::follow(const std::optional<Focus>& focus, const Canvas& canvas) {
    if (std::exchange(followed_, focus) == focus || !focus || grid_.count() == 0 || canvas.hovered) return;
    if (focus->reason == Focus::Reason::best) return;
    camera.reveal(Vec(focus->from.x + focus->to.x + 1, focus->from.y + focus->to.y + 1) / 2);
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
    camera.zoom_to(Vec(focus.from.x + focus.to.x + 1, focus.from.y + focus.to.y + 1) / 2, scale);
}

} // namespace searchlight::racetrack
