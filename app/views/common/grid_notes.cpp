#include "app/views/common/grid_notes.hpp"

#include "app/views/common/grid_marks.hpp"

namespace searchlight::ui {

GridNotes::GridNotes(const Board& board, CellBytesPtr route, Memory& memory)
    : board_(board), route_(std::move(route)), memory_(memory) {
    const Places& places = board.places;
    for (const auto& [own, other] : {std::pair{places.start, places.goal}, {places.goal, places.start}}) {
        if (own == nowhere) continue;
        keep_clear(Rect::around(flag_position(board, board.grid.cell(own), board.grid.cell(other)),
                                Vec{1, 1} * std::max(0.8F * board.scale, px(24))));
    }
}

float GridNotes::cost_of(Rect place) const {
    constexpr int across = 12;
    constexpr int down = 4;
    float cost = 1000.0F * static_cast<float>(
                               std::ranges::count_if(taken_, [&](const Rect& other) { return other.overlaps(place); }));
    for (int sample = 0; sample < across * down; ++sample) {
        const int row = sample / across;
        const Vec point =
            place.point(static_cast<float>(sample % across) / (across - 1), static_cast<float>(row) / (down - 1));
        const Cell cell = board_.cell_at(point);
        if (!board_.whole().contains(point) || !board_.is_open(cell)) continue;
        cost += route_ && route_->levels[0].bytes[board_.grid.place(cell)] >> 4 > skipped ? 14 : 0.6F;
    }
    return cost;
}

Rect GridNotes::add(Cell cell, std::string_view words, const TextStyle& style, Colour background) {
    constexpr std::array<Vec, 8> ways{{{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}};
    constexpr int rings = 5;
    if (memory_.size() <= added_) memory_.resize(added_ + 1, -1);
    int& chosen = memory_[added_++];
    const Canvas& canvas = board_.canvas;
    const Vec spot = board_.centre(cell);
    if (!canvas.area.contains(spot)) return {};
    keep_clear(board_.square(cell, px(10)));

    const std::string shown = elided(words, canvas.area.width() - px(20), style);
    const Vec size = measure(shown, style) + Vec{px(12), px(6)};
    const Rect centres = canvas.area.inset(px(3)).inset(size.x / 2, size.y / 2);
    const auto place_of = [&](int choice) {
        const Vec way = ways[choice % ways.size()];
        const int ring = choice / static_cast<int>(ways.size());
        const float gap =
            std::max(board_.scale / 2, px(5)) + px(5) + static_cast<float>(ring) * std::max(board_.scale / 2, px(18));
        const Vec centre = spot + Vec{way.x * (gap + size.x / 2), way.y * (gap + size.y / 2)};
        return Rect::around(
            {std::clamp(centre.x, centres.min.x, centres.max.x), std::clamp(centre.y, centres.min.y, centres.max.y)},
            size);
    };
    float least = INFINITY;
    for (int choice = 0, last = chosen; choice < rings * std::ssize(ways); ++choice) {
        const float cost = cost_of(place_of(choice)) + 0.6F * static_cast<float>(choice) - (choice == last ? 12.0F : 0);
        if (cost >= least) continue;
        least = cost;
        chosen = choice;
    }

    const Rect place = place_of(chosen);
    const Vec nearest{std::clamp(spot.x, place.min.x, place.max.x), std::clamp(spot.y, place.min.y, place.max.y)};
    const Vec start = spot + (nearest - spot).unit() * std::max(board_.scale * 0.45F, px(7));
    canvas.line(start, nearest, theme().canvas, px(4));
    canvas.line(start, nearest, background == theme().panel ? style.colour : background, px(1.5F));
    keep_clear(canvas.tag(place.centre(), shown, {style.colour, align::centre, style.size, style.face}, background));
    return taken_.back();
}

} // namespace searchlight::ui
