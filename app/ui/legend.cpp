#include "app/ui/legend.hpp"

#include <ranges>

#include "app/ui/widgets.hpp"

namespace searchlight::ui {
namespace {

TextStyle label_style(float wrap = 0) { return {theme().text, align::top_left, px(small_text), Face::body, wrap}; }

void paint_entry(Vec corner, const LegendEntry& entry, const TextStyle& style) {
    const Painter painter;
    paint_swatch(painter, corner + Vec{px(8), px(small_text) / 2}, entry.swatch, entry.colour);
    painter.text(corner + Vec{px(23), 0}, entry.label, style);
}

} // namespace

void paint_swatch(const Painter& painter, Vec centre, Swatch swatch, Colour colour) {
    const float r = px(5.5F);
    const Rect box = Rect::around(centre, {2 * r, 2 * r});
    const Rect wide = Rect::around(centre.rounded(), {px(16), px(10)});
    switch (swatch) {
        case Swatch::square:
            painter.fill(box, colour, px(2));
            return painter.outline(box, fade(theme().text, 0.2F), 1, px(2));
        case Swatch::outline:
            return painter.outline(box, colour, px(1.6F), px(2));
        case Swatch::disc:
            return painter.disc(centre, r, colour);
        case Swatch::ring:
            return painter.ring(centre, r, colour, px(1.8F));
        case Swatch::line:
            return painter.line(wide.point(0, 0.5F), wide.point(1, 0.5F), colour, px(3));
        case Swatch::dashes:
            return painter.dashed(wide.point(0, 0.5F), wide.point(1, 0.5F), colour, px(2.5F), px(3.5F));
        case Swatch::triangle:
            return painter.triangle(box.point(0.5F, 0), box.max, box.point(0, 1), colour);
        case Swatch::diamond:
            return painter.polygon(std::array{box.point(0.5F, -0.1F), box.point(1.1F, 0.5F), box.point(0.5F, 1.1F),
                                              box.point(-0.1F, 0.5F)},
                                   colour);
        case Swatch::cross:
            painter.line(box.point(0.1F, 0.1F), box.point(0.9F, 0.9F), colour, px(2));
            return painter.line(box.point(0.9F, 0.1F), box.point(0.1F, 0.9F), colour, px(2));
        case Swatch::ramp:
            for (int band = 0; band < 8; ++band) {
                const float along = static_cast<float>(band) / 8;
                painter.fill({wide.point(along, 0), wide.max}, ramp(along * 8 / 7));
            }
    }
}

void list_legend(const Legend& legend) {
    for (const LegendEntry& entry : legend) {
        const TextStyle style = label_style(std::max(room_across() - px(23), 1.0F));
        paint_entry(reserve(measure(entry.label, style).y - px(1)).min, entry, style);
    }
}

void strip_legend(const Legend& legend, Rect& area) {
    const float spacing = px(16);
    const auto width_of = [&](const LegendEntry& entry) {
        return px(23) + measure(entry.label, label_style()).x + spacing;
    };
    struct Strip {
        std::vector<const LegendEntry*> entries;
        float width = 0;
    };
    std::vector<Strip> strips;
    for (const LegendEntry& entry : legend) {
        if (strips.empty() || strips.back().width + width_of(entry) > area.width()) strips.emplace_back();
        strips.back().entries.push_back(&entry);
        strips.back().width += width_of(entry);
    }
    for (const Strip& strip : strips | std::views::reverse) {
        const Rect line = area.cut_bottom(px(20));
        Vec corner{line.centre().x - (strip.width - spacing) / 2, line.min.y + px(2)};
        for (const LegendEntry* entry : strip.entries) {
            paint_entry(corner, *entry, label_style());
            corner.x += width_of(*entry);
        }
    }
}

} // namespace searchlight::ui
