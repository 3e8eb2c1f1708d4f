#include "app/views/common/graph_positions.hpp"

#include <ranges>

namespace searchlight::ui {
namespace {

constexpr float farthest = 1e4;

} // namespace

void GraphPositions::prepare(const Frame& frame) {
    if (frame.places.owner != places_.owner || frame.places.count != places_.count) {
        places_ = frame.places;
        layout_.cancel();
        if (recall()) {
            custom_ = true;
        } else {
            points_.clear();
            layout_.start(frame.workers,
                          [places = places_](auto& out) { out.send(lay_out(places, {.cancel = out.stop()})); });
        }
    }
    if (const auto laid_out = layout_.take()) {
        known_.clear();
        for (Place place = 0; place < places_.count; ++place) {
            points_.emplace_back((*laid_out)[place].x, (*laid_out)[place].y);
            known_[places_.name(place)] = points_.back();
        }
        custom_ = false;
        fit();
    }
}

bool GraphPositions::recall() {
    const auto all = std::views::iota(Place{0}, places_.count);
    const auto is_known = [&](Place place) { return known_.contains(places_.name(place)); };
    if (std::ranges::count_if(all, is_known) * 4 < std::ssize(all) * 3) return false;
    points_.clear();
    for (const Place place : all) {
        if (!is_known(place)) {
            // A new place goes beside a neighbour, each in a different direction.
            Vec near = bounds_.centre();
            for (const Place to : places_.links(place)) near = is_known(to) ? known_[places_.name(to)] : near;
            const auto angle = static_cast<float>(points_.size()) * 2.4F;
            known_[places_.name(place)] = near + Vec{std::cos(angle), std::sin(angle)} * 0.8F;
        }
        points_.push_back(known_[places_.name(place)]);
    }
    if (!framed_) fit();
    return true;
}

void GraphPositions::move(Place place, Vec to) {
    to = {std::clamp(to.x, -farthest, farthest), std::clamp(to.y, -farthest, farthest)};
    known_[places_.name(place)] = points_[place] = to;
    custom_ = true;
}

void GraphPositions::fit() {
    if (points_.empty()) return;
    bounds_ = bounds_of(points_);
    framed_ = true;
}

void GraphPositions::forget() {
    known_.clear();
    points_.clear();
    places_ = {};
}

void GraphPositions::persist(const ViewStore& store) {
    const auto keep = [&](const std::string& x, const std::string& y, Vec& point) {
        store.keep(x, point.x, -farthest, farthest);
        store.keep(y, point.y, -farthest, farthest);
    };
    const auto keep_place = [&](const std::string& name) {
        keep(prefix_ + ".x." + name, prefix_ + ".y." + name, known_[name]);
    };
    if (store.saving) {
        if (!custom_ || points_.empty()) return;
        for (Place place = 0; place < places_.count; ++place) keep_place(places_.name(place));
    } else {
        for (const auto& [key, value] : store.state) {
            if (key.starts_with(prefix_ + ".x.")) keep_place(key.substr(prefix_.size() + 3));
        }
    }
    keep("bounds.left", "bounds.top", bounds_.min);
    keep("bounds.right", "bounds.bottom", bounds_.max);
    if (!store.saving) framed_ = bounds_.width() > 0 && bounds_.height() >= 0;
}

} // namespace searchlight::ui
