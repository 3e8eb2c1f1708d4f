#include "app/views/common/grid_marks.hpp"

#include <bit>

#include "app/ui/recorder.hpp"
#include "app/views/common/grid_notes.hpp"
#include "app/views/common/recent_steps.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::ui {
namespace {

float stroke(const Board& board) { return std::clamp(board.scale * 0.14F, px(2), px(5)); }

// A mark's frame hides the number in the corner of its cell.
void write_marked_number(const Board& board, const Numbers& numbers, Place place) {
    if (board.scale < px(24) || !numbers.has(place) || place == board.places.start || place == board.places.goal)
        return;
    const Cell cell = board.grid.cell(place);
    if (!board.square(cell).overlaps(board.canvas.area)) return;
    const std::string number = grouped(numbers.values[place]);
    const TextStyle style{theme().text, align::centre, px(number.size() > 3 ? 11 : body_text), Face::strong};
    board.canvas.fill(board.square(cell).inset(px(4)), theme().panel);
    board.canvas.fill(Rect::around(board.centre(cell), measure(number, style)), theme().panel);
    board.canvas.text(board.centre(cell), number, style);
}

Vec direction_of(int heading) { return std::array{Vec{0, -1}, Vec{0, 1}, Vec{-1, 0}, Vec{1, 0}}[heading]; }

void draw_headings(const Board& board, const Marks& marks) {
    if (marks.headings.empty() || board.scale < px(22)) return;
    const Cell first = board.cell_at(board.canvas.area.min);
    const Cell last = board.cell_at(board.canvas.area.max);
    const float size = std::min(board.scale * 0.17F, px(10));
    for (Cell cell = first; cell.y <= last.y; ++cell.y) {
        for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
            const std::uint8_t bit = marks.headings[board.grid.place(cell)];
            if (bit == 0) continue;
            const Vec way = direction_of(std::countr_zero(bit));
            const Vec tip = board.centre(cell) + way * (board.scale * 0.46F);
            board.canvas.arrowhead(tip + way * px(1.5F), way, size + px(2.5F), fade(theme().canvas, 0.7F));
            board.canvas.arrowhead(tip, way, size, theme().text);
        }
    }
}

void draw_heading(const Board& board, const PlaceMark& mark) {
    const Vec way = direction_of(mark.heading);
    const float size = std::clamp(board.scale * 0.4F, px(10), px(20));
    const Vec tip = board.centre(mark.place) + way * (std::max(board.scale, px(9)) / 2 + size);
    board.canvas.arrowhead(tip + way * px(3), way, size + px(4.5F), theme().canvas);
    board.canvas.arrowhead(tip, way, size, colour_of(mark.role));
}

void draw_frontier_glow(const Frame& frame, const Board& board) {
    std::vector<Spark> sparks;
    const float radius = std::clamp(board.scale * 1.1F, px(7), px(30));
    for (const RecentStep& step : recent_steps(frame, frame.poster ? 1600 : 800)) {
        if (step.to != nowhere)
            sparks.push_back({board.centre(step.to), board.centre(step.to), radius, glow_colour(), step.age});
    }
    board.canvas.glow(std::move(sparks));
}

} // namespace

Vec flag_position(const Board& board, Cell cell, Cell other) {
    const Vec spot = board.centre(cell);
    if (board.scale >= px(15)) return spot;
    return spot + Vec(cell.x < other.x || (cell.x == other.x && cell.y < other.y) ? -px(24) : px(24), 0);
}

