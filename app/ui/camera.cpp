#include "app/ui/camera.hpp"

#include "app/ui/gui_state.hpp"

namespace searchlight::ui {
namespace {

constexpr double zoom_per_notch = 1.3;
// In steps a second.
constexpr double fastest_close_rate = 12;
constexpr double fastest_braking_rate = 2000;

} // namespace

void Camera::set_area(Rect area, Rect world, const Options& options) {
    area_ = area;
    const Rect inner = area.inset(options.margin);
    const auto frame_axis = [](Axis& axis, float start, float length, float room, float most_scale) {
        axis.start = start;
        axis.length = std::max(length, 1e-3F);
        axis.fitted_scale = std::max(room, 1.0F) / axis.length;
        axis.most_scale = most_scale;
    };
    frame_axis(x_, world.min.x, world.width(), inner.width(), options.most_scale.x);
    frame_axis(y_, world.min.y, world.height(), inner.height(), options.most_scale.y);
    if (!options.stretch) x_.fitted_scale = y_.fitted_scale = std::min(x_.fitted_scale, y_.fitted_scale);
    set_zoom(zoom_);
}

void Camera::set_zoom(double zoom) {
    const double most_zoom = std::max({1.0, x_.most_scale / x_.fitted_scale, y_.most_scale / y_.fitted_scale});
    zoom_ = std::clamp(zoom, 1.0, most_zoom);
    for (Axis* axis : {&x_, &y_}) axis->scale = std::min(axis->fitted_scale * zoom_, axis->most_scale);
}

void Camera::handle_mouse(const Canvas& canvas, bool left_pans) {
    const bool pans = canvas.panning || (left_pans && canvas.dragging);
    held_ = held_ || pans || canvas.wheel != 0;
    if (pans) pan(Vec() - ImGui::GetIO().MouseDelta);
    if (canvas.wheel == 0) return;
    const Vec offset = canvas.mouse - area_.centre();
    pan(offset);
    set_zoom(zoom_ * std::pow(zoom_per_notch, canvas.wheel));
    pan(Vec() - offset);
    if (zoom_ == 1) x_.centre = y_.centre = 0.5;
}

void Camera::Pose::approach(const Pose& goal, double share) {
    *this = {std::lerp(x, goal.x, share), std::lerp(y, goal.y, share), std::lerp(span, goal.span, share)};
}

double Camera::Pose::distance(const Pose& other) const {
    return std::max(std::abs(x - other.x), std::abs(y - other.y));
}

// A step that is taken slowly brings the camera in. One that passes fast, or under a drag of the timeline, sends it
// out.
void Camera::notice_step(const Frame& frame) {
    const bool playing = frame.session.playback.motion() != Playback::Motion::paused;
    if (!std::exchange(was_playing_, playing) && playing && fitted()) held_ = false;
    const std::int64_t position = frame.session.playback.solved() ? never : frame.session.playback.position();
    const auto before = std::exchange(position_, position);
    // A false claim is worth a close look, however the picture came to it.
    const bool is_false = frame.discrepancy != nullptr;
    if (!std::exchange(was_false_, is_false) && is_false && follows_steps && !frame.poster) {
        close_ = true;
        return;
    }
    // While a stored step is still being indexed, the position moves by itself.
    const bool arriving =
        frame.rate == 0 && !std::exchange(had_arrived_, frame.session.playback.arrived() || had_arrived_);
    if (frame.rate == 0 && (!before || before == position || arriving)) return;
    const bool scrubbed = frame.rate == 0 && (ImGui::IsMouseDown(0) || ImGui::IsMouseReleased(0));
    // Paced playback brakes hard before a slow step, and the camera sets out then, to be there in time.
    const double last_rate = std::exchange(rate_, frame.rate);
    const bool braking = frame.rate < fastest_braking_rate && frame.seconds_in_phase &&
                         (frame.rate < 0.6 * last_rate || (close_ && frame.rate <= last_rate));
    close_ = follows_steps && !frame.poster && position != never && position > 0 && !scrubbed &&
             (frame.rate <= fastest_close_rate || braking);
}

Camera::Pose Camera::pose_for(const Subject& subject) const {
    const Vec room = area_.size();
    const auto wanted_scale =
        static_cast<float>(fixed_closeness ? std::max<double>(subject.scale, 2.1 * x_.fitted_scale) : subject.scale);
    const double scale = std::min({wanted_scale, room.x / subject.area.width(), room.y / subject.area.height()});
    if (!needs_zoom_for(wanted_scale) || scale <= x_.fitted_scale) return {};
    const auto centre = [&](const Axis& axis, double wanted, double size, double pixels, double last) {
        const double half = pixels / 2 / scale / axis.length; // of the view
        const double own = (wanted - axis.start) / axis.length;
        // It keeps still while the subject is well within view, and shows little beyond the world's edge.
        const bool same_zoom = std::abs(goal_.span * scale / x_.fitted_scale - 1) < 0.01;
        if (same_zoom && std::abs(own - last) + size / 2 / axis.length < 0.7 * half) return last;
        const double edge = std::min(0.85 * half, 0.5);
        return std::clamp(own, edge, 1 - edge);
    };
    return {centre(x_, subject.area.centre().x, subject.area.width(), room.x, goal_.x),
            centre(y_, subject.area.centre().y, subject.area.height(), room.y, goal_.y), x_.fitted_scale / scale};
}

void Camera::glide(double seconds) {
    constexpr double lag = 0.075; // seconds
    Pose pose{x_.centre, y_.centre, 1 / zoom_};
    // On a long way it rises, so that the ground does not rush past.
    Pose aim = goal_;
    aim.span = std::clamp(1.6 * pose.distance(goal_), goal_.span, 1.0);
    const double share = 1 - std::exp(-seconds / lag);
    lead_.approach(aim, share);
    pose.approach(lead_, share);
    const bool there = std::max(pose.distance(goal_), std::abs(pose.span - goal_.span)) < 0.007 * goal_.span;
    if (there || std::isinf(seconds)) pose = lead_ = goal_;
    gui_state().moving |= !there && !std::isinf(seconds);
    x_.centre = pose.x;
    y_.centre = pose.y;
    set_zoom(1 / pose.span);
}

void Camera::follow(const Frame& frame, const std::optional<Subject>& subject) {
    constexpr double longest_frame = 0.1; // seconds; the window may have been idle
    notice_step(frame);
    const auto before = std::exchange(now_, frame.now);
    if (held_) {
        lead_ = {x_.centre, y_.centre, 1 / zoom_};
        goal_ = {};
        aimed_at_.reset();
        return;
    }
    const std::optional<Subject> wanted = fixed_closeness.value_or(close_) ? subject : std::nullopt;
    const bool resized = std::exchange(aimed_size_, area_.size()) != area_.size();
    if (std::exchange(aimed_at_, wanted) != wanted || resized || !wanted) {
        // Under the mouse it keeps still, so that the next click lands where it was aimed.
        const bool stays = wanted && goal_.span < 1 && frame.rate == 0 && !frame.standalone &&
                           area_.contains(ImGui::GetMousePos()) &&
                           area_.inset(px(40)).contains(to_screen(wanted->area.centre()));
        if (!stays) goal_ = wanted ? pose_for(*wanted) : Pose();
    }
    glide(before && frame.now ? std::clamp(*frame.now - *before, 0.0, longest_frame) : INFINITY);
}

void Camera::look(bool close) {
    held_ = false;
    close_ = close;
}

void Camera::pan(Vec pixels) {
    x_.move(pixels.x);
    y_.move(pixels.y);
}

void Camera::fit() {
    look(false);
    lead_ = {};
    x_.centre = y_.centre = 0.5;
    set_zoom(1);
}

void Camera::reveal(Vec point) {
    if (!held_ || fitted() || area_.inset(px(32)).contains(to_screen(point))) return;
    pan(to_screen(point) - area_.centre());
}

Vec Camera::to_screen(Vec point) const {
    return area_.centre() + Vec{static_cast<float>((point.x - x_.middle()) * x_.scale),
                                static_cast<float>((point.y - y_.middle()) * y_.scale)};
}

Vec Camera::to_world(Vec pixel) const {
    const Vec offset = pixel - area_.centre();
    return {static_cast<float>(x_.middle() + offset.x / x_.scale),
            static_cast<float>(y_.middle() + offset.y / y_.scale)};
}

void Camera::zoom_to(Vec point, float pixels) {
    fit();
    held_ = true;
    set_zoom(pixels / x_.scale);
    x_.centre = (point.x - x_.start) / x_.length;
    y_.centre = (point.y - y_.start) / y_.length;
}

// Only a view that the user chose is stored as it is. Otherwise the camera finds its subject again.
void Camera::persist(const ViewStore& store, const std::string& name) {
    Pose pose = held_ ? Pose{x_.centre, y_.centre} : Pose();
    double zoom = held_ ? zoom_ : 1;
    store.keep(name + ".zoom", zoom, 1, 1e9);
    store.keep(name + ".x", pose.x, 0, 1);
    store.keep(name + ".y", pose.y, 0, 1);
    if (!store.saving || close_) store.keep(name + ".close", close_);
    if (store.saving) return;
    std::tie(x_.centre, y_.centre, zoom_) = std::tuple(pose.x, pose.y, zoom);
    held_ = !fitted();
}

} // namespace searchlight::ui
