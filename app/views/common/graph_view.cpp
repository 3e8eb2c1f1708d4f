#include "app/views/common/graph_view.hpp"

namespace searchlight::ui {

Vec GraphView::to_position(Vec pixel) const {
    const Vec point = camera_.to_world(pixel);
    return {point.x / widening_, point.y};
}

void GraphView::prepare(const Frame& frame) {
    if (std::exchange(revision_, frame.revision) != frame.revision) ways_ = std::make_unique<Ways>(frame.places);
    positions.prepare(frame);
}

void GraphView::fit() {
    positions.fit();
    camera_.fit();
}

void GraphView::persist(const ViewStore& store) {
    camera_.persist(store, "picture");
    positions.persist(store);
}

bool GraphView::draw(const Frame& frame, const Canvas& canvas, const Marks& marks, const Options& options) {
    drawn_ = !positions.points().empty() && positions.points().size() == frame.places.count;
    if (!drawn_) return false;
    const Rect bounds = positions.bounds().inset(-0.45F);
    const float fill = canvas.area.width() / std::max(canvas.area.height(), 1.0F) * bounds.height() / bounds.width();
    widening_ = std::clamp(fill, 0.75F, 1.6F);
    camera_.set_area(canvas.area, {{bounds.min.x * widening_, bounds.min.y}, {bounds.max.x * widening_, bounds.max.y}},
                     {.most_scale = {px(150), px(150)}, .margin = std::min(px(18), canvas.area.height() / 24)});

    if (canvas.pressed) held_ = hovered_;
    if (!canvas.held || held_ >= frame.places.count) held_ = nowhere;
    if (held_ != nowhere && canvas.dragging && canvas.area.contains(canvas.mouse))
        positions.move(held_, to_position(canvas.mouse));
    camera_.handle_mouse(canvas, held_ == nowhere);
    std::optional<Camera::Subject> subject;
    if (const Step* step = frame.step(); step != nullptr && step->place < frame.places.count) {
        const Vec point = positions.points()[step->place];
        subject = {Rect::around({point.x * widening_, point.y}, {3, 3}), px(36)};
    }
    camera_.follow(frame, subject);
    place_spots(frame.places, options, frame.poster ? 0.38F : 0.3F);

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
    paint(frame, canvas, marks, options);
    return true;
}

void GraphView::place_spots(const Places& places, const Options& options, float least_radius) {
    spots_.resize(places.count);
    const auto& points = positions.points();
    const float unit = this->unit();
    heaviest_ = 0;
    for (Place place = 0; place < places.count; ++place)
        heaviest_ = std::max(heaviest_, static_cast<float>(places.weight(place)));
    const float smallest = std::clamp(unit * least_radius, px(3.5F), px(19));
    const float fits_name = unit >= px(17) ? px(8) : 0; // only if places are far enough apart
    for (Place place = 0; place < spots_.size(); ++place) {
        Spot& spot = spots_[place];
        Vec point = points[place];
        if (options.collapse != nullptr) {
            const auto& [link, along, kept] = options.collapse->targets[place];
            spot.collapsed = kept ? 0 : std::clamp(options.collapsed - static_cast<float>(place), 0.0F, 1.0F);
            if (options.collapse->legible() && link.from != nowhere)
                point = lerp(point, lerp(points[link.from], points[link.to], along), spot.collapsed);
        }
        spot.at = camera_.to_screen({point.x * widening_, point.y});
        const auto weight = static_cast<float>(places.weight(place));
        if (weight > 0) {
            spot.radius = std::max(fits_name, smallest * (1 + 0.6F * weight / heaviest_));
        } else if (place == places.start) {
            spot.radius = std::max(fits_name, smallest);
        } else {
            spot.radius = std::min(unit * 0.085F, px(6)) * (1 - 0.55F * spot.collapsed);
        }
    }
}

} // namespace searchlight::ui
