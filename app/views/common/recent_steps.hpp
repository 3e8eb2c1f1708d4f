// Light shows what is recent. It is worked out from the step and the speed alone, so a frame needs no earlier one.
#pragma once

#include "app/ui/frame.hpp"

namespace searchlight::ui {

// How many steps back the light reaches. It is 0 while steps are slow enough to be marked one by one.
inline double trail_steps(const Frame& frame) {
    constexpr double seconds = 0.6;
    return frame.solved || frame.readable() ? 0 : frame.rate * seconds;
}

struct RecentStep {
    Node node = no_node;
    Place from = nowhere;
    Place to = nowhere;
    Role role = Role::frontier;
    float age = 0; // from 0 to 1
};

// The nodes that have just opened, or a log's latest events, oldest first. More than `most` are sampled evenly.
std::vector<RecentStep> recent_steps(const Frame& frame, std::size_t most);

} // namespace searchlight::ui
