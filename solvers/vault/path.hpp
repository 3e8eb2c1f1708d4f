#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace searchlight::vault {

// In the order of the hash's digits, which is also the order that breaks ties.
enum Door : std::uint8_t { up, down, left, right };
inline constexpr std::array<Door, 4> all_doors{up, down, left, right};
inline constexpr std::string_view door_letters = "UDLR";

constexpr char letter(Door door) { return door_letters[door]; }
// The letter must be one of door_letters.
constexpr Door door_of(char letter) { return static_cast<Door>(door_letters.find(letter)); }

// The doors taken so far, at two bits each: a search holds hundreds of paths, and is copied for every keyframe.
class Path {
public:
    Path() = default;
    Path(std::vector<std::uint8_t> packed, std::size_t size) : packed_(std::move(packed)), size_(size) {}

    [[nodiscard]] const std::vector<std::uint8_t>& packed() const { return packed_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t bytes() const { return packed_.size(); }
    [[nodiscard]] Door operator[](std::size_t move) const {
        return static_cast<Door>(packed_[move / 4] >> (move % 4 * 2) & 3);
    }

    void push(Door door);
    void pop();
    [[nodiscard]] Path then(Door door) const;
    [[nodiscard]] std::string text() const;

    bool operator==(const Path&) const = default;

private:
    std::vector<std::uint8_t> packed_;
    std::size_t size_ = 0;
};

// A path short enough for a sentence: its two ends, if it is long.
std::string abridged(std::string_view path);

} // namespace searchlight::vault
