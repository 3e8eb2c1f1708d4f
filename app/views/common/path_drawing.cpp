#include "app/views/common/path_drawing.hpp"

#include <fmt/format.h>

#include <map>
#include <ranges>

namespace searchlight::ui {
namespace {

constexpr std::size_t most_moves = 1000;
constexpr std::size_t latest_moves = 6; // of a tangled path, which are drawn one by one
constexpr float widest_lane = 0.19F;

Vec bezier(Vec a, Vec b, Vec c, Vec d, float t) {
    const Vec middle = lerp(b, c, t);
    return lerp(lerp(lerp(a, b, t), middle, t), lerp(middle, lerp(c, d, t), t), t);
}

} // namespace

PathDrawing::PathDrawing(const Grid& grid, const PathMark& path, const Camera& camera)
    : colour_(colour_of(path)), unit_(camera.scale().x) {
    const auto rooms = std::views::transform(path.waypoints, &PathMark::Waypoint::place);
    const std::size_t moves = rooms.size() - 1;
    skipped_ = moves - std::min(moves, most_moves);
    const auto upright = [&](std::size_t move) { return grid.cell(rooms[move]).x == grid.cell(rooms[move + 1]).x; };
    const auto passage = [&](std::size_t move) {
        return 2 * std::min(rooms[move], rooms[move + 1]) + (upright(move) ? 1 : 0);
    };
    std::vector<int> lanes(2 * grid.count());
    for (std::size_t move = skipped_; move < moves; ++move) busiest_ = std::max(busiest_, ++lanes[passage(move)]);

    const auto on_screen = [&](Place room) { return camera.to_screen(centre_of(grid, room)); };
    std::vector<int> taken(lanes.size());
    for (std::size_t move = skipped_; move < moves; ++move) {
        const auto count = static_cast<float>(lanes[passage(move)]);
        const float spacing = std::min(widest_lane, (2 * passage_half + 0.04F) / count);
        const float offset = (static_cast<float>(taken[passage(move)]++) - (count - 1) / 2) * spacing * unit_;
        const Vec middle = lerp(on_screen(rooms[move]), on_screen(rooms[move + 1]), 0.5F);
        crossings_.push_back({middle + (upright(move) ? Vec{offset, 0} : Vec{0, offset}),
                              (centre_of(grid, rooms[move + 1]) - centre_of(grid, rooms[move])).unit(), middle,
                              passage(move)});
    }
    bend_points_ = crossings_.size() < 150 ? 13 : crossings_.size() < 450 ? 7 : 5;
    trace(on_screen(rooms[skipped_]), on_screen(rooms.back()));
}

void PathDrawing::trace(Vec start, Vec end) {
    const float to_door = (0.5F - room_half) * unit_;
    const float pull = room_half * 0.75F * unit_;
    for (std::size_t room = 0; room <= crossings_.size(); ++room) {
        const Crossing* in = room > 0 ? &crossings_[room - 1] : nullptr;
        const Crossing* out = room < crossings_.size() ? &crossings_[room] : nullptr;
        const Vec from = in != nullptr ? in->middle + in->heading * to_door : start;
        const Vec to = out != nullptr ? out->middle - out->heading * to_door : end;
        const Vec leaving = in != nullptr ? from + in->heading * pull : from;
        const Vec coming = out != nullptr ? to - out->heading * pull : to;
        for (std::size_t i = 0; i < bend_points_; ++i) {
            points_.push_back(
                bezier(from, leaving, coming, to, static_cast<float>(i) / static_cast<float>(bend_points_ - 1)));
        }
    }
}

// A whole number of moves is the middle of a bend, but for the path's two ends.
float PathDrawing::index_at(float moves) const {
    const auto last = static_cast<float>(crossings_.size());
    const auto bend = static_cast<float>(bend_points_);
    const auto rest = [&](float room) {
        return room * bend + (room == 0 ? 0 : room >= last ? bend - 1 : (bend - 1) / 2);
    };
    const float along = std::clamp(moves - static_cast<float>(skipped_), 0.0F, last);
    const float room = std::floor(along);
    return std::lerp(rest(room), rest(room + 1), along - room);
}

Vec PathDrawing::point_at(float index) const {
    const auto before = std::min(static_cast<std::size_t>(index), points_.size() - 2);
    return lerp(points_[before], points_[before + 1], index - static_cast<float>(before));
}

Vec PathDrawing::at(float moves) const { return point_at(index_at(moves)); }

void PathDrawing::stroke(const Painter& painter, float from, float to, Colour colour, float thickness) const {
    if (to <= from) return;
    std::vector<Vec> piece{point_at(from)};
    for (auto i = static_cast<std::size_t>(from) + 1; static_cast<float>(i) < to; ++i) piece.push_back(points_[i]);
    piece.push_back(point_at(to));
    painter.polyline(piece, colour, thickness);
}

void PathDrawing::paint(const Painter& painter, float walked, float opacity) const {
    if (crossings_.empty()) return;
    const float bold = std::clamp(unit_ * 0.045F, 1.0F, px(6));
    const float head = index_at(walked);
    if (!tangled()) {
        stroke(painter, head, static_cast<float>(points_.size() - 1), fade(colour_, 0.28F * opacity), bold);
        return stroke(painter, 0, head, fade(colour_, opacity), bold);
    }

    paint_bands(painter, walked, opacity);
    if (opacity < 1) return;
    stroke(painter, index_at(walked - latest_moves), head, theme().canvas, bold * 0.8F + px(3));
    stroke(painter, index_at(walked - latest_moves), head, colour_, bold * 0.8F);
}

// Hundreds of curves would bury the rooms, so each passage gets one band, as wide as the path crosses it often.
void PathDrawing::paint_bands(const Painter& painter, float walked, float opacity) const {
    std::map<std::size_t, std::pair<const Crossing*, int>> counts; // by passage
    for (std::size_t i = 0; i < crossings_.size() && static_cast<float>(skipped_ + i) < walked; ++i) {
        auto& [crossing, count] = counts[crossings_[i].passage];
        crossing = &crossings_[i];
        ++count;
    }
    const float length = (1 - 2 * room_half) * unit_;
    const Colour colour = mix(theme().canvas, colour_, 0.42F * opacity);
    for (const auto& [crossing, count] : counts | std::views::values) {
        const float share = static_cast<float>(count) / static_cast<float>(busiest_);
        const float width = std::max(px(2), 2 * passage_half * unit_ * share);
        const Vec size = crossing->heading.x != 0 ? Vec{length, width} : Vec{width, length};
        painter.fill(Rect::around(crossing->centre, size), colour);
        if (unit_ >= px(66) && opacity == 1)
            painter.text(crossing->centre, fmt::format("×{}", count), {theme().text, align::centre, px(11)});
    }
}

void PathDrawing::number(const Painter& painter, float walked) const {
    const float radius = std::min(px(10), unit_ * (busiest_ == 3 ? 0.086F : 0.1F));
    const auto passed = static_cast<std::size_t>(std::max(0.0F, walked + 0.5F - static_cast<float>(skipped_)));
    const std::size_t last = std::min(passed, crossings_.size());
    const std::size_t first = last - std::min<std::size_t>(last, tangled() ? latest_moves : 100);
    const TextStyle style{text_colour_on(colour_), align::centre, px(radius < px(9) || tangled() ? 11 : small_text),
                          Face::strong};
    std::vector<Rect> placed;
    for (std::size_t move = last; move-- > first;) {
        const auto& [middle, heading, centre, passage] = crossings_[move];
        if (radius < px(5.5F)) {
            if (unit_ > px(20)) painter.arrowhead(middle + heading * (unit_ * 0.1F), heading, unit_ * 0.2F, colour_);
            continue;
        }
        const std::string label = std::to_string(skipped_ + move + 1);
        const Vec size{std::max(2 * radius, measure(label, style).x + px(5)), tangled() ? px(14) : 2 * radius};
        for (const float slide : {0.0F, 1.0F, -1.0F}) {
            const Rect badge = Rect::around(middle + heading * (slide * size.x), size);
            if (std::ranges::any_of(placed, [&](const Rect& other) { return other.overlaps(badge.inset(px(1))); }))
                continue;
            placed.push_back(badge);
            const float reach = heading.x != 0 ? size.x / 2 : size.y / 2;
            painter.arrowhead(badge.centre() + heading * (reach + radius * 0.95F), heading, radius * 1.3F, colour_);
            painter.fill(badge, colour_, size.y / 2);
            painter.text(badge.centre(), label, style);
            break;
        }
    }
}

} // namespace searchlight::ui
