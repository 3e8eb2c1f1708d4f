#include "app/views/valves/view.hpp"

#include <fmt/core.h>

#include "app/ui/recorder.hpp"
#include "app/ui/widgets.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::valves {
namespace {

using namespace ui;

// A matrix on screen.
struct MatrixLayout {
    const DistanceMatrix& matrix;
    Rect rect;
    float cell;
    bool numbered; // there is room for names and figures

    [[nodiscard]] Rect at(std::size_t row, std::size_t column) const {
        return Rect::at(rect.min + Vec{static_cast<float>(column), static_cast<float>(row)} * cell, {cell, cell});
    }
    [[nodiscard]] std::size_t index_at(float offset) const {
        return std::min(static_cast<std::size_t>(offset / cell), matrix.size() - 1);
    }
    // The size of the matrix if it lacks the place.
    [[nodiscard]] std::size_t index_of(Place place) const {
        return static_cast<std::size_t>(std::ranges::find(matrix.places, place) - matrix.places.begin());
    }

    // Either place may be `nowhere`, which stands for the whole row or column.
    void outline_cell(const Painter& painter, Place from, Place to, Colour colour) const {
        const std::size_t last = matrix.size() - 1;
        const Rect first = at(from == nowhere ? 0 : index_of(from), to == nowhere ? 0 : index_of(to));
        const Rect end = at(from == nowhere ? last : index_of(from), to == nowhere ? last : index_of(to));
        if (rect.contains(end.centre())) painter.outline(Rect{first.min, end.max}.inset(-1), colour, px(1.6F));
    }
};

// Draws the title, and gives the matrix the rest. In a low, wide panel the title stands beside it.
std::optional<MatrixLayout> lay_out_matrix(const Canvas& canvas, const DistanceMatrix& matrix, std::string_view title) {
    const auto size = static_cast<float>(matrix.size());
    Rect room = canvas.area.inset(px(10), px(6));
    const float title_width = measure(title, small(theme().muted, align::top)).x + px(16);
    const bool beside = room.width() > room.height() + title_width;
    const Vec for_title = beside ? Vec{title_width, 0} : Vec{0, px(22)};
    const auto side_with = [&](Vec margin) {
        return std::min({room.width() - margin.x, room.height() - margin.y, px(34) * size});
    };
    const Vec with_names = for_title + Vec{px(26), px(26)};
    const bool numbered = side_with(with_names) >= px(11) * size;
    const Vec margin = numbered ? with_names : for_title;
    const float side = side_with(margin);
    if (side < px(24)) return std::nullopt;

    room = Rect::around(room.centre(), Vec{side, side} + margin);
    const Rect rect = Rect::at((room.min + margin).rounded(), {side, side});
    canvas.text(beside ? room.point(0, 0.5F) : Vec{rect.centre().x, room.min.y}, title,
                small(theme().muted, beside ? align::left : align::top));
    return MatrixLayout{matrix, rect, side / size, numbered};
}

// Names go down the side, and along the top with a letter to a line.
void label(const ViewModel& model, const Painter& painter, const MatrixLayout& layout) {
    const float size = std::min(layout.cell + px(1), px(small_text));
    for (std::size_t i = 0; i < layout.matrix.size(); ++i) {
        const std::string name = model.name(layout.matrix.places[i]).substr(0, 3);
        painter.text(layout.at(i, 0).point(0, 0.5F) - Vec{px(4), 0}, name,
                     {theme().muted, align::right, size, Face::mono});
        const TextStyle style{theme().muted, align::bottom, size, Face::mono};
        Vec foot = layout.at(0, i).point(0.5F, 0) - Vec{0, px(2)};
        if (measure(name, style).x + px(3) <= layout.cell) {
            painter.text(foot, name, style);
            continue;
        }
        for (auto letter = name.size(); letter-- > 0; foot.y -= size * 0.72F)
            painter.text(foot, name.substr(letter, 1), style);
    }
}

void mark_step(const ViewModel& model, const Painter& painter, const MatrixLayout& layout) {
    const SearchState& state = *model.state;
    if (state.phase == Phase::distances && state.measuring.begun) {
        const Place pivot = layout.matrix.places[state.measuring.round];
        layout.outline_cell(painter, pivot, nowhere, theme().current);
        if (!state.measuring.flood.under_way()) layout.outline_cell(painter, nowhere, pivot, theme().current);
    }
    if (model.step == nullptr || model.step->place == nowhere) return;
    const Step& step = *model.step;
    const Kind kind = kind_of(step);
    if (kind == Kind::shorten) layout.outline_cell(painter, step.place, nowhere, theme().frontier);
    if (kind == Kind::keep || kind == Kind::drop) layout.outline_cell(painter, step.place, nowhere, theme().current);
    if (kind == Kind::open) layout.outline_cell(painter, step.other, step.place, theme().current);
    if (kind == Kind::cut || kind == Kind::mirror) layout.outline_cell(painter, step.other, step.place, theme().cut);
}

void point(const ViewModel& model, const Canvas& canvas, const MatrixLayout& layout) {
    if (const Selection& selection = model.frame.selection; selection.place != nowhere) {
        layout.outline_cell(canvas, selection.place, selection.other, theme().text);
    }
    if (!canvas.hovered || !layout.rect.contains(canvas.mouse)) return;
    const std::size_t row = layout.index_at(canvas.mouse.y - layout.rect.min.y);
    const std::size_t column = layout.index_at(canvas.mouse.x - layout.rect.min.x);
    const Place from = layout.matrix.places[row];
    const Place to = layout.matrix.places[column];
    const int distance = layout.matrix.at(row, column);
    layout.outline_cell(canvas, from, to, theme().text);
    show_tooltip(fmt::format("{} to {}: {}", model.name(from), model.name(to),
                             distance == no_way ? "no way is known" : counted(distance, "minute")));
    if (canvas.clicked) model.frame.select({.place = from, .other = from == to ? nowhere : to});
}

} // namespace