void draw_flags(const Board& board) {
    const Canvas& canvas = board.canvas;
    const float radius = std::clamp(board.scale * 0.36F, px(9), px(17));
    const Places& places = board.places;
    std::optional<Vec> other; // where the first flag stands
    for (const auto& [place, letter] : {std::pair{places.start, "S"}, {places.goal, "E"}}) {
        if (place == nowhere) continue;
        const Cell cell = board.grid.cell(place);
        const Vec spot = board.centre(cell);

        Vec at = flag_position(board, cell, board.grid.cell(place == places.start ? places.goal : places.start));
        const Rect room = canvas.area.inset(radius + px(3));
        at = {std::clamp(at.x, room.min.x, room.max.x), std::clamp(at.y, room.min.y, room.max.y)};
        if (!canvas.area.contains(spot)) {
            // Out of view, it waits at the edge and points the way.
            at = at - (spot - at).unit() * px(12);
            if (other && (at - *other).length() < 2.4F * radius)
                at.x = other->x + (at.x > room.centre().x ? -2.6F : 2.6F) * radius;
            canvas.arrowhead(at + (spot - at).unit() * (radius + px(9)), spot - at, px(10), theme().muted);
        } else if (at != spot) {
            // The leader stops short, so that a jump that ends there stays in view.
            const Vec end = spot + (at - spot).unit() * px(5);
            canvas.line(at, end, theme().canvas, px(4));

            canvas.line(at, end, theme().text, px(1.5F));
            canvas.ring(spot, px(4.5F), theme().text, px(1.5F));
        }
        other = at;
        canvas.disc(at, radius + px(2), theme().canvas);
        // A flag that only points the way is hollow, or it would pass for the cell.
        const bool is_there = canvas.area.contains(spot);
        is_there ? canvas.disc(at, radius, theme().text) : canvas.ring(at, radius, theme().muted, px(1.5F));
        canvas.text(at, letter,
                    {is_there ? theme().canvas : theme().muted, align::centre,
                     radius < px(14) ? px(body_text) : px(large_text), Face::strong});
    }
}

void draw_cursor(const Board& board, Vec centre, Colour colour) {
    const Rect square = Rect::around(centre, Vec(1, 1) * std::max(board.scale, px(9)));
    board.canvas.outline(square, theme().canvas, stroke(board) + px(2), px(2));
    board.canvas.outline(square, colour, stroke(board), px(2));
}

void draw_arrow(const Board& board, Vec from, Vec to, Colour colour, bool dashed) {
    const float width = stroke(board);
    const float head = std::min(width * 3.6F, std::max((to - from).length() * 0.6F, px(5)));
    const Vec neck = to - (to - from).unit() * (head * 0.8F);
    board.canvas.line(from, neck, fade(theme().canvas, 0.8F), width + px(2));
    dashed ? board.canvas.dashed(from, neck, colour, width) : board.canvas.line(from, neck, colour, width);
    board.canvas.arrowhead(to, to - from, head, colour);
}

void draw_jump(const Board& board, std::span<const Cell> cells, Colour colour) {
    const Canvas& canvas = board.canvas;
    const Cell from = cells.front();
    const Cell to = cells.back();
    const bool numbered = board.scale >= px(15);
    const float width = numbered ? board.scale * 0.2F : std::max(board.scale * 0.7F, px(4.5F));
    // Squares with a rim, rather than a line, keep the corners of a staircase sharp.
    const auto stride = static_cast<std::size_t>(std::max(1.0F, 1 / board.scale));
    for (const auto& [size, fill] : {std::pair{width + px(4), theme().canvas}, {width, colour}}) {
        for (std::size_t i = 0; i + 1 < cells.size(); i += stride) {
            const Vec a = board.centre(cells[i]);
            const Vec b = board.centre(cells[i + 1]);
            const Rect piece = Rect::around((a + b) / 2, {std::abs(a.x - b.x) + size, std::abs(a.y - b.y) + size});
            if (piece.overlaps(canvas.area)) canvas.fill(piece, fill);
        }
    }
    const float radius = std::clamp(board.scale * 0.47F, px(4.5F), px(13));
    for (std::size_t i = 1; numbered && i < cells.size(); ++i) {
        if (!board.square(cells[i]).overlaps(canvas.area)) continue;
        canvas.disc(board.centre(cells[i]), radius + px(1.5F), theme().canvas);
        canvas.disc(board.centre(cells[i]), radius, colour);
        canvas.text(board.centre(cells[i]), std::to_string(i),
                    {text_colour_on(colour), align::centre, std::min(px(body_text), radius * (i < 100 ? 1.5F : 1)),
                     Face::strong});
    }
    const float ring = numbered ? radius * 0.7F : radius;
    canvas.disc(board.centre(from), ring + px(2), theme().canvas);
    numbered ? canvas.ring(board.centre(from), ring - px(0.5F), colour, stroke(board))
             : canvas.ring(board.centre(from), ring - px(1), colour, px(3));
    if (numbered) return;
    canvas.disc(board.centre(to), radius + px(2), theme().canvas);
    canvas.disc(board.centre(to), radius, colour);
}

