// Follows routes that the user wrote, in an event or in pasted work, as far as they are legal.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "solvers/valves/plan.hpp"

namespace searchlight::valves {

// What the valves of a written route stand for.
enum class Listing {
    scored,   // each is opened, even if it is dry or the time is up, as a search may try
    openings, // each is opened, unless it is dry
    positions // each is where the agent stands after a minute, so a valve that is named twice running is opened
};

struct IllegalMove {
    int minute = 0;
    int agent = 0;
    Place valve = nowhere;
    std::string cause; // "BB was already opened in minute 5"
};

struct Replay {
    Plan plan; // up to the first illegal move
    std::optional<IllegalMove> illegal;
};

// There is a route for each agent that moves, which leaves out the start.
Replay replay(const Cave& cave, const Rules& rules, std::span<const std::span<const Place>> routes, Listing listing,
              Ways& ways);

} // namespace searchlight::valves
