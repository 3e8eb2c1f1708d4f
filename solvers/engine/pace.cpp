#include "solvers/engine/pace.hpp"

#include <algorithm>
#include <cmath>

namespace searchlight {
namespace {

double interpolate(double x, const std::vector<double>& from, const std::vector<double>& to) {
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(from, x) - from.begin());
    if (after == 0) return to.front();
    if (after == from.size()) return to.back();
    return std::lerp(to[after - 1], to[after], (x - from[after - 1]) / (from[after] - from[after - 1]));
}

} // namespace

Pace::Pace(std::span<const std::int64_t> phase_lengths) {
    for (const std::int64_t length : phase_lengths) {
        if (length == 0) continue;
        const auto steps = static_cast<double>(length);
        positions_.push_back(positions_.back() + steps);
        // The cap keeps a phase of a step or two, such as the result, from taking a wide share.
        fractions_.push_back(fractions_.back() + std::min(std::pow(steps, 0.25), steps / 8));
    }
    const double whole = fractions_.back();
    if (whole == 0) return;
    for (double& fraction : fractions_) fraction /= whole;
}

double Pace::fraction_at(double position) const { return interpolate(position, positions_, fractions_); }

double Pace::position_at(double fraction) const { return interpolate(fraction, fractions_, positions_); }

} // namespace searchlight
