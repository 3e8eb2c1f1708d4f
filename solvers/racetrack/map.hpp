#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "solvers/engine/puzzle.hpp"
#include "solvers/kit/grid.hpp"

namespace searchlight::racetrack {

inline constexpr int max_side = 4096;
inline constexpr int max_cheat_length = 2 * (max_side - 1);

struct Map final : Input, Grid {
    std::vector<std::uint8_t> track; // by place: 1 for track, 0 for wall
    Cell start;
    Cell end;

    // Off the map there is neither track nor wall.
    [[nodiscard]] bool is_track(Cell cell) const { return contains(cell) && track[place(cell)] != 0; }
    [[nodiscard]] bool is_wall(Cell cell) const { return contains(cell) && track[place(cell)] == 0; }

    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] std::string text() const override;
    [[nodiscard]] std::size_t bytes() const override { return sizeof(Map) + track.size(); }
};
using MapPtr = std::shared_ptr<const Map>;

inline MapPtr as_map(const InputPtr& input) { return {input, &input->as<Map>()}; }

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
