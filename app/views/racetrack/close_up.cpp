#include "app/views/racetrack/picture.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

float label_height() { return px(26); }

// The middle and the size, in cells, of what the close-up shows.
struct Extent {
    Vec centre;
    Vec size;
};

Extent extent_of(const Frame& frame, const ViewModel& model, const Map& map, std::optional<Cell> pointed) {
    const float reach = 2 * static_cast<float>(std::min(Rules::of(frame.task).length, 40));
    const auto round = [&](Cell cell) { return Extent{Vec(cell.x, cell.y), {reach, reach}}; };
    const Place selected = frame.selection.place;
    if (!model.focus() && selected < map.track.size()) return round(map.cell(selected));
    if (pointed) return round(*pointed);
    if (const auto& focus = model.focus()) {
        const Cell jump = focus->to - focus->from;
        return {Vec(focus->from.x, focus->from.y) + Vec(jump.x, jump.y) / 2, Vec(std::abs(jump.x), std::abs(jump.y))};
    }
    const SearchState* scan = scan_under_way(frame);
    if (scan == nullptr || !model.shaded()) return round(map.start);
    if (shows_flood(frame, *scan, model.shaded()->measured)) {
        // Going after a flood that is fast, or that spreads in many places, would flicker.
        const bool calm = frame.rate <= (scan->flood.queue.size() <= 1 ? 20 : 3);
        const Cell source = scan->phase == phase::from_end ? map.end : scan->inside ? scan->from : map.start;
        return {round(calm ? map.cell(scan->flood.current.place) : source).centre, {}};
    }
    if (!scan->inside) return {round(scan->phase == phase::scan ? map.end : map.start).centre, {}};
    if (shows_start(frame, *scan)) return round(scan->from);
    const auto width = static_cast<float>(map.width);
    return {{width / 2, static_cast<float>(map.place(scan->from)) / width}, {reach, reach}};
}

} // namespace

std::optional<Rect> cut_close_up(Rect& area, const Map& map) {
    const float scale =
        std::min(area.width() / static_cast<float>(map.width), area.height() / static_cast<float>(map.height));
    const float spare = area.width() - scale * static_cast<float>(map.width) - px(24);
    if (scale >= px(9) || spare < px(200) || area.height() < px(200)) return std::nullopt;
    const Rect room = area.cut_right(std::min(spare, area.height()));
    return Rect{room.min + Vec(px(4), px(12)).rounded(), room.max - Vec(px(12), px(12) + label_height()).rounded()};
}

CloseUp CloseUp::arrange(Rect window, const Frame& frame, const ViewModel& model, std::optional<Cell> pointed) {
    const Map& map = frame.input->as<Map>();
    const Extent extent = extent_of(frame, model, map, pointed);
    const float fitting = std::min(window.width() / (extent.size.x + 3), window.height() / (extent.size.y + 3));
    const float scale = fitting < 1 ? fitting : std::floor(std::min(fitting, px(36)));
    // It keeps within the map.
    const auto origin = [&](float centre, int cells, float low, float high) {
        const float wanted = (low + high) / 2 - (centre + 0.5F) * scale;
        const float lowest = high - static_cast<float>(cells) * scale;
        return std::round(lowest < low ? std::clamp(wanted, lowest, low) : (low + lowest) / 2);
    };
    return {window,
            {origin(extent.centre.x, map.width, window.min.x, window.max.x),
             origin(extent.centre.y, map.height, window.min.y, window.max.y)},
            scale};
}

void CloseUp::outline_on(const MapBoard& overview) const {
    const auto there = [&](Vec pixel) { return overview.origin + (pixel - origin) * (overview.scale / scale); };
    const Rect covered{there(window.min), there(window.max)};
    overview.canvas.outline(covered, fade(theme().canvas, 0.7F), px(3.5F), px(2));
    overview.canvas.outline(covered, theme().text, px(1.2F), px(2));
}

void CloseUp::label(std::string_view words, Colour colour, Face face) const {
    const Painter painter;
    painter.outline(window.inset(-1), theme().muted, px(1.5F), px(3));
    const TextStyle style{colour, align::bottom, px(window.width() < px(330) ? small_text : body_text), face};
    painter.text(window.point(0.5F, 1) + Vec(0, label_height()), elided(words, window.width(), style), style);
}

} // namespace searchlight::racetrack
