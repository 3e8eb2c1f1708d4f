#pragma once

#include <string_view>

namespace searchlight::racetrack {

inline constexpr std::string_view example_map =
    "###############\n"
    "#...#...#.....#\n"
    "#.#.#.#.#.###.#\n"
    "#S#...#.#.#...#\n"
    "#######.#.#.###\n"
    "#######.#.#...#\n"
    "#######.#.###.#\n"
    "###..E#...#...#\n"
    "###.#######.###\n"
    "#...###...#...#\n"
    "#.#####.#.###.#\n"
    "#.#...#.#.#...#\n"
    "#.#.#.#.#.#.###\n"
    "#...#...#...###\n"
    "###############\n";

} // namespace searchlight::racetrack
