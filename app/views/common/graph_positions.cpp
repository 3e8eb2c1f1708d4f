#include "app/views/common/graph_positions.hpp"

#include "app/ui/shapes.hpp"

namespace searchlight::valves {
namespace {

using namespace ui;

constexpr std::string_view x_prefix = "valve.x.";
constexpr std::string_view y_prefix = "valve.y.";
constexpr float farthest = 1e4;

float coordinate(const ViewState& state, std::string_view name) {
    return static_cast<float>(std::clamp<double>(stored(state, name, 0), -farthest, farthest));
}

} // namespace

void GraphPositions::prepare(const Frame& frame, const CavePtr& cave) {
    if (cave != cave_) {
        const bool same_names = cave_ && !points_.empty() &&
                                std::ranges::equal(cave->valves, cave_->valves, {}, &Valve::name, &Valve::name);
        cave_ = cave;
        layout_.cancel();
        if (same_names || recall()) {
            custom_ = true;
        } else {
            points_.clear();
            layout_.start(frame.workers, [cave](auto& out) { out.send(lay_out(*cave, {.cancel = out.stop()})); });
        }
    }
    if (const auto laid_out = layout_.take()) {
        if (!laid_out->warning.empty()) frame.notify(laid_out->warning);
        known_.clear();
        for (Place place = 0; place < cave_->size(); ++place) {
            points_.emplace_back(laid_out->points[place].x, laid_out->points[place].y);
            known_[(*cave_)[place].name] = points_.back();
        }
        custom_ = false;
        fit();
    }
}

bool GraphPositions::recall() {
    const auto is_known = [&](const Valve& valve) { return known_.contains(valve.name); };
    if (std::ranges::count_if(cave_->valves, is_known) * 4 < std::ssize(cave_->valves) * 3) return false;
    points_.clear();
    for (const Valve& valve : cave_->valves) {
        if (!is_known(valve)) {
            // Beside a neighbour, in a direction of its own.
            Vec near = bounds_.centre();
            for (const Place to : valve.tunnels) near = is_known((*cave_)[to]) ? known_[(*cave_)[to].name] : near;
            const auto angle = static_cast<float>(points_.size()) * 2.4F;
            known_[valve.name] = near + Vec{std::cos(angle), std::sin(angle)} * 0.8F;
        }
        points_.push_back(known_[valve.name]);
    }
    if (!framed_) fit();
    return true;
}

void GraphPositions::move(Place place, Vec to) {
    to = {std::clamp(to.x, -farthest, farthest), std::clamp(to.y, -farthest, farthest)};
    known_[(*cave_)[place].name] = points_[place] = to;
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
    cave_.reset();
}

void GraphPositions::save(ViewState& state) const {
    if (!custom_ || points_.empty()) return;
    for (Place place = 0; place < cave_->size(); ++place) {
        state[std::string(x_prefix) + (*cave_)[place].name] = points_[place].x;
        state[std::string(y_prefix) + (*cave_)[place].name] = points_[place].y;
    }
    state["bounds.left"] = bounds_.min.x;
    state["bounds.top"] = bounds_.min.y;
    state["bounds.right"] = bounds_.max.x;
    state["bounds.bottom"] = bounds_.max.y;
}

void GraphPositions::restore(const ViewState& state) {
    for (const auto& [key, value] : state) {
        if (!key.starts_with(x_prefix)) continue;
        const std::string name = key.substr(x_prefix.size());
        known_[name] = {coordinate(state, key), coordinate(state, std::string(y_prefix) + name)};
    }
    bounds_ = {{coordinate(state, "bounds.left"), coordinate(state, "bounds.top")},
               {coordinate(state, "bounds.right"), coordinate(state, "bounds.bottom")}};
    framed_ = bounds_.width() > 0 && bounds_.height() >= 0;
}

} // namespace searchlight::valves
