// MD5 (RFC 1321) over many paths at once. Highway compiles this file once for each instruction set.
#include "solvers/vault/fast/level.hpp"

#include <algorithm>
#include <array>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/vault/fast/level.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Hundreds of inlined steps take minutes to compile under a sanitizer.
#if HWY_IS_DEBUG_BUILD || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define VAULT_STEP HWY_NOINLINE
#elif defined(__clang__)
#define VAULT_STEP inline // forcing it costs clang minutes too
#else
#define VAULT_STEP HWY_INLINE
#endif

HWY_BEFORE_NAMESPACE();
namespace searchlight::vault::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint32_t, 16>;
using Vector = hn::Vec<Tag>;

constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);
// Each step of MD5 waits for the one before, so it takes several vectors at once to keep a processor busy.
constexpr std::size_t most_vectors = 3;
constexpr std::size_t batch = most_vectors * lanes;
static_assert(batch <= PathLevel::slack);

constexpr std::array<std::array<int, 4>, 4> rotations{
    {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}}};

// Words by columns, for one batch of paths.
template <std::size_t Rows>
struct alignas(64) Words {
    std::array<std::array<std::uint32_t, batch>, Rows> row;
};
using Block = Words<16>;
using Md5State = Words<4>;

template <std::size_t Step>
VAULT_STEP void mix(Vector (&registers)[4], const Block& block, std::size_t column) {
    constexpr std::size_t round = Step / 16;
    constexpr std::size_t word = std::array{Step, 5 * Step + 1, 3 * Step + 5, 7 * Step}[round] % 16;
    Vector& a = registers[(64 - Step) % 4];
    const Vector b = registers[(65 - Step) % 4];
    const Vector c = registers[(66 - Step) % 4];
    const Vector d = registers[(67 - Step) % 4];
    // b is the previous step's result, so each round is arranged to need it as late as possible.
    Vector sum = a + (hn::Load(tag, &block.row[word][column]) + hn::Set(tag, md5_addends[Step]));
    if constexpr (round == 0) sum = sum + (d ^ (b & (c ^ d)));
    if constexpr (round == 1) sum = (sum + hn::AndNot(d, c)) + (d & b);
    if constexpr (round == 2) sum = sum + (b ^ (c ^ d));
    if constexpr (round == 3) sum = sum - (c ^ hn::AndNot(b, d));
    a = b + hn::RotateRight<32 - rotations[round][Step % 4]>(sum);
}

template <std::size_t First, std::size_t Vectors, std::size_t... Index>
HWY_INLINE void mix_all(Vector (&registers)[Vectors][4], const Block& block, std::index_sequence<Index...> /*unused*/) {
    (mix<First + Index / Vectors>(registers[Index % Vectors], block, Index % Vectors * lanes), ...);
}

// The doors need only the first word of the last block's result, which is ready three steps early.
enum class Need { first_word, all };

template <std::size_t Vectors>
HWY_NOINLINE void compress(Md5State& state, const Block& block, Need need) {
    Vector registers[Vectors][4];
#pragma GCC unroll 16
    for (std::size_t i = 0; i < 4 * Vectors; ++i)
        registers[i / 4][i % 4] = hn::Load(tag, &state.row[i % 4][i / 4 * lanes]);
    mix_all<0>(registers, block, std::make_index_sequence<61 * Vectors>());
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Vectors; ++i) {
        std::uint32_t* word = &state.row[0][i * lanes];
        hn::Store(hn::Load(tag, word) + registers[i][0], tag, word);
    }
    if (need == Need::first_word) return;
    mix_all<61>(registers, block, std::make_index_sequence<3 * Vectors>());
#pragma GCC unroll 16
    for (std::size_t i = 0; i < 3 * Vectors; ++i) {
        std::uint32_t* word = &state.row[1 + i % 3][i / 3 * lanes];
        hn::Store(hn::Load(tag, word) + registers[i / 3][1 + i % 3], tag, word);
    }
}

void compress(Md5State& state, const Block& block, Need need, std::size_t paths) {
    if (paths <= lanes) {
        compress<1>(state, block, need);
    } else if (paths <= 2 * lanes) {
        compress<2>(state, block, need);
    } else {
        compress<most_vectors>(state, block, need);
    }
}

