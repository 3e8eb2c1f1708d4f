// An input that is a rectangle of any characters, in which # is a wall.
#pragma once

#include <map>
#include <string>

#include "solvers/engine/puzzle.hpp"
#include "solvers/kit/grid.hpp"

namespace searchlight {

struct CharacterMap final : Input, Grid {
    static constexpr std::size_t longest_side = 4096;

    CharacterMap(int columns, std::u32string its_cells);
    // Takes the first block of several lines. What follows a blank line, such as a list of moves, is skipped.
    static Result<CharacterMap> read(const InputText& text, Warnings& warnings);

    [[nodiscard]] std::string summary() const override { return fmt::format("{}x{}", width, height); }
    [[nodiscard]] std::string text() const override;
    [[nodiscard]] std::size_t bytes() const override { return sizeof(*this) + cells.size() * 5; }
    // They point into this map, which `owner` holds.
    [[nodiscard]] Places places(const InputPtr& owner, Place start, Place goal) const;

    std::u32string cells;
    std::vector<std::uint8_t> open;
    std::map<char32_t, Place> characters; // each one that occurs, with its cell, or nowhere if it has several
    std::string alphabet;                 // those that are not ASCII
};

} // namespace searchlight
