#include "app/model/playback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace searchlight {
namespace {

constexpr double ease_seconds = 0.18;
constexpr double slowest_fitted = 3;
constexpr double hunt_seconds = 60;

int sign(Heading heading) { return static_cast<int>(heading); }

std::string none_left(std::string_view what, Heading heading) {
    return fmt::format("There is no {} {} this step.", what, heading == Heading::on ? "after" : "before");
}

} // namespace

void Playback::set_lanes(std::vector<std::unique_ptr<Lane>> lanes) {
    lanes_ = std::move(lanes);
    show_solved();
}

void Playback::update(double now, Clock::time_point deadline) {
    const double elapsed = resting_ ? 0 : std::clamp(now - now_, 0.0, 0.25);
    now_ = now;
    eased_for_ += elapsed;
    collect_hunt();
    if (playing_ && script() != nullptr) advance(elapsed);
    if (playing_ && script() == nullptr && !indexing()) pause(); // making the search failed
    if (touring_) {
        tour_ = std::min(1.0F, *tour_ + static_cast<float>(elapsed / tour_seconds));
        touring_ = *tour_ < 1;
    }
    for (const auto& lane : lanes_) lane->update(wanted_, deadline);
    resting_ = !moving();
}

void Playback::advance(double seconds) {
    if (!looked_ahead_) look_for_breakpoint();
    // Backwards, each move is a seek: a new one before the last has landed would starve the picture.
    if (!settled()) return;

    const double steady = cursor_ + sign(heading_) * speed_.value_or(slowest_fitted) * seconds;
    const Pace phases = pace();
    const double fit = phases.position_at(phases.fraction_at(cursor_) + sign(heading_) * seconds / fitted_seconds);
    const auto further = [&](double a, double b) { return heading_ == Heading::on ? std::max(a, b) : std::min(a, b); };
    const auto nearer = [&](double a, double b) { return further(a, b) == a ? b : a; };
    double next = speed_ ? steady : further(steady, fit);
    if (hunt_.running()) next = nearer(next, static_cast<double>(cleared_->load()));
    if (next_break_) next = nearer(next, static_cast<double>(*next_break_));
    next = std::clamp(next, 0.0, static_cast<double>(total()));

    move_to(static_cast<std::int64_t>(heading_ == Heading::on ? std::floor(next) : std::ceil(next)));
    cursor_ = next;
    if (wanted_ == next_break_) {
        pause();
        remark_ = "Stopped at a breakpoint.";
    } else if (heading_ == Heading::on ? wanted_ == total() && !indexing() : wanted_ == 0) {
        pause();
    }
}

void Playback::move_to(std::int64_t position) {
    position = std::max<std::int64_t>(position, 0);
    if (position != wanted_) eased_for_ = !solved_ && std::abs(position - this->position()) == 1 ? 0 : 1;
    wanted_ = position;
    cursor_ = static_cast<double>(this->position());
    solved_ = touring_ = false;
    tour_.reset();
    remark_.clear();
}

void Playback::play(Heading heading) {
    if (lanes_.empty()) return;
    pause();
    const bool at_end = solved_ || (position() == total() && !indexing());
    if (heading == Heading::on) {
        move_to(at_end ? 0 : position());
    } else {
        move_to(position() == 0 ? total() : position());
    }
    heading_ = heading;
    playing_ = true;
}

void Playback::pause() {
    playing_ = touring_ = looked_ahead_ = false;
    hunt_.cancel();
    next_break_.reset();
}

void Playback::step(Heading heading) {
    pause();
    if (solved_) {
        move_to(heading == Heading::on ? 1 : total());
    } else {
        // Quick presses count even if the indexer has not come that far yet.
        const bool ahead = indexing() && wanted_ != never && heading == Heading::on;
        move_to((ahead ? wanted_ : position()) + sign(heading));
    }
}

void Playback::go_to(std::int64_t position) {
    pause();
    move_to(position);
}

void Playback::show_solved() {
    go_to(never);
    solved_ = true;
    eased_for_ = 1;
}

void Playback::jump_to_item(Heading heading) {
    if (script() == nullptr) return;
    jump({kinds_with(*script(), &KindInfo::item)}, heading, position(), none_left(script()->item, heading));
}

void Playback::jump_to_find(Heading heading) {
    if (script() == nullptr) return;
    jump({kinds_with(*script(), &KindInfo::find)}, heading, position(), none_left("find", heading));
}

void Playback::jump_to_breakpoint(Heading heading) {
    if (script() == nullptr) return;
    jump(quarry_of(breakpoints_, *script()), heading, position(), none_left("breakpoint", heading));
}

