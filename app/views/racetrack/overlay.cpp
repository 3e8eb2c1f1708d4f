#include "app/views/racetrack/picture.hpp"

#include "app/ui/widgets.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

// Leaves out the cheat in focus, which is drawn cell by cell.
void draw_evidence(const Frame& frame, const MapBoard& board, const CheatEvidence& shown,
                   const std::optional<Focus>& focus) {
    const auto draw_all = [&](const std::vector<Cheat>& cheats, Colour colour, bool dashed) {
        for (const Cheat& cheat : cheats) {
            if (focus && focus->from == cheat.from && focus->to == cheat.to) continue;
            const Vec from = board.centre(cheat.from);
            const Vec to = board.centre(cheat.to);
            if (!board.canvas.area.contains(from) && !board.canvas.area.contains(to)) continue;
            if (cheats.size() <= 200 || (board.scale >= px(24) && cheat.length() <= 4)) {
                draw_arrow(board, from, to, colour, dashed);
                continue;
            }
            board.canvas.line(from, to, fade(colour, 0.5F));
            board.canvas.fill(Rect::around(to, {px(3), px(3)}), colour);
        }
    };
    if (focus && !frame.spoilers.hidden()) draw_all(shown.counted, theme().found, false);
    draw_all(shown.missing, theme().cut, true);
    draw_all(shown.extra, theme().cut, false);
}

void draw_search(const Frame& frame, const MapBoard& board, const ViewModel& model, const Colouring& colouring,
                 Diamond& diamond) {
    Marks marks = frame.marks();
    const SearchState* scan = scan_under_way(frame);
    if (scan == nullptr) return draw_marks(frame, board, steady(frame, marks));
    const Stage stage = stage_of(frame, board.measured);
    draw_light(frame, board, *scan);
    if (stage == Stage::flood) {
        marks.numbers.values = colouring.numbers.values;
        if (frame.too_fast()) marks.places.pop_back(); // the current cell's mark would flash
        if (!frame.poster || !frame.too_fast()) draw_marks(frame, board, marks);
        // In a corridor the queue is empty at every other step, and its mark alone would blink.
        if (frame.too_fast() && !frame.poster && scan->flood.queue.empty())
            board.canvas.fill(board.square(board.grid.cell(scan->flood.current.place), px(7)), theme().frontier);
    } else if (stage == Stage::start) {
        diamond.draw(board, scan->from, Rules::of(frame.task), scan->last_end());
        if (frame.too_fast()) marks.pairs.clear();
        draw_marks(frame, board, marks);
    } else if (stage == Stage::sweep) {
        // On a poster the lightning shows where the scan is, unless there is little of it.
        if (!frame.poster || model.jumps() == nullptr || model.jumps()->cheats.size() < 200)
            draw_passing_diamond(frame, board, *scan);
        if (const auto best = model.best_so_far())
            draw_jump(board, board.measured.jump(best->from, best->to), theme().highlight);
    }
}

void light_jump(const MapBoard& board, const Focus& focus, Colour colour) {
    const std::vector<Cell> cells = board.measured.jump(focus.from, focus.to);
    const float radius = std::max(board.scale * 1.1F, px(16));
    const auto stride = static_cast<std::size_t>(std::max(1.0F, radius / 2 / board.scale));
    std::vector<Spark> sparks;
    for (std::size_t i = 0; i < cells.size(); i += stride)
        sparks.push_back({board.centre(cells[i]), board.centre(cells[i]), radius, fade(colour, 0.7F)});
    board.canvas.glow(std::move(sparks));
}

// A click pins a cheat's start, and the next its end. A wall can be selected too, for a breakpoint.
void pick(const Frame& frame, const MapBoard& board, const ViewModel& model, std::optional<Cell> pointed,
          bool search_leads, Diamond& diamond) {
    const Canvas& canvas = board.canvas;
    const Map& map = board.map();
    const Rules rules = Rules::of(frame.task);
    const Selection& selection = frame.selection;
    const bool one_cell = selection.place < map.track.size() && !model.focus();
    const std::optional<Cell> pinned = one_cell ? std::optional(map.cell(selection.place)) : std::nullopt;
    const bool awaits_end = pinned && map.is_track(*pinned);

    if (const auto from = awaits_end ? pinned : pointed; from && map.is_track(*from) && !search_leads) {
        diamond.draw(board, *from, rules);
    }
    if (pinned) draw_cursor(board, board.centre(*pinned), theme().accent);
    if (pointed && awaits_end && pointed != pinned) {
        const bool counts = board.measured.counts(*pinned, *pointed, rules);
        draw_arrow(board, board.centre(*pinned), board.centre(*pointed), counts ? theme().found : theme().cut, !counts);
        if (canvas.hovered)
            show_tooltip(frame.as_written(name(*pointed)) + ": " +
                         short_verdict(board.measured, *pinned, *pointed, rules));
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

} // namespace

std::string short_verdict(const MeasuredMap& measured, Cell from, Cell to, const Rules& rules) {
    using enum Verdict;
    switch (measured.classify(from, to, rules)) {
        case counts:
            return describe_saving(measured.cheat(from, to).saving);
        case too_little:
            return fmt::format("{}, needs {}", describe_saving(measured.cheat(from, to).saving),
                               grouped(rules.minimum));
        case too_long:
            return fmt::format("takes {} moves, may take {}", grouped(manhattan(from, to)), grouped(rules.length));
        case in_a_wall:
            return measured.map->is_wall(from) ? "starts in a wall" : "ends in a wall";
        case same_cell:
            return "goes nowhere";
        default:
            return "cut off from the race";
    }
}

Colour colour_of(const Frame& frame, const MeasuredMap& measured, const Focus& focus) {
    const bool counts = measured.counts(focus.from, focus.to, Rules::of(frame.task));
    return counts && !focus.is_fault() ? theme().highlight : theme().cut;
}

void Overlay::draw(const Frame& frame, const MapBoard& board, const ViewModel& model, const Colouring& colouring,
                   std::optional<Cell> pointed, bool search_leads) {
    if (model.shaded()) {
        if (const Jumps* jumps = model.jumps()) draw_jumps(frame, board, *jumps);
        if (!frame.solved) draw_search(frame, board, model, colouring, scan_diamond_);
        if (!is_editing(frame) && !frame.result_progress)
            pick(frame, board, model, pointed, search_leads, picked_diamond_);
        if (evidence_of(frame) != nullptr) draw_evidence(frame, board, *evidence_of(frame), model.focus());
    }
    if (const auto& focus = model.focus()) {
        const Colour colour = colour_of(frame, board.measured, *focus);
        const bool leads_eye = !search_leads && !is_editing(frame) && (!frame.result_progress || frame.poster);
        if (leads_eye && board.scale < px(9)) draw_target(board, focus->from, focus->to, colour);
        if (leads_eye || frame.result_progress) light_jump(board, *focus, colour);
        draw_jump(board, board.measured.jump(focus->from, focus->to), colour);
    }
}

} // namespace searchlight::racetrack
