// The grid's fast solver. The puzzle is whole without it, but the default solver takes twenty times as long.
#pragma once

#include "solvers/kit/character_map.hpp"
#include "solvers/space/space.hpp"

namespace searchlight::grid {

constexpr int cost_of(char32_t cell) { return cell >= U'0' && cell <= U'9' ? static_cast<int>(cell - U'0') : 1; }

// A way or a heading is an index into `directions`, where `way ^ 1` is the opposite.
inline constexpr unsigned facing_right = 3;
constexpr int quarter_turns(unsigned from, unsigned to) { return from == to ? 0 : from == (to ^ 1) ? 2 : 1; }

// A trip between two open cells. It sets out facing right.
struct Trip {
    Place start;
    Place goal;
    space::Cost turn_cost;
    bool wants_equals; // the cells on any cheapest way
};

space::Space::Best cheapest_way(const CharacterMap& map, const Trip& trip, const Limits& limits);

} // namespace searchlight::grid