void Playback::jump_to_discovery(const Selection& selection) {
    if (script() == nullptr || selection.empty()) return;
    const auto test = [search = lane()->search(), selection](const Step& step) {
        return search->discovers(step, selection);
    };
    jump({every_kind, test}, Heading::on, 0, "No step of this search finds the selection.");
}

void Playback::jump(Quarry quarry, Heading heading, std::int64_t from, std::string if_none) {
    pause();
    if_none_ = std::move(if_none);
    start_hunt(std::move(quarry), heading, solved_ && heading == Heading::on ? 0 : from);
}

void Playback::look_for_breakpoint() {
    looked_ahead_ = true;
    Quarry quarry = quarry_of(breakpoints_, *script());
    if (quarry.kinds != 0) start_hunt(std::move(quarry), heading_, position());
}

void Playback::start_hunt(Quarry quarry, Heading heading, std::int64_t from) {
    cleared_ = std::make_shared<std::atomic<std::int64_t>>(from);
    const Hunt base{lane()->search(), lane()->shared_index(), std::move(quarry)};
    hunt_.start(workers_, [base, heading, from, cleared = cleared_](auto& out) {
        Hunt hunt = base;
        hunt.limits = Limits{.cancel = out.stop()}.within(hunt_seconds);
        hunt.cleared = cleared.get();
        const auto hits = heading == Heading::on ? hunt.after(from, 1) : hunt.before(from, 1);
        out.send(hits.empty() ? std::nullopt : std::optional(hits[0]));
    });
}

void Playback::collect_hunt() {
    const auto hit = hunt_.take();
    if (!hit) return;
    hunt_.cancel();
    if (playing_) {
        next_break_ = *hit;
    } else if (*hit) {
        move_to(**hit);
    } else {
        remark_ = lane()->index()->complete() ? if_none_ : "None was found in the steps that could be searched.";
    }
}

void Playback::set_speed(std::optional<double> steps_a_second) {
    speed_ = steps_a_second;
    if (speed_) speed_ = std::clamp(*speed_, slowest, fastest);
}

void Playback::set_breakpoints(std::vector<Breakpoint> breakpoints) {
    breakpoints_ = std::move(breakpoints);
    if (playing_) {
        pause();
        playing_ = true;
    }
}

void Playback::toggle_breakpoint(const Breakpoint& breakpoint) {
    auto changed = breakpoints_;
    if (std::erase_if(changed, [&](const Breakpoint& old) { return old.same_as(breakpoint); }) == 0) {
        changed.push_back(breakpoint);
    }
    set_breakpoints(std::move(changed));
}

void Playback::play_tour() {
    set_tour(tour_.value_or(1) < 1 ? *tour_ : 0);
    touring_ = true;
}

void Playback::set_tour(float fraction) {
    show_solved();
    tour_ = std::clamp(fraction, 0.0F, 1.0F);
}

void Playback::stop_work() {
    if (jumping()) hunt_.cancel();
    for (const auto& lane : lanes_) lane->stop_indexing();
}

const Lane* Playback::longest_lane() const {
    if (lanes_.empty()) return nullptr;
    return std::ranges::max_element(lanes_, {}, [](const auto& lane) { return lane->total(); })->get();
}

Pace Playback::pace() const {
    // Cut at the phases of both lanes, so that the faster of two algorithms is not over in a blink.
    std::vector<std::int64_t> lengths;
    for (const auto& lane : lanes_) {
        if (lane->index() == nullptr) continue;
        const auto& phases = lane->index()->phase_lengths;
        std::partial_sum(phases.begin(), phases.end(), std::back_inserter(lengths));
    }
    std::ranges::sort(lengths);
    std::adjacent_difference(lengths.begin(), lengths.end(), lengths.begin());
    return Pace(lengths);
}

double Playback::speed() const {
    if (speed_) return *speed_;
    const Pace phases = pace();
    constexpr double sliver = 1e-4;
    const double at = std::min(phases.fraction_at(solved_ ? 0 : cursor_), 1 - sliver);
    const double slope = (phases.position_at(at + sliver) - phases.position_at(at)) / sliver;
    return std::max(slowest_fitted, slope / fitted_seconds);
}

bool Playback::indexing() const {
    return std::ranges::any_of(lanes_, [](const auto& lane) { return lane->indexing(); });
}

bool Playback::settled() const {
    return std::ranges::all_of(lanes_, [](const auto& lane) { return lane->settled(); });
}

float Playback::ease() const {
    const double span = playing_ ? std::min(ease_seconds, 1 / speed()) : ease_seconds;
    const double t = span < 0.04 ? 1 : std::min(1.0, eased_for_ / span);
    return static_cast<float>(t * t * (3 - 2 * t));
}

const Script* Playback::script() const {
    return lane() != nullptr && lane()->run() != nullptr ? &lane()->run()->search().script() : nullptr;
}

} // namespace searchlight
