#include "app/ui/legend.hpp"

#include <ranges>

#include "app/ui/shapes.hpp"
#include "app/ui/widgets.hpp"

namespace searchlight::ui {
namespace {

TextStyle label_style() { return small(theme().text, align::top_left); }

// Paints a ramp's two numbers, and the colours between them.
void paint_scale(Rect line, const LegendEntry& entry) {
    constexpr int bands = 24;
    const Painter painter;
    painter.take_label(line, entry.low, small(theme().muted), px(5));
    painter.take_label(line, entry.high, small(theme().muted, align::right), px(5));
    line = line.inset(0, px(2.5F));
    for (int band = 0; band < bands; ++band) {
        const auto number = static_cast<float>(band);
        painter.fill({line.point(number / bands, 0).rounded(), line.point((number + 1) / bands, 1).rounded()},
                     entry.colours(number / (bands - 1)));
    }
}

float entry_height(const LegendEntry& entry, float width) {
    if (entry.swatch == Swatch::ramp) return 2 * px(small_text) + px(1);
    return measure(entry.label, label_style().wrapped(width - px(23))).y - px(1);
}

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
            return paint_diamond(painter, centre, 1.2F * r, colour);
        case Swatch::cross:
            return paint_cross(painter, centre, 0.8F * r, colour);
        case Swatch::ramp:
            return;
    }
}

void list_legend(const Legend& legend) {
    for (const LegendEntry& entry : legend) {
        const float width = room_across();
        Rect rect = reserve(entry_height(entry, width));
        if (entry.swatch == Swatch::ramp) {
            paint_scale(rect.cut_bottom(px(small_text)), entry);
            Painter().label(rect, entry.label, label_style());
        } else {
            paint_entry(rect.min, entry, label_style().wrapped(width - px(23)));
        }
    }
}

float list_height(const Legend& legend, float width) {
    float height = 0;
    for (const LegendEntry& entry : legend) height += entry_height(entry, width) + ImGui::GetStyle().ItemSpacing.y;
    return height;
}

void strip_legend(const Legend& legend, Rect& area) {
    const float spacing = px(16);
    const auto width_of = [&](const LegendEntry& entry) {
        const float extra =
            entry.swatch == Swatch::ramp ? measure(entry.low + entry.high, label_style()).x + px(60) : px(23);
        return extra + measure(entry.label, label_style()).x + spacing;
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
            if (entry->swatch == Swatch::ramp) {
                const Rect label = Painter().text(corner, entry->label, label_style());
                paint_scale({label.point(1, 0) + Vec{px(8), 0}, {corner.x + width_of(*entry) - spacing, label.max.y}},
                            *entry);
            } else {
                paint_entry(corner, *entry, label_style());
            }
            corner.x += width_of(*entry);
        }
    }
}

} // namespace searchlight::ui
