#include "app/views/valves/view.hpp"

#include <fmt/format.h>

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
    // Gives the size of the matrix for a place that it lacks.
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

// Draws the title, and gives the matrix the rest.
std::optional<MatrixLayout> lay_out_matrix(const Canvas& canvas, Rect area, const DistanceMatrix& matrix,
                                           std::string_view title) {
    const auto size = static_cast<float>(matrix.size());
    const Vec margin{px(26), px(46)}; // for the names and the title
    const float side = std::min({area.width() - margin.x - px(20), area.height() - margin.y - px(8), px(34) * size});
    if (side < px(24)) return std::nullopt;
    const Rect room = Rect::around(area.centre(), Vec{side, side} + margin);
    canvas.text(room.point(0.5F, 0), title, small(theme().muted, align::top));
    return MatrixLayout{matrix, Rect::at((room.min + margin).rounded(), {side, side}), side / size,
                        side >= px(11) * size};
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
    if (kind == Kind::shorten) {
        for (const auto& change : state.measuring.changes)
            layout.outline_cell(painter, step.place, change.to, theme().text);
    }
    if (kind == Kind::keep || kind == Kind::drop) layout.outline_cell(painter, step.place, nowhere, theme().current);
    if (kind == Kind::open) layout.outline_cell(painter, step.other, step.place, theme().current);
    if (kind == Kind::cut || kind == Kind::mirror) layout.outline_cell(painter, step.other, step.place, theme().cut);
}

// The old and new value of the cells that this step changed, beginning with the one in the step's sentence.
std::string changes_text(const ViewModel& model) {
    constexpr std::size_t most_listed = 3;
    if (model.step == nullptr || !model.frame.readable() || kind_of(*model.step) != Kind::shorten) return {};
    const auto& changes = model.state->measuring.changes;
    const Place from = model.step->place;
    std::string words;
    for (std::size_t listed = 0; listed < changes.size(); ++listed) {
        if (listed == most_listed) return words + fmt::format("+ {} more", changes.size() - listed);
        const auto [to, before] = changes[changes.size() - 1 - listed];
        words += fmt::format("{:.6} to {:.6}: {} → {}     ", model.name(from), model.name(to),
                             before == no_way ? "none" : std::to_string(before), model.state->matrix().at(from, to));
    }
    return words;
}

void select_with_mouse(const ViewModel& model, const Canvas& canvas, const MatrixLayout& layout) {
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

    const bool pivoting =
        measuring && model.state->phase == Phase::distances && model.cave.size() <= most_for_floyd_warshall;
    const Rect foot = area.cut_bottom(pivoting && area.height() > px(240) ? px(44) : 0);
    const auto placed = lay_out_matrix(canvas, area, matrix,
                                       pivoting                     ? "Floyd-Warshall: minutes between valves"
                                       : model.frame.log != nullptr ? "The true minutes between the valves with flow"
                                       : measuring                  ? "Minutes from valve to valve"
                                                                    : "Minutes between the kept valves");
    if (!placed) return;
    const MatrixLayout& layout = *placed;
    record_area("distances", layout.rect);

    int longest = 1;
    for (const int distance : matrix.cells) longest = std::max(longest, distance == no_way ? 0 : distance);
    if (measuring && model.marks.numbers.highest > 0) longest = model.marks.numbers.highest;
    std::vector<Colour> pixels;
    for (const int distance : matrix.cells) {
        const float share = static_cast<float>(std::min(distance, longest)) / static_cast<float>(longest);
        // Once the distances are known the matrix is only for reference, so it is paler.
        pixels.push_back(distance == no_way ? theme().raised : mix(theme().canvas, ramp(share), measuring ? 1 : 0.5F));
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
    if (!foot.empty()) {
        canvas.text({foot.min.x + px(8), layout.rect.max.y + px(6)}, changes_text(model),
                    small(theme().text, align::top_left).wrapped(foot.width() - px(16)));
    }
    select_with_mouse(model, canvas, layout);
}

} // namespace searchlight::valves
