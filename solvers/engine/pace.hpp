#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace searchlight {

// Maps steps to a fraction of the timeline's width or of an animation's length. A flood of 20,000 steps would
// vanish beside a scan of 88 million, so a phase's share grows only with the fourth root of its length.
class Pace {
public:
    explicit Pace(std::span<const std::int64_t> phase_lengths = {});

    [[nodiscard]] double fraction_at(double position) const;
    [[nodiscard]] double position_at(double fraction) const;

private:
    // Where the phases meet.
    std::vector<double> positions_{0};
    std::vector<double> fractions_{0};
};

} // namespace searchlight