HWY_INLINE void copy_row(const std::uint32_t* from, std::uint32_t* to, std::uint32_t set_bits = 0) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < batch; i += lanes)
        hn::StoreU(hn::LoadU(tag, from + i) | hn::Set(tag, set_bits), tag, to + i);
}

HWY_INLINE void fill_row(std::uint32_t* to, std::uint32_t value) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < batch; i += lanes) hn::StoreU(hn::Set(tag, value), tag, to + i);
}

template <std::size_t Rows>
HWY_INLINE void load_rows(const PathLevel& level, std::size_t first_row, std::size_t count, std::size_t column,
                          Words<Rows>& to) {
    const std::size_t stride = level.stride();
    const std::uint32_t* from = level.row(first_row) + column;
    for (std::size_t i = 0; i < count; ++i) copy_row(from + i * stride, to.row[i].data());
}

// The doors that are open and lead to a room, given the first word of the digest.
HWY_INLINE Vector exits(Vector head, Vector room, const PackedRules& rules) {
    const hn::RebindToSigned<Tag> signed_tag; // older processors compare only signed numbers
    const auto door = [&](Door which, int digit_shift, std::uint32_t axis, std::uint32_t wall) HWY_ATTR {
        const auto digit = hn::BitCast(signed_tag, head & hn::Set(tag, 15U << digit_shift));
        const auto locked = digit < hn::Set(signed_tag, rules.lowest_open_digit << digit_shift);
        const auto walled = (room & hn::Set(tag, axis)) == hn::Set(tag, wall & axis);
        return hn::IfThenZeroElse(hn::Or(hn::RebindMask(tag, locked), walled), hn::Set(tag, 1U << which));
    };
    constexpr std::uint32_t x = packed_room(0xFF, 0);
    constexpr std::uint32_t y = packed_room(0, 0xFF);
    const Vector doors =
        door(up, 4, y, 0) | door(down, 0, y, rules.vault) | door(left, 12, x, 0) | door(right, 8, x, rules.vault);
    return hn::IfThenZeroElse(room == hn::Set(tag, rules.final_room), doors);
}

void open_doors(PathLevel& level, PackedRules rules, std::size_t first, std::size_t last) {
    // The padding is the same for the whole level: the byte 0x80, zeros, and the length in bits, which
    // moves to a block of its own when the tail leaves no room for it.
    const std::size_t whole_words = level.tail_bytes() / 4;
    const std::size_t odd_bytes = level.tail_bytes() % 4;
    const std::uint32_t end_mark = 0x80U << (8 * odd_bytes);
    const bool two_blocks = whole_words >= 14;
    const std::uint64_t bits = std::uint64_t{level.message_bytes} * 8;
    Block block;
    Block overflow;
    Block& final_block = two_blocks ? overflow : block;
    for (std::size_t word = whole_words; word < 16; ++word) fill_row(block.row[word].data(), 0);
    for (std::size_t word = 0; two_blocks && word < 14; ++word) fill_row(overflow.row[word].data(), 0);
    fill_row(block.row[whole_words].data(), end_mark);
    fill_row(final_block.row[14].data(), static_cast<std::uint32_t>(bits));
    fill_row(final_block.row[15].data(), static_cast<std::uint32_t>(bits >> 32));

    for (std::size_t column = first; column < last; column += batch) {
        Md5State state;
        load_rows(level, PathLevel::state_row, 4, column, state);
        load_rows(level, PathLevel::tail_row, whole_words, column, block);
        if (odd_bytes > 0)
            copy_row(level.row(PathLevel::tail_row + whole_words) + column, block.row[whole_words].data(), end_mark);
        if (two_blocks) compress(state, block, Need::all, last - column);
        compress(state, final_block, Need::first_word, last - column);
        const std::uint32_t* rooms = level.row(PathLevel::room_row) + column;
        std::uint32_t* doors = level.row(PathLevel::exits_row) + column;
        for (std::size_t i = 0; i < std::min(batch, last - column); i += lanes) {
            hn::StoreU(exits(hn::Load(tag, &state.row[0][i]), hn::LoadU(tag, rooms + i), rules), tag, doors + i);
        }
    }
}

