#include "app/views/racetrack/pane.hpp"

#include "app/ui/widgets.hpp"
#include "app/views/common/grid_marks.hpp"
#include "app/views/racetrack/race.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

// All but the cheat in focus, which is drawn cell by cell.
void draw_evidence(const Board& board, const CheatEvidence& shown, const std::optional<Focus>& focus) {
    const auto draw_all = [&](const std::vector<Cheat>& cheats, Colour colour, bool dashed) {
        for (const Cheat& cheat : cheats) {
            if (focus && focus->from == cheat.from && focus->to == cheat.to) continue;
            const Vec from = board.centre(cheat.from);
            const Vec to = board.centre(cheat.to);
            if (!board.canvas.area.contains(from) && !board.canvas.area.contains(to)) continue;
            if (cheats.size() <= 200) {
                draw_arrow(board, from, to, colour, dashed);
                continue;
            }
            board.canvas.line(from, to, fade(colour, 0.5F));
            board.canvas.fill(Rect::around(to, {px(3), px(3)}), colour);
        }
    };
    draw_all(shown.missing, theme().found, true);
    draw_all(shown.extra, theme().cut, false);
}

} // namespace

void Pane::draw(const Frame& frame, const Board& board, const ViewModel& model, const Colouring& colouring,
                std::optional<Cell> pointed) {
    grid_.draw(board, colouring);
    if (model.shaded()) {
        if (const SearchState* scan = scan_under_way(frame)) draw_search(frame, board, *scan);
        if (!is_editing(frame) && !frame.result_progress) pick(frame, board, model, pointed);
        if (evidence_of(frame) != nullptr) draw_evidence(board, *evidence_of(frame), model.focus());
    }
    if (const auto& focus = model.focus()) {
        const auto kind = board.measured.classify(focus->from, focus->to, Rules::of(frame.session.task()));
        draw_jump(board, focus->from, focus->to, kind == Verdict::Kind::counts ? theme().found : theme().cut);
    }
}

void Pane::draw_top(const Frame& frame, const Board& board, const ViewModel& model) {
    const Map& map = frame.session.input()->as<Map>();
    draw_flags(board, map.start, map.end);
    if (frame.result_progress && model.highlight() != nullptr) {
        draw_race(board, *model.highlight(), race_time(*model.highlight(), *frame.result_progress));
    }
}

void Pane::draw_search(const Frame& frame, const Board& board, const SearchState& scan) {
    if (frame.run->position() == 0) return;
    const Step& step = frame.run->step();
    const Step& previous = frame.algorithm_run.previous();
    const auto glide = [&](Place from, Cell to) {
        if (from >= board.map().track.size() || previous.phase != step.phase) return board.centre(to);
        return lerp(board.centre(board.map().cell(from)), board.centre(to), frame.ease);
    };
    if (shows_flood(frame, scan, board.measured)) {
        draw_queue(board, scan.flood);
        if (scan.phase == phase::scan) {
            board.canvas.fill(board.square(scan.from), theme().current);
            draw_cursor(board, board.centre(scan.from),
                        step.kind == kind::spread ? theme().current : colour_of(frame.run->kind().role));
        }
        if (frame.too_fast()) {
            // In a corridor the queue is empty at every other step, and its mark alone would blink.
            if (scan.flood.queue.empty())
                board.canvas.fill(board.square(scan.flood.current.cell, px(7)), theme().frontier);
            return;
        }
        const bool moved = step.kind == kind::visit || (step.kind == kind::spread && previous.kind == kind::spread);
        const Place last =
            previous.kind == kind::reach && previous.other != step.place ? previous.other : previous.place;
        const bool next_door =
            last < board.map().track.size() && manhattan(board.map().cell(last), scan.flood.current.cell) == 1;
        draw_cursor(board, glide(moved && next_door ? last : nowhere, scan.flood.current.cell), theme().current);
        return;
    }
    if (!scan.inside) return;

    if (!shows_start(frame, scan)) {
        const float level = board.centre(scan.from).y;
        const float overhang = px(6);
        board.canvas.line({board.whole().min.x - overhang, level}, {board.whole().max.x + overhang, level},
                          theme().current, px(2));
        return;
    }
    const Rules rules = Rules::of(frame.session.task());
    scan_diamond_.draw(board, scan.from, rules, scan.to.value_or(Cell(0, -1)));
    draw_cursor(board, glide(previous.place, scan.from), theme().current);
    if (!scan.to || frame.too_fast()) return;
    const Colour colour = colour_of(frame.run->kind().role);
    const Vec end = glide(previous.place == step.place ? previous.other : nowhere, *scan.to);
    draw_arrow(board, board.centre(scan.from), end, colour, step.kind != kind::cheat);
}

// A click pins a cheat's start, and the next its end. A wall can be selected too, for a breakpoint.
void Pane::pick(const Frame& frame, const Board& board, const ViewModel& model, std::optional<Cell> pointed) {
    const Canvas& canvas = board.canvas;
    const Map& map = board.map();
    const Rules rules = Rules::of(frame.session.task());
    const Selection& selection = frame.session.selection();
    const bool one_cell = selection.place < map.track.size() && !model.focus();
    const std::optional<Cell> pinned = one_cell ? std::optional(map.cell(selection.place)) : std::nullopt;
    const bool awaits_end = pinned && map.is_track(*pinned);

    if (const auto from = awaits_end ? pinned : pointed; from && map.is_track(*from)) {
        picked_diamond_.draw(board, *from, rules);
    }
    if (pinned) draw_cursor(board, board.centre(*pinned), theme().accent);
    if (pointed && awaits_end && pointed != pinned) {
        const bool counts = board.measured.classify(*pinned, *pointed, rules) == Verdict::Kind::counts;
        draw_arrow(board, board.centre(*pinned), board.centre(*pointed), counts ? theme().found : theme().cut, !counts);
        if (canvas.hovered)
            show_tooltip(name(*pointed) + ": " + short_verdict(board.measured, *pinned, *pointed, rules));
    } else if (pointed) {
        draw_cursor(board, board.centre(*pointed), theme().accent);
    }

    if (!canvas.clicked) return;
    const std::optional<Cell> clicked = board.pointed();
    if (!clicked || clicked == pinned) {
        frame.select({});
    } else if (awaits_end) {
        frame.select({selection.place, map.place(*clicked)});
    } else {
        frame.select({map.place(*clicked)});
    }
}

} // namespace searchlight::racetrack
