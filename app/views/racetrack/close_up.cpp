#include "app/views/racetrack/picture.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

float label_height() { return px(40); }

Extent between(Cell from, Cell to) {
    const Cell jump = to - from;
    return {Vec(from.x, from.y) + Vec(jump.x, jump.y) / 2, Vec(std::abs(jump.x), std::abs(jump.y))};
}

int reach_of(const Frame& frame) { return std::min(Rules::of(frame.task).length, 40); }

Extent reach_around(const Frame& frame, Cell cell) {
    return {Vec(cell.x, cell.y), Vec(2, 2) * static_cast<float>(reach_of(frame))};
}

// The part of a cell's diamond that is on the map.
Extent reach_on_map(const Frame& frame, const Map& map, Cell cell) {
    const int reach = reach_of(frame);
    return between({std::max(cell.x - reach, 0), std::max(cell.y - reach, 0)},
                   {std::min(cell.x + reach, map.width - 1), std::min(cell.y + reach, map.height - 1)});
}

// Following a fast search would flicker, so the close-up then rests on the flood's source or the best cheat so far.
Extent search_extent(const Frame& frame, const ViewModel& model, const SearchState& scan) {
    const MeasuredMap& measured = model.shaded()->measured;
    const Map& map = *measured.map;
    const auto on = [](Cell cell) { return between(cell, cell); };
    const Stage stage = stage_of(frame, measured);
    if (stage == Stage::flood) {
        const bool calm = frame.rate <= (scan.flood.queue.size() <= 1 ? 20 : 3);
        const Cell source = scan.phase == phase::from_end ? map.end : scan.inside ? scan.from : map.start;
        return on(calm ? map.cell(scan.flood.current.place) : source);
    }
    if (stage == Stage::pause) return on(scan.phase == phase::scan ? map.end : map.start);
    if (stage == Stage::start) return reach_on_map(frame, map, scan.from);
    const std::optional<Cheat> best = model.best_so_far();
    return best ? between(best->from, best->to) : reach_around(frame, Cell(0, 0));
}

} // namespace

Extent close_up_extent(const Frame& frame, const ViewModel& model, std::optional<Cell> pointed, bool search_leads) {
    const Map& map = frame.input->as<Map>();
    if (!search_leads) {
        const Place selected = frame.selection.place;
        if (!model.focus() && selected < map.track.size()) return reach_around(frame, map.cell(selected));
        if (pointed) return reach_around(frame, *pointed);
        if (const auto& focus = model.focus()) return between(focus->from, focus->to);
    }
    if (is_other_search(frame) && frame.readable() && frame.run->step().place != nowhere) {
        const Step& step = frame.run->step();
        return between(map.cell(step.place), map.cell(step.other != nowhere ? step.other : step.place));
    }
    const SearchState* scan = scan_under_way(frame);
    return scan != nullptr && model.shaded() ? search_extent(frame, model, *scan) : reach_around(frame, map.start);
}

Rect inset_close_up(Rect area, Vec subject) {
    const float side = std::round(std::min(area.width(), area.height()) * 0.56F);
    const float width = std::max(side, px(250)); // for the sum above it
    area = area.inset(px(8));
    Rect column = subject.x < area.centre().x ? area.cut_right(width) : area.cut_left(width);
    column.cut_top(label_height());
    return column.cut_top(side * 0.78F);
}

std::optional<Rect> cut_close_up(const Frame& frame, Rect& area, bool if_room) {
    const Map& map = frame.input->as<Map>();
    const float scale =
        std::min(area.width() / static_cast<float>(map.width), area.height() / static_cast<float>(map.height));
    const float spare = area.width() - scale * static_cast<float>(map.width) - px(24);
    float width = std::min(spare, area.height());
    if (frame.asks_for("close-up")) {
        width = frame.asks_for("map") ? std::max(width, area.width() * 0.4F) : area.width();
    } else if (!if_room || !frame.allows("close-up") || scale >= px(9) || spare < px(200) || area.height() < px(200)) {
        return std::nullopt;
    }
    const Rect room = area.cut_right(width);
    return Rect{room.min + Vec(px(4), px(6) + label_height()).rounded(), room.max - Vec(px(12), px(12)).rounded()};
}

CloseUp CloseUp::arrange(Rect window, const Grid& map, const Extent& extent) {
    const float fitting = std::min(window.width() / (extent.size.x + 3), window.height() / (extent.size.y + 3));
    const float scale = fitting < 1 ? fitting : std::floor(std::min(fitting, px(36)));
    // The window keeps within the map.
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
    overview.canvas.outline(covered, theme().muted, px(1.2F), px(2));
}

void CloseUp::label(std::string_view words, std::string_view detail, Colour colour) const {
    const Painter painter;
    const Rect strip = Rect::at(window.min - Vec(0, label_height()), {window.width(), label_height()});
    painter.fill(strip, theme().canvas);
    painter.outline(window.inset(-1), theme().muted, px(1.5F), px(3));
    const TextStyle strong{colour, align::centre, px(body_text), Face::strong};
    painter.text(strip.point(0.5F, 0.27F), elided(words, strip.width(), strong), strong);
    TextStyle plain{theme().text, align::centre, px(small_text)};
    if (measure(detail, plain).x > strip.width()) plain.size = px(11);
    painter.text(strip.point(0.5F, 0.7F), elided(detail, strip.width(), plain), plain);
}

} // namespace searchlight::racetrack
