// A path is a text of the letters of the doors that it takes.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "solvers/space/space.hpp"

namespace searchlight::vault {

// In the order of the hash's digits, which is also the order that breaks ties.
enum Door : std::uint8_t { up, down, left, right };
inline constexpr std::array<Door, 4> all_doors{up, down, left, right};
inline constexpr std::string_view door_letters = "UDLR";

constexpr char letter(Door door) { return door_letters[door]; }
// The letter must be one of door_letters.
constexpr Door door_of(char letter) { return static_cast<Door>(door_letters.find(letter)); }

// A path, short enough for a sentence.
inline std::string abridged(std::string_view path) {
    return path.empty() ? "the empty path" : space::by_its_ends(path);
}

} // namespace searchlight::vault
