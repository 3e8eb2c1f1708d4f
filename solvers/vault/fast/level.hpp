// One level of the breadth-first search, stored so that vectors can hash it.
#pragma once

#include <hwy/aligned_allocator.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "solvers/vault/path.hpp"

namespace searchlight::vault {

// What each step of MD5 adds. They are defined in another file, so that the vector code broadcasts them from
// memory, which is cheaper than building each in a register.
extern const std::array<std::uint32_t, 64> md5_addends;

constexpr std::uint32_t packed_room(int x, int y) { return x + 256 * y; }

// The Maze, as the vector code needs it.
struct PackedRules {
    std::uint32_t vault;
    std::uint32_t final_room; // has no exits
    int lowest_open_digit;
};

// How a path came to be: its parent's column in the level above, times four, plus the Door.
using Link = std::uint32_t;

// All the paths of one length, one to a column. Each row holds one 32-bit word of every path.
class PathLevel {
public:
    static constexpr std::size_t block_bytes = 64; // what MD5 takes in at a time

    static constexpr std::size_t room_row = 0;   // a packed_room
    static constexpr std::size_t state_row = 1;  // four rows: MD5's state after the message's whole blocks
    static constexpr std::size_t tail_row = 5;   // sixteen rows: the rest of the message, filled up with zeros
    static constexpr std::size_t exits_row = 21; // once the level is hashed: a bit for each Door to take
    static constexpr std::size_t rows = 22;
    // Vectors may read and write this many columns, or links, past the last.
    static constexpr std::size_t slack = 64;

    std::size_t width = 0;         // the number of paths
    std::size_t message_bytes = 0; // of the passcode and a path together

    [[nodiscard]] std::uint32_t* row(std::size_t index) const { return words_.get() + index * stride_; }
    [[nodiscard]] std::size_t stride() const { return stride_; }
    [[nodiscard]] std::size_t tail_bytes() const { return message_bytes % block_bytes; }

    [[nodiscard]] std::size_t bytes() const { return rows * stride_ * sizeof(std::uint32_t); }
    [[nodiscard]] std::size_t bytes_for(std::size_t paths) const {
        return rows * stride_for(paths) * sizeof(std::uint32_t);
    }
    // Makes room for this many paths, whose words are then undefined. False if the system has no memory.
    [[nodiscard]] bool reset(std::size_t paths) {
        width = paths;
        if (stride_for(paths) != stride_) {
            words_.reset();
            stride_ = stride_for(paths);
            words_ = hwy::AllocateAligned<std::uint32_t>(rows * stride_);
        }
        return words_ != nullptr;
    }

private:
    [[nodiscard]] std::size_t stride_for(std::size_t paths) const {
        if (paths + slack <= stride_) return stride_;
        // An odd number of cache lines, so that the rows do not compete for the same cache sets.
        constexpr std::size_t line = 16;
        return ((paths + paths / 8 + 4 * slack) / line | 1) * line;
    }

    hwy::AlignedFreeUniquePtr<std::uint32_t[]> words_;
    std::size_t stride_ = 0;
};

// The vector code, for one instruction set. Each works on the columns from `first` up to `last`;
// a level is done from left to right.
struct LevelFunctions {
    // Hashes the paths, and fills the exits row.
    void (*open_doors)(PathLevel& level, PackedRules rules, std::size_t first, std::size_t last);
    // Takes a tail of a whole block into the state.
    void (*hash_full_block)(PathLevel& level, std::size_t first, std::size_t last);
    // Fills the children: each is its parent and one more letter. The links are in the order of their parents,
    // and are followed by PathLevel::slack more that are all `no_link`.
    void (*extend)(const PathLevel& parents, const Link* links, PathLevel& children, std::size_t first,
                   std::size_t last);
    // The first column of the whole level whose path ends in the room, or else its width.
    std::size_t (*find_room)(const PathLevel& level, std::uint32_t room);
};
inline constexpr Link no_link = ~Link{0};

// Those of the widest vectors that this processor has.
LevelFunctions best_level_functions();

} // namespace searchlight::vault
