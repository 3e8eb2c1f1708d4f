#pragma once

#include <vector>

#include "solvers/racetrack/fast/corridor.hpp"

namespace searchlight::racetrack {

// Finds a corridor's best cheat without trying every pair.
class BestCheatFinder {
public:
    // The path must outlive the finder.
    explicit BestCheatFinder(const CorridorPath& path);

    // Sets the best of a tally; false if the limits expire first.
    [[nodiscard]] bool find(const Rules& rules, const Limits& limits, Tally& tally) const;

private:
    struct Box {
        std::int16_t least_u, most_u, least_v, most_v;
    };
    struct Descent;

    const CorridorPath& path_;
    std::vector<std::vector<Box>> boxes_; // each level's stretches are twice as long as those of the one before
};

} // namespace searchlight::racetrack
