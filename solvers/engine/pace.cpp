#include "solvers/engine/pace.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <ranges>
#include <set>

namespace searchlight {
namespace {

constexpr double slow_seconds = 0.8; // for one step
constexpr double slow_share = 0.52;  // of the whole time
constexpr double least_fast_seconds = 0.3;
constexpr double first_fast_speed = 4; // steps a second, as a stretch begins and ends

double interpolate(double x, const std::vector<double>& from, const std::vector<double>& to) {
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(from, x) - from.begin());
    if (after == 0) return to.front();
    if (after == from.size()) return to.back();
    return std::lerp(to[after - 1], to[after], (x - from[after - 1]) / (from[after] - from[after - 1]));
}

// The steps from `first` to just before `end`. A step is on show from its own position to the next.
struct Span {
    std::int64_t first = 0;
    std::int64_t end = 0;

    [[nodiscard]] bool holds(std::int64_t step) const { return step >= first && step < end; }
    [[nodiscard]] double steps() const { return static_cast<double>(end - first); }
};

// Between two slow steps.
struct Stretch : Span {
    double weight = 0;
    bool slows_down = false; // for a step of the same phase

    [[nodiscard]] double seconds(double scale) const {
        return std::min(steps() * slow_seconds, least_fast_seconds + scale * weight);
    }
};

std::vector<Span> phases_within(const Outline& outline, std::int64_t from, std::int64_t to) {
    std::vector<Span> phases;
    for (std::int64_t first = 1; const std::int64_t length : outline.phase_lengths) {
        const Span phase{std::max(first, from), std::min(first + length, to)};
        if (phase.first < phase.end) phases.push_back(phase);
        first += length;
    }
    return phases;
}

// Such a phase is the point of the search; the others prepare for it.
bool finds_something(const Outline& outline, const Span& phase) {
    return std::ranges::any_of(outline.records, [&](std::int64_t step) { return phase.holds(step); });
}

// The most telling steps first, for as long as there is time.
std::set<std::int64_t> choose_slow_steps(const Outline& outline, const std::vector<Span>& phases, std::size_t most) {
    std::set<std::int64_t> slow;
    const auto add = [&](std::int64_t step) {
        if (slow.size() < most && Span{phases.front().first, phases.back().end}.holds(step)) slow.insert(step);
    };
    const auto add_record = [&](double along) {
        const auto last = static_cast<double>(outline.records.size()) - 1;
        if (last >= 0) add(outline.records[std::lround(along * last)]);
    };
    const auto add_openings = [&](std::int64_t nth, bool finding) {
        for (const Span& phase : phases) {
            if (finds_something(outline, phase) == finding) add(std::min(phase.first + nth, phase.end - 1));
        }
    };
    add_openings(0, true);
    add_openings(0, false);
    add_record(1);
    std::ranges::for_each(outline.key_steps | std::views::reverse, add);
    add_openings(1, true);
    add_record(0.5);
    add_openings(2, true);
    add_openings(1, false);
    add_record(0.75);
    for (std::int64_t nth = 2; nth < 8; ++nth) {
        add_openings(nth, false);
        add_openings(nth + 1, true);
    }
    return slow;
}

std::vector<Stretch> stretches_between(const Outline& outline, const std::vector<Span>& phases,
                                       const std::set<std::int64_t>& slow) {
    std::vector<Stretch> stretches;
    for (const Span& phase : phases) {
        const std::size_t first = stretches.size();
        double sum = 0;
        for (std::int64_t step = phase.first; step < phase.end;) {
            const auto next = slow.lower_bound(step);
            const std::int64_t end = next == slow.end() ? phase.end : std::min(*next, phase.end);
            if (end > step) {
                stretches.push_back({{step, end}, std::sqrt(static_cast<double>(end - step)), end < phase.end});
                sum += stretches.back().weight;
            }
            step = end + 1;
        }
        const double weight = std::pow(phase.steps(), 0.15) * (finds_something(outline, phase) ? 2.5 : 1);
        for (Stretch& stretch : std::span(stretches).subspan(first)) stretch.weight *= weight / sum;
    }
    return stretches;
}

// The scale at which the stretches take so long, or as long as they can.
double fitting_scale(const std::vector<Stretch>& stretches, double seconds) {
    double low = 0;
    double high = 1e6;
    for (int round = 0; round < 48; ++round) {
        const double scale = (low + high) / 2;
        double taken = 0;
        for (const Stretch& stretch : stretches) taken += stretch.seconds(scale);
        (taken > seconds ? high : low) = scale;
    }
    return low;
}

// The speed rises by the same factor in each moment, holds, and may fall again.
void add_stretch(Pace& pace, const Stretch& stretch, double seconds) {
    constexpr int pieces = 24;
    const double ratio = std::max(1.0, stretch.steps() / seconds / first_fast_speed);
    const double rising = std::min(0.3, 0.9 / seconds) * pieces;
    std::array<double, pieces> speeds{};
    for (int piece = 0; piece < pieces; ++piece) {
        const double falling = stretch.slows_down ? 2 * (pieces - piece - 0.5) : rising;
        speeds[piece] = std::pow(ratio, std::min({piece + 0.5, falling, rising}) / rising);
    }
    const double sum = std::reduce(speeds.begin(), speeds.end());
    // Rounding must not carry over, or a slow step would not begin at a whole position.
    double left = stretch.steps();
    for (int piece = 0; piece < pieces; ++piece) {
        const double steps = piece + 1 == pieces ? left : std::floor(stretch.steps() * speeds[piece] / sum * 256) / 256;
        pace.add(steps, seconds / pieces);
        left -= steps;
    }
}

} // namespace

