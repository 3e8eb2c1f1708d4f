#include "app/views/common/graph_view.hpp"

#include "app/views/common/graph_painter.hpp"

namespace searchlight::valves {

using namespace ui;

Vec Graph::to_atlas(Vec pixel) const {
    const Vec point = camera.to_world(pixel);
    return {point.x / stretch_, point.y};
}

void Graph::arrange(const Sight& sight, const Canvas& canvas, const Outline* outline) {
    const Rect bounds = atlas.bounds().inset(-0.45F);
    const float fill = canvas.area.width() / std::max(canvas.area.height(), 1.0F) * bounds.height() / bounds.width();
    stretch_ = std::clamp(fill, 0.75F, 1.6F);
    camera.frame(canvas.area, {{bounds.min.x * stretch_, bounds.min.y}, {bounds.max.x * stretch_, bounds.max.y}},
                 {.most_scale = {px(150), px(150)}, .margin = std::min(px(18), canvas.area.height() / 24)});

    if (canvas.pressed) held_ = hovered_;
    if (!canvas.held || held_ >= sight.cave.size()) held_ = nowhere;
    if (held_ != nowhere && canvas.dragging && canvas.area.contains(canvas.mouse))
        atlas.move(held_, to_atlas(canvas.mouse));
    camera.steer(canvas, held_ == nowhere);
    morph(sight, outline);
    place_spots(sight, outline);

    hovered_ = nowhere;
    float nearest = px(5);
    for (Place place = 0; canvas.hovered && place < spots_.size(); ++place) {
        const Vec offset = spots_[place].at - canvas.mouse;
        if (std::abs(offset.x) > spots_[place].radius + px(5)) continue;
        const float beyond = offset.length() - spots_[place].radius;
        if (beyond >= nearest) continue;
        nearest = beyond;
        hovered_ = place;
    }
}

void Graph::morph(const Sight& sight, const Outline* outline) {
    constexpr float seconds = 0.45F;
    const Place size = sight.cave.size();
    Place judged = form == Form::collapsed ? size : 0;
    if (form == Form::follow && sight.progress != nullptr) judged = sight.progress->judged;
    if (sight.mode() == Mode::edit) judged = 0;

    // A poster has no time to wait for the picture to arrive.
    const bool at_once = sight.stage.poster || spots_.size() != size;
    const float stride = at_once ? 1 : std::clamp(ImGui::GetIO().DeltaTime, 0.01F, 0.05F) / seconds;
    morphing_ = false;
    const auto approach = [&](float& value, float target) {
        value = std::abs(target - value) <= stride ? target : value + std::copysign(stride, target - value);
        morphing_ |= value != target;
    };
    spots_.resize(size);
    if (outline == nullptr) return;
    for (Place place = 0; place < size; ++place) {
        approach(spots_[place].fold, place < judged && !outline->berths[place].kept ? 1 : 0);
    }
    approach(collapsed_, judged == size ? 1 : 0);
}

void Graph::place_spots(const Sight& sight, const Outline* outline) {
    const auto& points = atlas.points();
    const float unit = camera.scale().y * std::sqrt(stretch_);
    const auto highest = static_cast<float>(std::ranges::max_element(sight.cave.valves, {}, &Valve::rate)->rate);
    const float smallest = std::clamp(unit * 0.3F, px(3.5F), px(19));
    const float fits_name = unit >= px(17) ? px(8) : 0; // only if valves are far enough apart
    for (Place place = 0; place < spots_.size(); ++place) {
        Spot& spot = spots_[place];
        Vec point = points[place];
        if (outline != nullptr && outline->legible() && outline->berths[place].link.from != nowhere) {
            const auto& [link, along, kept] = outline->berths[place];
            point = lerp(point, lerp(points[link.from], points[link.to], along), spot.fold);
        }
        spot.at = camera.to_screen({point.x * stretch_, point.y});
        const auto rate = static_cast<float>(sight.cave[place].rate);
        if (rate > 0) {
            spot.radius = std::max(fits_name, smallest * (1 + 0.6F * rate / highest));
        } else if (place == sight.rules.start) {
            spot.radius = std::max(fits_name, smallest);
        } else {
            spot.radius = std::min(unit * 0.085F, px(6)) * (1 - 0.55F * spot.fold);
        }
    }
}

void Graph::paint(const Sight& sight, const Canvas& canvas, const Outline* outline) const {
    paint_graph({sight, canvas, spots_, outline, camera.scale().y * std::sqrt(stretch_), collapsed_, hovered_});
}

} // namespace searchlight::valves