void draw_target(const Board& board, Cell from, Cell to, Colour colour) {
    const Vec centre = (board.centre(from) + board.centre(to)) / 2;
    const float radius = (board.centre(to) - centre).length() + px(17);
    board.canvas.disc(centre, radius + px(6), fade(theme().canvas, 0.3F));
    board.canvas.ring(centre, radius + px(3), theme().canvas, px(9));
    board.canvas.ring(centre, radius + px(3), colour, px(4.5F));
}

std::optional<Camera::Subject> subject_of(const Frame& frame, const Marks& marks) {
    if (frame.solved || marks.places.empty()) return std::nullopt;
    const Grid grid = Grid::of(frame.places);
    if (!marks.pairs.empty()) return Board::subject(grid.cell(marks.pairs[0].from), grid.cell(marks.pairs[0].to));
    const Cell cell = grid.cell((frame.discrepancy != nullptr ? marks.places.front() : marks.places.back()).place);
    return Board::subject(cell, cell);
}

void draw_marks(const Frame& frame, const Board& board, const Marks& marks) {
    if (frame.run == nullptr) return;
    draw_headings(board, marks);
    draw_frontier_glow(frame, board);
    // Through the middle, a path would strike out what is written in the cells.
    const bool written = board.places.characters.empty() ? board.scale >= px(24) && !marks.numbers.values.empty()
                                                         : board.scale >= px(11);
    const Vec aside = written ? Vec(0.4F, 0.4F) * board.scale : Vec();
    for (const PathMark& path : marks.paths) {
        std::vector<Vec> points;
        for (const auto& waypoint : path.waypoints) {
            if (static_cast<float>(waypoint.time) > path.until) continue;
            const Vec point = board.centre(waypoint.place) + aside;
            // From afar, a way of a million cells needs no more than a point for each pixel or two.
            if (!points.empty() && (point - points.back()).length() < 1.5F && &waypoint != &path.waypoints.back())
                continue;
            // A straight stretch needs only its ends.
            if (points.size() >= 2 && (point - points.back()).unit() == (points.back() - points.end()[-2]).unit())
                points.pop_back();
            points.push_back(point);
        }
        if (frame.poster && !points.empty()) {
            board.canvas.polyline(points, theme().canvas, stroke(board) + px(5));
            board.canvas.glow(glow_along(points, stroke(board) * 5, theme().highlight));
            continue;
        }
        if (board.scale >= px(7) && !path.faint) board.canvas.polyline(points, theme().canvas, stroke(board) + px(3));
        board.canvas.polyline(points, fade(colour_of(path), path.faint ? 0.4F : 1), stroke(board));
    }
    GridNotes::Memory fresh;
    GridNotes notes(board, nullptr, fresh);
    const bool few_waiting = std::ranges::count(marks.places, Role::frontier, &PlaceMark::role) < 20;
    for (const PlaceMark& mark : marks.places) {
        const Cell cell = board.grid.cell(mark.place);
        const Rect square = board.square(cell, px(few_waiting ? 7 : 3));
        if (frame.discrepancy != nullptr && board.scale < px(9)) draw_target(board, cell, cell, colour_of(mark.role));
        if (mark.role != Role::frontier || !marks.roles.empty()) {
            if (!board.is_open(cell)) board.canvas.fill(board.square(cell), theme().current);
            draw_cursor(board, board.centre(cell), colour_of(mark.role));
            if (mark.heading != no_heading) draw_heading(board, mark);
        } else if (square.overlaps(board.canvas.area)) {
            board.scale >= px(16) ? board.canvas.outline(square.inset(px(2)), theme().frontier, px(3), px(3))
                                  : board.canvas.fill(square, theme().frontier);
        }
        if (frame.readable() && board.places.characters.empty()) write_marked_number(board, marks.numbers, mark.place);
        if (!mark.note.full.empty()) notes.add(cell, frame.spoilers.text(mark.note), strong(colour_of(mark.role)));
    }
    for (const auto& [from, to, role] : marks.pairs) {
        // A new step's arrow grows out of its start.
        const Vec end = lerp(board.centre(from), board.centre(to), std::lerp(0.4F, 1.0F, frame.ease));
        draw_arrow(board, board.centre(from), end, colour_of(role), role != Role::found);
    }
}

} // namespace searchlight::ui
