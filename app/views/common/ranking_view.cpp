#include "app/views/common/ranking_view.hpp"

#include "app/ui/shapes.hpp"

namespace searchlight::ui {
namespace {

constexpr float head_height = 24;
constexpr float row_height = 19;

void paint_row(const Frame& frame, const Ranking& ranking, const Ranking::Row& row, std::int64_t most, Rect line) {
    const Painter painter;
    const Colour colour = colour_of(row.role);
    Sentence score = short_secret(row.known);
    if (!ranking.estimated_name.empty()) score = compose("{} + {}", score, short_secret(row.estimated));
    const Rect figures = line.cut_right(px(ranking.estimated_name.empty() ? 50 : 92));
    painter.text(figures.point(1, 0.5F), frame.spoilers.text(score), small(theme().text, align::right));

    const Rect bar = line.inset(0, px(1.5F));
    const auto x = [&](std::int64_t value) {
        return bar.point(static_cast<float>(value) / static_cast<float>(most), 0).x;
    };
    if (!frame.spoilers.hidden()) {
        painter.fill({bar.min, {x(row.known), bar.max.y}}, fade(colour, 0.38F), px(2));
        if (row.estimated > 0)
            painter.outline({bar.min, {x(row.known + row.estimated), bar.max.y}}, fade(colour, 0.6F), 1, px(2));
    }
    line = line.inset(px(4), 0);
    painter.take_label(line, row.remark, small(mix(colour, theme().text, 0.35F), align::right, Face::strong), px(6));
    painter.label(line, frame.spoilers.text(row.label), small(theme().text));
}

} // namespace

float ranking_height() { return px(head_height + row_height * Ranking::most_rows + 8); }

void draw_ranking(const Frame& frame, const Ranking& ranking, Rect area) {
    const Painter painter;
    const Clip clip(area);
    painter.fill(area, theme().panel, px(8));
    area = area.inset(px(10), px(4));
    Rect head = area.cut_top(px(head_height));
    std::string names(ranking.known_name);
    if (!ranking.estimated_name.empty()) names.append(" + ").append(ranking.estimated_name);
    painter.take_label(head, names, small(theme().muted, align::right), px(8));
    painter.label(head, ranking.title, small(theme().text, align::left, Face::strong));

    if (ranking.rows.empty() && frame.readable()) return say(area, "There are none at this step.");
    std::int64_t most = 1;
    for (const Ranking::Row& row : ranking.rows) most = std::max(most, row.known + row.estimated);
    for (const Ranking::Row& row : ranking.rows) {
        // The row of a single step would flash.
        if (!frame.readable() && row.role == Role::current) continue;
        if (area.height() < px(row_height - 1)) return;
        paint_row(frame, ranking, row, most, area.cut_top(px(row_height)));
    }
}

} // namespace searchlight::ui
