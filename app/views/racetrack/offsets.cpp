// A program's wrong cheats, by where they end relative to their start. A wrong range shows here at a glance.
#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "app/ui/canvas.hpp"
#include "app/ui/shapes.hpp"
#include "app/ui/widgets.hpp"
#include "app/views/racetrack/view.hpp"

namespace searchlight::racetrack {

void draw_offsets(const ui::Frame& frame, ui::Rect area, const CheatEvidence& shown) {
    using namespace ui;
    const int length = Rules::of(frame.task).length;
    int reach = 1;
    for (const auto& [offset, verdicts] : shown.by_offset)
        reach = std::max({reach, std::abs(offset.x), std::abs(offset.y)});
    if (length <= 2 * reach) reach = std::max(reach, length);
    const Canvas canvas("offsets", area);
    area = area.inset(px(10), px(6));
    const float side = std::min(area.height(), area.width() * 0.58F);
    const Vec centre = area.cut_left(side).centre();
    const float scale = side / static_cast<float>(2 * reach + 1);
    const float seam = scale >= px(9) ? px(1.5F) : 0;
    const auto colour_of = [](float share_wrong) {
        return mix(theme().done, theme().cut, share_wrong > 0 ? std::max(share_wrong, 0.4F) : 0);
    };
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            const auto seen = shown.by_offset.find({x, y});
            if (seen == shown.by_offset.end() && manhattan({x, y}, {}) > length) continue;
            const Rect cell = Rect::around(centre + Vec(x, y) * scale, {scale, scale});
            const auto [right, wrong] = seen != shown.by_offset.end() ? seen->second : CheatEvidence::Verdicts();
            const float share =
                static_cast<float>(wrong) / static_cast<float>(std::max<std::int64_t>(right + wrong, 1));
            canvas.fill(cell.inset(seam), right + wrong == 0 ? theme().raised : colour_of(share), seam);
            if (wrong > 0 && scale >= px(20))
                paint_cross(canvas, cell.centre(), scale * 0.16F, text_colour_on(colour_of(share)));
            if (canvas.hovered && cell.contains(canvas.mouse))
                show_tooltip(fmt::format("x {:+}, y {:+}: wrong about {} of {}", x, y, grouped(wrong),
                                         counted(right + wrong, "cheat")));
        }
    }
    canvas.disc(centre, std::max(scale * 0.2F, px(1.5F)), theme().text);

    area.cut_left(px(14));
    constexpr std::string_view title = "Where cheats end, from their start, over all runs";
    const TextStyle style = TextStyle{.size = px(small_text)}.wrapped(area.width());
    const float title_height = measure(title, style).y + px(8);
    area.cut_top(std::max(0.0F, (area.height() - title_height - px(80)) / 2));
    canvas.text(area.cut_top(title_height).min, title, style);
    const Legend key{{shown.extra.empty() ? "Missed" : "Wrongly counted", theme().cut, Swatch::square},
                     {"Counted rightly", theme().done, Swatch::square},
                     {"No cheat came up", theme().raised, Swatch::square},
                     {"The start", theme().text, Swatch::disc}};
    for (const LegendEntry& entry : key) {
        Rect line = area.cut_top(px(20));
        paint_swatch(canvas, line.cut_left(px(20)).point(0.35F, 0.5F), entry.swatch, entry.colour);
        canvas.label(line, entry.label, small(theme().muted));
    }
}

} // namespace searchlight::racetrack
