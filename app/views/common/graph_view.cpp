#include "app/views/common/graph_view.hpp"

#include "app/views/common/graph_painter.hpp"

namespace searchlight::valves {

using namespace ui;

Vec GraphView::to_position(Vec pixel) const {
    const Vec point = camera.to_world(pixel);
    return {point.x / stretch_, point.y};
}

void GraphView::arrange(const ViewModel& model, const Canvas& canvas, const CollapsedCave* outline) {
    const Rect bounds = positions.bounds().inset(-0.45F);
    const float fill = canvas.area.width() / std::max(canvas.area.height(), 1.0F) * bounds.height() / bounds.width();
    stretch_ = std::clamp(fill, 0.75F, 1.6F);
    camera.set_area(canvas.area, {{bounds.min.x * stretch_, bounds.min.y}, {bounds.max.x * stretch_, bounds.max.y}},
                    {.most_scale = {px(150), px(150)}, .margin = std::min(px(18), canvas.area.height() / 24)});

    if (canvas.pressed) held_ = hovered_;
    if (!canvas.held || held_ >= model.cave.size()) held_ = nowhere;
    if (held_ != nowhere && canvas.dragging && canvas.area.contains(canvas.mouse))
        positions.move(held_, to_position(canvas.mouse));
    camera.handle_mouse(canvas, held_ == nowhere);
    morph(model, outline);
    place_spots(model, outline);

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

void GraphView::morph(const ViewModel& model, const CollapsedCave* outline) {
    constexpr float seconds = 0.45F;
    const Place size = model.cave.size();
    Place judged = form == Form::collapsed ? size : 0;
    if (form == Form::follow && model.state != nullptr) judged = model.state->judged;
    if (model.mode() == Mode::edit) judged = 0;

    // A poster has no time to wait for the picture to arrive.
    const bool at_once = model.frame.standalone || spots_.size() != size;
    const float stride = at_once ? 1 : std::clamp(ImGui::GetIO().DeltaTime, 0.01F, 0.05F) / seconds;
    morphing_ = false;
    const auto approach = [&](float& value, float target) {
        value = std::abs(target - value) <= stride ? target : value + std::copysign(stride, target - value);
        morphing_ |= value != target;
    };
    spots_.resize(size);
    if (outline == nullptr) return;
    for (Place place = 0; place < size; ++place) {
        approach(spots_[place].fold, place < judged && !outline->targets[place].kept ? 1 : 0);
    }
    approach(collapsed_, judged == size ? 1 : 0);
}

void GraphView::place_spots(const ViewModel& model, const CollapsedCave* outline) {
    const auto& points = positions.points();
    const float unit = camera.scale().y * std::sqrt(stretch_);
    const auto highest = static_cast<float>(std::ranges::max_element(model.cave.valves, {}, &Valve::rate)->rate);
    const float smallest = std::clamp(unit * 0.3F, px(3.5F), px(19));
    const float fits_name = unit >= px(17) ? px(8) : 0; // only if valves are far enough apart
    for (Place place = 0; place < spots_.size(); ++place) {
        Spot& spot = spots_[place];
        Vec point = points[place];
        if (outline != nullptr && outline->legible() && outline->targets[place].link.from != nowhere) {
            const auto& [link, along, kept] = outline->targets[place];
            point = lerp(point, lerp(points[link.from], points[link.to], along), spot.fold);
        }
        spot.at = camera.to_screen({point.x * stretch_, point.y});
        const auto rate = static_cast<float>(model.cave[place].rate);
        if (rate > 0) {
            spot.radius = std::max(fits_name, smallest * (1 + 0.6F * rate / highest));
        } else if (place == model.rules.start) {
            spot.radius = std::max(fits_name, smallest);
        } else {
            spot.radius = std::min(unit * 0.085F, px(6)) * (1 - 0.55F * spot.fold);
        }
    }
}

void GraphView::paint(const ViewModel& model, const Canvas& canvas, const CollapsedCave* outline) const {
    paint_graph({model, canvas, spots_, outline, camera.scale().y * std::sqrt(stretch_), collapsed_, hovered_});
}

} // namespace searchlight::valves
