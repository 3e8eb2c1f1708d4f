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
    struct StretchSearch;

    const CorridorPath& path_;
    std::vector<std::vector<Box>> boxes_; // by size of stretch, which doubles from one to the next
};

} // namespace searchlight::racetrack
