// Finds a rectangle of characters in a text, for a puzzle whose map may hold any character.
#pragma once

#include <string>

#include "solvers/text/pieces.hpp"

namespace searchlight {

struct Rectangle {
    static constexpr std::size_t longest_side = 4096;

    std::size_t width = 0;
    std::u32string characters; // row by row
    int first_line = 0;
};

// It is the first block of several lines. What follows a blank line, such as a list of moves, is skipped.
Result<Rectangle> read_rectangle(const InputText& text, Warnings& warnings);

} // namespace searchlight
