#include "solvers/racetrack/map.hpp"

#include <fmt/core.h>

namespace searchlight::racetrack {

std::string Map::summary() const { return fmt::format("{}x{}", width, height); }

std::string Map::text() const {
    std::string text(track.size() + height, '\n');
    const auto at = [&](Cell cell) -> char& { return text[place(cell) + cell.y]; };
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) at({x, y}) = track[place({x, y})] != 0 ? '.' : '#';
    }
    at(start) = 'S';
    at(end) = 'E';
    return text;
}

} // namespace searchlight::racetrack
