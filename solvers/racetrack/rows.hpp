// Which pieces of a text are the rows of a map.
#pragma once

#include <span>
#include <vector>

#include "solvers/text/pieces.hpp"

namespace searchlight::racetrack {

constexpr bool is_terrain(char c) { return c == '#' || c == '.'; }
constexpr bool is_start(char c) { return c == 'S' || c == 's'; }
constexpr bool is_end(char c) { return c == 'E' || c == 'e'; }

// The offset of the first character that no map has, or npos.
std::size_t first_stray(std::string_view text);

// Whether the text is a map's row, even a damaged one.
bool looks_like_row(std::string_view text);

// A run of #, perhaps around a title. It may be a map's outer wall or a decoration.
bool is_banner(std::string_view text);

// The pieces from a map's first row to its last. Empty if there is no map.
std::vector<Piece> find_rows(std::span<const Piece> pieces);

} // namespace searchlight::racetrack
