// How steps are spread over the timeline's width, and over the time that they take to play.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace searchlight {

// Maps steps to a fraction of a width or of a duration, and back.
class Pace {
public:
    // Appends so many steps, which take up so much.
    void add(double steps, double length);

    [[nodiscard]] double length() const { return lengths_.back(); }
    [[nodiscard]] double fraction_at(double position) const;
    [[nodiscard]] double position_at(double fraction) const;
    // Steps for each unit of length.
    [[nodiscard]] double speed_at(double position) const;

private:
    // Where the pieces meet.
    std::vector<double> positions_{0};
    std::vector<double> lengths_{0};
};

// For the timeline. A flood of 20,000 steps would vanish beside a scan of 88 million, so a phase's share grows only
// with the fourth root of its length.
Pace pace_by_phase(std::span<const std::int64_t> phase_lengths);

// What is worth a viewer's time in a search.
struct Outline {
    std::vector<std::int64_t> phase_lengths;
    std::vector<std::int64_t> records;   // as in the Index
    std::vector<std::int64_t> key_steps; // the later ones matter more
};

// For playback, in seconds: each phase opens with steps slow enough to read and then speeds up, and the key steps and
// some records are slow too. A short search takes less time than it is given. Steps up to `from` take none, and those
// after `to` are left out.
Pace teaching_pace(const Outline& outline, double seconds, std::int64_t from, std::int64_t to);

} // namespace searchlight
