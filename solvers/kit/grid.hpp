// A rectangle of cells, numbered in reading order.
#pragma once

#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "solvers/engine/places.hpp"

namespace searchlight {

// A position, on a grid or a little off it. Cells are ordered as they are read: by row, then by column.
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

// Up, down, left, right.
inline constexpr std::array<Cell, 4> directions{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

inline int manhattan(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }
// "3,7", for tables and files.
inline std::string coordinates(Cell cell) { return fmt::format("{},{}", cell.x, cell.y); }
// "(3, 7)", for sentences.
inline std::string name(Cell cell) { return position_text(cell.x, cell.y); }

struct Grid {
    int width = 0;
    int height = 0;

    static Grid of(const Places& places) { return {places.columns, static_cast<int>(places.count) / places.columns}; }

    [[nodiscard]] Place count() const { return width * height; }
    [[nodiscard]] Place place(Cell cell) const { return static_cast<Place>(cell.y * width + cell.x); }
    [[nodiscard]] Cell cell(Place place) const { return Cell(place % width, place / width); }
    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
    }
    // In the order of `directions`, with `nowhere` beyond an edge.
    [[nodiscard]] std::array<Place, 4> neighbours(Place place) const {
        const Place row = width;
        const Place x = place % row;
        return {place >= row ? place - row : nowhere, place + row < count() ? place + row : nowhere,
                x > 0 ? place - 1 : nowhere, x + 1 < row ? place + 1 : nowhere};
    }
    [[nodiscard]] Places places(Place start = nowhere, Place goal = nowhere) const {
        return {.count = count(),
                .name = [*this](Place place) { return coordinates(cell(place)); },
                .start = start,
                .goal = goal,
                .columns = width};
    }
    bool operator==(const Grid&) const = default;
};

} // namespace searchlight