void Pace::add(double steps, double length) {
    positions_.push_back(positions_.back() + steps);
    lengths_.push_back(lengths_.back() + length);
}

double Pace::fraction_at(double position) const {
    return length() == 0 ? 0 : interpolate(position, positions_, lengths_) / length();
}

double Pace::position_at(double fraction) const { return interpolate(fraction * length(), lengths_, positions_); }

double Pace::speed_at(double position) const {
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(positions_, position) - positions_.begin());
    if (after == 0 || after == positions_.size() || lengths_[after] == lengths_[after - 1]) return 1 / slow_seconds;
    return (positions_[after] - positions_[after - 1]) / (lengths_[after] - lengths_[after - 1]);
}

Pace pace_by_phase(std::span<const std::int64_t> phase_lengths) {
    Pace pace;
    for (const std::int64_t length : phase_lengths) {
        const auto steps = static_cast<double>(length);
        // The cap keeps a phase of a step or two, such as the result, from taking a wide share.
        if (length > 0) pace.add(steps, std::min(std::pow(steps, 0.25), steps / 8));
    }
    return pace;
}

Pace teaching_pace(const Outline& outline, double seconds, std::int64_t from, std::int64_t to) {
    constexpr double before_first_step = 0.2; // seconds
    to = std::min(to, std::reduce(outline.phase_lengths.begin(), outline.phase_lengths.end()));
    Pace pace;
    if (to > 0) pace.add(static_cast<double>(std::clamp<std::int64_t>(from, 1, to)), from == 0 ? before_first_step : 0);
    const std::vector<Span> phases = phases_within(outline, from, to);
    if (phases.empty()) return pace;

    const auto slow = choose_slow_steps(outline, phases, static_cast<std::size_t>(seconds * slow_share / slow_seconds));
    const std::vector<Stretch> stretches = stretches_between(outline, phases, slow);
    const double scale =
        fitting_scale(stretches, seconds - pace.length() - slow_seconds * static_cast<double>(slow.size()));
    auto stretch = stretches.begin();
    for (std::int64_t step = phases.front().first; step < to;) {
        if (slow.contains(step)) {
            pace.add(1, slow_seconds);
            ++step;
        } else {
            add_stretch(pace, *stretch, stretch->seconds(scale));
            step = stretch++->end;
        }
    }
    return pace;
}

} // namespace searchlight
