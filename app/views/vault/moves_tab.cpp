#include <fmt/format.h>

#include "app/ui/recorder.hpp"
#include "app/views/vault/view.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::vault {
namespace {

using namespace ui;

// One move with its reason: the room that it leaves, and the digit that opens its door.
void paint_card(const Frame& frame, const Painter& painter, const ViewModel& model, std::size_t move, Place room,
                Rect card, Colour colour) {
    const Door door = door_of(model.path[move]);
    const Digest digest = model.maze.hash(std::string_view(model.path).substr(0, move));
    const TextStyle small{theme().muted, align::centre, px(11)};
    painter.fill(card, theme().raised, px(6));
    painter.text(card.point(0.5F, 0.13F), fmt::format("{}: {}", move + 1, frame.as_written(model.maze.grid.name(room))),
                 small);
    painter.text(card.point(0.5F, 0.46F), std::string(1, letter(door)),
                 {colour, align::centre, px(large_text), Face::strong});
    const std::string head = digest.head();
    for (const Door digit : all_doors) {
        const Vec at = card.point(0.5F, 0.8F) + Vec{(static_cast<float>(digit) - 1.5F) * px(9), 0};
        const Colour ink = digit == door ? door_colour(model.maze.state(room, digest, door)) : theme().muted;
        painter.text(at, head.substr(digit, 1), {ink, align::centre, px(body_text), Face::mono});
        if (digit == door) painter.line(at + Vec{-px(4), px(8)}, at + Vec{px(4), px(8)}, ink, px(1.5F));
    }
}

} // namespace

std::optional<std::size_t> draw_moves(const Frame& frame, const ViewModel& model, Rect area) {
    const Canvas canvas("moves", area);
    const std::string& path = model.path;
    if (path.empty()) {
        const Sentence words = model.source == ViewModel::Source::nothing || model.path_hidden
                                   ? secret("No moves to show.", "The path is hidden.")
                                   : "No moves to show.";
        canvas.text(area.centre(), frame.spoilers.text(words), {theme().muted, align::centre});
        return std::nullopt;
    }
    area = area.inset(px(12), px(6));
    const TextStyle note{theme().muted, align::left, px(small_text)};
    canvas.text(area.cut_top(px(20)).point(0, 0.5F), "Click a move to see the hash that opens its door.", note);

    const auto fitting = [](float room, float each) { return static_cast<std::size_t>(std::max(1.0F, room / each)); };
    const Vec card{px(62), px(70)};
    const bool cards =
        area.height() >= card.y && path.size() <= fitting(area.width(), card.x) * fitting(area.height(), card.y);
    const Vec cell = cards ? card : Vec{px(9), px(17)};
    const Rect margin = area.cut_left(cards ? 0 : px(40));
    std::size_t columns = fitting(area.width(), cell.x);
    if (!cards && columns > 10) columns -= columns % 10;
    const std::size_t rows = fitting(area.height(), cell.y);
    // The lines turn a page at a time, to the one that holds the current move.
    const std::size_t current = std::min(model.hashed.size(), path.size() - 1);
    const std::size_t first =
        (model.steady || frame.result_progress ? current : 0) / (rows * columns) * (rows * columns);

    const std::vector<Place> rooms = cards ? model.maze.grid.along(path) : std::vector<Place>();
    std::optional<std::size_t> held;
    for (std::size_t move = first; move < std::min(path.size(), first + rows * columns); ++move) {
        const std::size_t line = (move - first) / columns;
        const Rect box = Rect::at(
            area.min + Vec{static_cast<float>(move % columns) * cell.x, static_cast<float>(line) * cell.y}, cell);
        const Colour colour = static_cast<float>(move) < model.mark.until ? colour_of(model.mark) : theme().muted;
        const Rect face = cards ? box.inset(px(2)) : box;
        if (cards) {
            paint_card(frame, canvas, model, move, rooms[move], face, colour);
            record_area(fmt::format("move {}", move + 1), face);
        } else {
            canvas.text(box.centre(), path.substr(move, 1), {colour, align::centre, px(small_text), Face::mono});
            if (move % columns == 0)
                canvas.text({margin.max.x - px(8), box.centre().y}, grouped(static_cast<std::int64_t>(move) + 1),
                            {theme().muted, align::right, px(11)});
        }
        if (model.steady && model.tried && move == model.hashed.size())
            canvas.outline(face, theme().text, px(1.5F), px(cards ? 6 : 2));
        if (canvas.held && box.contains(canvas.mouse)) held = move;
    }
    return held;
}

} // namespace searchlight::vault