void MatrixView::draw(const ViewModel& model, Rect area, const CollapsedCave* collapsed) {
    const Canvas canvas("matrix", area);
    const bool measuring = model.state != nullptr && model.state->phase < Phase::search;
    if (!measuring && collapsed == nullptr) return;
    const DistanceMatrix& matrix = measuring ? model.state->matrix() : collapsed->matrix;
    const std::size_t size = matrix.size();

    const auto placed =
        lay_out_matrix(canvas, matrix, measuring ? "Minutes from valve to valve" : "Minutes between the kept valves");
    if (!placed) return;
    const MatrixLayout& layout = *placed;
    record_area("distances", layout.rect);

    int longest = 1;
    for (const int distance : matrix.cells) longest = std::max(longest, distance == no_way ? 0 : distance);
    // While the matrix fills, its longest way comes and goes; the scale must not.
    if (measuring)
        longest = std::clamp(model.rules.minutes * 2 / 3, 2, std::max(2, static_cast<int>(model.cave.size())));
    std::vector<Colour> shades(static_cast<std::size_t>(std::min(longest, 255)) + 1);
    for (std::size_t i = 0; i < shades.size(); ++i) {
        // Afterwards it is only for reference, and recedes.
        shades[i] = mix(theme().canvas, ramp(static_cast<float>(i) / static_cast<float>(shades.size() - 1)),
                        measuring ? 1 : 0.5F);
    }
    std::vector<Colour> pixels(size * size, theme().raised);
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        if (matrix.cells[i] != no_way)
            pixels[i] = shades[std::min<int>(matrix.cells[i], longest) * (shades.size() - 1) / longest];
    }
    for (Place place = 0; measuring && place < size && matrix.places[place] < model.state->judged; ++place) {
        if (collapsed == nullptr || collapsed->targets[matrix.places[place]].kept) continue;
        for (std::size_t other = 0; other < size; ++other)
            pixels[place * size + other] = pixels[other * size + place] = theme().panel;
    }
    texture_.upload(static_cast<int>(size), static_cast<int>(size), gfx::Format::rgba8, pixels.data());
    canvas.image(layout.rect, texture_);

    if (layout.numbered) label(model, canvas, layout);
    for (std::size_t i = 0; layout.numbered && i < pixels.size(); ++i) {
        if (matrix.cells[i] > 99 || pixels[i] == theme().panel) continue;
        canvas.text(
            layout.at(i / size, i % size).centre(), std::to_string(matrix.cells[i]),
            {fade(text_colour_on(pixels[i]), 0.9F), align::centre, std::min(layout.cell * 0.78F, px(small_text))});
    }
    if (model.state != nullptr) mark_step(model, canvas, layout);
    point(model, canvas, layout);
}

} // namespace searchlight::valves
