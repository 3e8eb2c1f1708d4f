#include "app/views/racetrack/picture.hpp"

#include <fmt/core.h>

#include "app/views/common/grid_marks.hpp"
#include "app/views/racetrack/close_up.hpp"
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
std::vector<Note> notes_of(const Stage& stage, const Facts& facts) {
    std::vector<Note> notes;
    if (!facts.atlas() || stage.tour) return notes;
    const Course& course = facts.atlas()->course;
    const Rules rules = Rules::of(stage.session.task());
    const auto add = [&](std::string_view prefix, Cell from, Cell to) {
        const bool counts = course.classify(from, to, rules) == Verdict::Kind::counts;
        notes.push_back({from, to, std::string(prefix) + short_verdict(course, from, to, rules),
                         counts ? theme().found : theme().cut});
    };
    const Scan* scan = scan_under_way(stage);
    if (const auto& focus = facts.focus()) {
        const bool proved = stage.solved ? stage.solution == nullptr || stage.solution->exact : !opens_walls(stage);
        add(focus->reason == Focus::Reason::best && proved ? "Best: " : focus->label(), focus->from, focus->to);
        const Findings* shown = exhibit_of(stage);
        if (focus->reason == Focus::Reason::extra && shown != nullptr && !shown->missing.empty()) {
            add("Missed: ", shown->missing[0].from, shown->missing[0].to);
        }
    } else if (scan != nullptr && scan->to && !stage.blurred()) {
        add("", scan->from, *scan->to);
    }
    return notes;
}

std::string cell_tip(const Course& course, Cell cell) {
    if (course.map->is_wall(cell)) return name(cell) + ": wall";
    if (!course.in_play(cell)) return name(cell) + ": not on any route from S to E";
    return fmt::format("Cell {} is {} from S, {} to E", name(cell), grouped(course.before(cell)),
                       grouped(course.after(cell)));
}

std::optional<Cell> pointed_at(const Stage& stage, const Facts& facts, const Board& board) {
    const std::optional<Cell> pointed = board.pointed();
    if (!pointed || stage.tour || board.canvas.panning) return std::nullopt;
    if (is_editing(stage)) return board.cell_at(board.canvas.mouse);
    // A cheat that was just picked stays clear of the diamond until the mouse leaves its end.
    const bool just_picked = facts.focus() && board.map().place(*pointed) == stage.session.selection().other;
    return board.canvas.dragging || just_picked ? std::nullopt : pointed;
}

} // namespace

void Picture::draw(const Stage& stage, Rect area, const Facts& facts, const Layers& layers) {
    const Map& map = stage.session.input()->as<Map>();
    const AtlasPtr& atlas = facts.last_atlas();
    if (!atlas || atlas->course.map->width != map.width || atlas->course.map->height != map.height) {
        Canvas("picture", area).text(area.centre(), "Flooding the map…", {theme().muted, align::centre});
        return;
    }
    const std::optional<Rect> window = layers.close_up ? cut_close_up(area, map) : std::nullopt;
    const Colouring colouring = colouring_of(stage, facts, layers);
    const std::vector<Note> notes = notes_of(stage, facts);
    std::optional<Cell> pointed;
    std::optional<CloseUp> close_up;
    {
        const Canvas canvas("picture", area);
        const Board board = Board::frame(canvas, camera, atlas->course, !is_editing(stage));
        follow(facts.focus(), canvas);
        pointed = pointed_at(stage, facts, board);
        Colouring from_afar = colouring;
        // A witness is a pair of cells, which would be lost among routes that fill the map.
        if (stage.exhibit != nullptr && board.scale < px(6) && stage.session.selection().empty())
            from_afar.route = nullptr;
        overview_.draw(stage, board, facts, from_afar, pointed);
        if (window) {
            close_up = CloseUp::frame(*window, stage, facts, pointed);
            close_up->outline_on(board);
        }
        Pane::draw_top(stage, board, facts);
        if (is_editing(stage)) editor_.use(stage, board);
        const bool room_for_notes = area.height() >= px(260) && !is_editing(stage);
        for (std::size_t i = window ? 1 : 0; i < notes.size() && room_for_notes; ++i) {
            draw_note(board, notes[i].from, notes[i].to, notes[i].text, notes[i].colour, i > 0);
        }
        if (pointed && facts.atlas() && !window) {
            canvas.tag(area.point(0, 1), cell_tip(atlas->course, *pointed), {.size = px(small_text)});
        }
    }
    drawn_ = true;
    area_ = area;
    size_ = {map.width, map.height};
    if (!close_up) return;

    {
        const Canvas canvas("close-up", *window);
        const Board board{canvas, atlas->course, close_up->origin, close_up->scale, true};
        if (!pointed && !is_editing(stage)) pointed = pointed_at(stage, facts, board);
        close_up_.draw(stage, board, facts, colouring, pointed);
        Pane::draw_top(stage, board, facts);
        if (pointed && is_editing(stage)) draw_cursor(board, board.centre(*pointed), theme().accent);
    }

    if (pointed && facts.atlas()) {
        close_up->label(cell_tip(atlas->course, *pointed), theme().text, Face::body);
    } else if (!notes.empty()) {
        close_up->label(notes[0].text, notes[0].colour, Face::strong);
    } else {
        close_up->label("Close-up", theme().muted, Face::body);
    }
}

// Pans to a cheat that was picked elsewhere, but leaves a restored view alone.
void Picture::follow(const std::optional<Focus>& focus, const Canvas& canvas) {
    if (std::exchange(followed_, focus) == focus || !focus || !drawn_ || canvas.hovered) return;
    if (focus->reason == Focus::Reason::best) return;
    camera.reveal(Vec(focus->from.x + focus->to.x + 1, focus->from.y + focus->to.y + 1) / 2);
}

std::optional<Vec> Picture::locate(Place place) const {
    if (!drawn_ || place >= static_cast<Place>(size_.x * size_.y)) return std::nullopt;
    const Cell cell(static_cast<int>(place) % size_.x, static_cast<int>(place) / size_.x);
    return camera.to_screen({0, 0}).rounded() + (Vec(cell.x, cell.y) + Vec(0.5F, 0.5F)) * camera.scale().x;
}

void Picture::zoom_to(const Focus& focus) {
    if (!drawn_) return;
    const Vec cells(std::abs(focus.from.x - focus.to.x) + 6, std::abs(focus.from.y - focus.to.y) + 8);
    const float scale = std::min({area_.width() / cells.x, area_.height() / cells.y, px(48)});
    camera.fit();
    camera.restore({{"to.zoom", scale / camera.scale().x},
                    {"to.x", (focus.from.x + focus.to.x + 1) / (2.0 * size_.x)},
                    {"to.y", (focus.from.y + focus.to.y + 1) / (2.0 * size_.y)}},
                   "to");
}

} // namespace searchlight::racetrack