void hash_full_block(PathLevel& level, std::size_t first, std::size_t last) {
    for (std::size_t column = first; column < last; column += batch) {
        Md5State state;
        Block block;
        load_rows(level, PathLevel::state_row, 4, column, state);
        load_rows(level, PathLevel::tail_row, 16, column, block);
        compress(state, block, Need::all, last - column);
        // Columns past `last` may belong to a later call, so they must stay as they are.
        for (std::size_t i = 0; i < 4; ++i) {
            std::copy_n(state.row[i].data(), std::min(batch, last - column),
                        level.row(PathLevel::state_row + i) + column);
        }
    }
}

// For each link, the one of four values that its door selects.
HWY_INLINE Vector by_door(Vector links, const Vector (&values)[4]) {
    const auto second = hn::TestBit(links, hn::Set(tag, 1));
    return hn::IfThenElse(hn::TestBit(links, hn::Set(tag, 2)), hn::IfThenElse(second, values[3], values[2]),
                          hn::IfThenElse(second, values[1], values[0]));
}

void extend(const PathLevel& parents, const Link* links, PathLevel& children, std::size_t first, std::size_t last) {
    const std::size_t letter_row = PathLevel::tail_row + parents.tail_bytes() / 4;
    const std::size_t shift = parents.tail_bytes() % 4 * 8;
    const Vector letters[4]{hn::Set(tag, 'U' << shift), hn::Set(tag, 'D' << shift), hn::Set(tag, 'L' << shift),
                            hn::Set(tag, 'R' << shift)};
    constexpr std::uint32_t across = packed_room(1, 0);
    constexpr std::uint32_t downward = packed_room(0, 1);
    const Vector moves[4]{hn::Set(tag, -downward), hn::Set(tag, downward), hn::Set(tag, -across), hn::Set(tag, across)};
    const std::size_t from_stride = parents.stride();
    const std::size_t to_stride = children.stride();
    const std::uint32_t* const from_rows = parents.row(PathLevel::room_row);
    std::uint32_t* const to_rows = children.row(PathLevel::room_row);

    // Neighbouring children have neighbouring parents, so one load and one shuffle copy a row for several.
    // The lanes whose parents lie beyond that load are written again in the next turn.
    for (std::size_t column = first; column < last;) {
        const Vector link = hn::LoadU(tag, links + column);
        const std::uint32_t first_parent = links[column] / 4;
        const Vector offsets = hn::ShiftRight<2>(link) - hn::Set(tag, first_parent);
        const Vector in_reach = offsets & hn::Set(tag, lanes - 1);
        const auto shuffle = hn::IndicesFromVec(tag, in_reach);
        const std::uint32_t* from = from_rows + first_parent;
        std::uint32_t* to = to_rows + column;
        column += hn::CountTrue(tag, offsets == in_reach);

        hn::StoreU(hn::TableLookupLanes(hn::LoadU(tag, from), shuffle) + by_door(link, moves), tag, to);
        for (std::size_t row = PathLevel::state_row; row < letter_row; ++row) {
            hn::StoreU(hn::TableLookupLanes(hn::LoadU(tag, from + row * from_stride), shuffle), tag,
                       to + row * to_stride);
        }
        Vector word = by_door(link, letters);
        if (shift > 0) word = word | hn::TableLookupLanes(hn::LoadU(tag, from + letter_row * from_stride), shuffle);
        hn::StoreU(word, tag, to + letter_row * to_stride);
    }
}

std::size_t find_room(const PathLevel& level, std::uint32_t room) {
    const std::uint32_t* rooms = level.row(PathLevel::room_row);
    for (std::size_t column = 0; column < level.width; column += lanes) {
        const auto lane = hn::FindFirstTrue(tag, hn::LoadU(tag, rooms + column) == hn::Set(tag, room));
        if (lane >= 0) return std::min(level.width, column + lane);
    }
    return level.width;
}

} // namespace

LevelFunctions level_functions() { return {open_doors, hash_full_block, extend, find_room}; }

} // namespace searchlight::vault::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace searchlight::vault {

HWY_EXPORT(level_functions);

LevelFunctions best_level_functions() { return HWY_DYNAMIC_DISPATCH(level_functions)(); }

} // namespace searchlight::vault
#endif
