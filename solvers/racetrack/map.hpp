#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "solvers/engine/puzzle.hpp"

namespace searchlight::racetrack {

inline constexpr int max_side = 4096;
inline constexpr int max_cheat_length = 2 * (max_side - 1);

// A position, on the map or a little off it. Cells are ordered as they are read: by row, then by column.
struct Cell {
    std::int16_t x = 0;
    std::int16_t y = 0;

    constexpr Cell() = default;
    constexpr Cell(int column, int row) : x(static_cast<std::int16_t>(column)), y(static_cast<std::int16_t>(row)) {}

    constexpr Cell operator+(Cell move) const { return {x + move.x, y + move.y}; }
    constexpr Cell operator-(Cell move) const { return {x - move.x, y - move.y}; }
    bool operator==(const Cell&) const = default;
    constexpr auto operator<=>(const Cell& other) const { return y != other.y ? y <=> other.y : x <=> other.x; }
};

inline constexpr std::array<Cell, 4> moves{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

inline int manhattan(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

// "3,7"
std::string name(Cell cell);

struct MeasuredMap;

// Lets all who need a map's distances at the same time share them, and keeps nothing once they are done.
// A copy starts empty, as it is made to be edited.
struct CourseInUse {
    CourseInUse() = default;
    CourseInUse(const CourseInUse& /*other*/) noexcept {}
    CourseInUse& operator=(const CourseInUse&) = delete;

    std::mutex measuring;
    std::weak_ptr<const MeasuredMap> measured;
};

struct Map final : Input {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> track; // by place: 1 for track, 0 for wall
    Cell start;
    Cell end;
    mutable CourseInUse in_use;

    [[nodiscard]] Place place(Cell cell) const { return static_cast<Place>(cell.y * width + cell.x); }
    [[nodiscard]] Cell cell(Place place) const {
        return {static_cast<int>(place) % width, static_cast<int>(place) / width};
    }
    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
    }
    // Off the map there is neither track nor wall.
    [[nodiscard]] bool is_track(Cell cell) const { return contains(cell) && track[place(cell)] != 0; }
    [[nodiscard]] bool is_wall(Cell cell) const { return contains(cell) && track[place(cell)] == 0; }

    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] std::string text() const override;
    [[nodiscard]] std::size_t bytes() const override { return sizeof(Map) + track.size(); }
};
using MapPtr = std::shared_ptr<const Map>;

inline MapPtr as_map(const InputPtr& input) { return std::static_pointer_cast<const Map>(input); }

} // namespace searchlight::racetrack
