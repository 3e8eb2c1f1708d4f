// On a corridor, the cheat from the i-th cell to the j-th saves j - i - d. So a pair within reach fails to count
// only if its cells are fewer than minimum + length apart along the track, and
//
//     cheats = pairs of track cells within reach - those of them that are too close along the track.
//
// The first term comes from running sums down the columns and diagonals. The second compares the path with itself,
// shifted by each small gap. Both work on bytes, and together take about a hundred operations a cell where the diamond
// has 840.
#include <array>

#include "solvers/kit/limit_poller.hpp"
#include "solvers/racetrack/fast/corridor.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/racetrack/fast/corridor_count.cpp"
#include <hwy/foreach_target.h> // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace searchlight::racetrack::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::CappedTag<std::uint8_t, CorridorPath::slack>;
using Totals = hn::DFromV<decltype(hn::SumsOf8(hn::Zero(Bytes())))>;

std::int64_t total(hn::Vec<Totals> sums) {
    return static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(Totals(), sums)));
}

// Sums a number over the track cells. `number` gives a vector of them, from an offset in the running sums.
template <class Number>
HWY_INLINE std::int64_t sum_over_track(const Corridor& corridor, const Number& number) {
    const Bytes d;
    const std::uint8_t* track = corridor.track.data();
    const std::ptrdiff_t margin = (corridor.reach + 1) * corridor.stride;
    const std::ptrdiff_t end = corridor.index({0, corridor.height});
    auto sums = hn::Zero(Totals());
    for (std::ptrdiff_t at = corridor.stride; at < end; at += static_cast<int>(hn::Lanes(d))) {
        const auto is_wall = hn::Eq(hn::LoadU(d, track + at), hn::Zero(d));
        sums = hn::Add(sums, hn::SumsOf8(hn::IfThenZeroElse(is_wall, number(at + margin))));
    }
    return total(sums);
}

// Each pair is counted at its left cell, or at the upper of two in one column.
std::optional<std::int64_t> pairs_within_reach(const Corridor& corridor, int reach, LimitPoller& poller) {
    const Bytes d;
    const std::ptrdiff_t stride = corridor.stride;
    const std::uint8_t* above = corridor.above.data();
    std::int64_t pairs = sum_over_track(corridor, [=](std::ptrdiff_t at) HWY_ATTR {
        return hn::Sub(hn::LoadU(d, above + at + (reach + 1) * stride), hn::LoadU(d, above + at + stride));
    });
    // But for a constant, this is the track in the diamond's columns beyond dx. The sums follow its two edges.
    const auto beyond = [=, rising = corridor.rising.data(), falling = corridor.falling.data()](std::ptrdiff_t at,
                                                                                                int dx) HWY_ATTR {
        const std::ptrdiff_t down = (reach - dx) * stride;
        return hn::Add(hn::LoadU(d, rising + at + dx + 1 + down), hn::LoadU(d, falling + at + dx - down));
    };
    for (int left = 0, right = 0; left < reach; left = right) {
        // The columns beyond dx have (reach - dx) squared cells, and those that are taken together must fit a byte.
        while (right < reach && (right + 1 - left) * (2 * reach - left - right - 1) <= 255) ++right;
        if (poller.expired(corridor.count())) return std::nullopt;
        pairs += sum_over_track(
            corridor, [=](std::ptrdiff_t at) HWY_ATTR { return hn::Sub(beyond(at, left), beyond(at, right)); });
    }
    return pairs;
}

using Signed = hn::RebindToSigned<Bytes>;

// One vector of the path's cells.
struct Stretch {
    hn::Vec<Bytes> u;
    hn::Vec<Bytes> v;
};

// Counts the pairs that are within reach, and yet save too little.
class ClosePairs {
public:
    // Each pair of vectors that is loaded serves so many gaps.
    static constexpr int group = 4;

    ClosePairs(const Corridor& corridor, const Rules& rules)
        : u_(corridor.low_u.data()), v_(corridor.low_v.data()), size_(corridor.path.size), rules_(rules) {}

    std::optional<std::int64_t> count(LimitPoller& poller) const {
        std::int64_t close = 0;
        // Cells that are so near along the track are all within reach, and save too little.
        const int small_gap = std::min(rules_.length, rules_.minimum);
        for (int gap = 1; gap <= small_gap; ++gap) close += std::max(0, size_ - gap);

        // An odd gap gives an odd distance, and on a corridor only a gap of 1 gives a distance of 1.
        const int step = rules_.length <= 2 ? 2 : 1;
        const int first_gap = (small_gap / step + 1) * step;
        const int end_gap = rules_.minimum + rules_.length;
        // Up to a gap of the minimum, no pair saves enough. Most starts and most of those gaps are taken in groups.
        const int groups = std::max(0, (rules_.minimum + step - first_gap) / (group * step));
        const int lanes = static_cast<int>(hn::Lanes(Bytes()));
        const int grouped = std::max(0, size_ - end_gap) / lanes * lanes;
        for (int first = 0; first < grouped; first += lanes) {
            if (poller.expired(lanes)) return std::nullopt;
            close += in_groups(first, first_gap, step, groups);
            close += one_by_one(first, first_gap + groups * group * step, end_gap, step);
        }
        for (int gap = first_gap, i = 0; gap < end_gap; gap += step, ++i) {
            const int shift = i < groups * group ? (group - 1 - i % group) * step : 0;
            close += among(0, shift, gap) + among(grouped + shift, size_, gap);
        }
        return close;
    }

private:
    [[nodiscard]] HWY_INLINE Stretch at(int first) const {
        return {hn::LoadU(Bytes(), u_ + first), hn::LoadU(Bytes(), v_ + first)};
    }

    // The gap must be so small that no difference wraps round into the cheat's length.
    [[nodiscard]] HWY_INLINE hn::Mask<Bytes> are_close(const Stretch& from, const Stretch& to, int gap) const {
        const auto apart = [](hn::Vec<Bytes> a, hn::Vec<Bytes> b)
                               HWY_ATTR { return hn::BitCast(Bytes(), hn::Abs(hn::BitCast(Signed(), hn::Sub(a, b)))); };
        const int shortest = std::max(1, gap - rules_.minimum + 1);
        // The lengths from the shortest to the longest become the least signed bytes.
        const auto length =
            hn::Add(hn::Max(apart(from.u, to.u), apart(from.v, to.v)), hn::Set(Bytes(), 128 - shortest));
        const auto too_far = hn::Set(Signed(), static_cast<std::int8_t>(rules_.length + 1 - shortest - 128));
        return hn::RebindMask(Bytes(), hn::Lt(hn::BitCast(Signed(), length), too_far));
    }

    // For any starts, and one gap.
    [[nodiscard]] std::int64_t among(int first, int end, int gap) const {
        const int lanes = static_cast<int>(hn::Lanes(Bytes()));
        std::size_t close = 0;
        for (end = std::min(end, size_ - gap); first < end; first += lanes) {
            const auto wanted = hn::FirstN(Bytes(), std::min(end - first, lanes));
            close += hn::CountTrue(Bytes(), hn::And(wanted, are_close(at(first), at(first + gap), gap)));
        }
        return static_cast<std::int64_t>(close);
    }

    [[nodiscard]] HWY_INLINE std::int64_t one_by_one(int first, int gap, int end_gap, int step) const {
        const Stretch from = at(first);
        std::size_t close = 0;
        for (; gap < end_gap; gap += step) close += hn::CountTrue(Bytes(), are_close(from, at(first + gap), gap));
        return static_cast<std::int64_t>(close);
    }

    // The starts are held at each shift of a group, so the smaller gaps of a group count starts a little further on.
    [[nodiscard]] HWY_INLINE std::int64_t in_groups(int first, int first_gap, int step, int groups) const {
        // A difference of up to the cheat's length, either way, becomes one of the least signed bytes.
        const auto bias = hn::Set(Bytes(), static_cast<std::uint8_t>(128 - rules_.length));
        const auto too_far = hn::Set(Signed(), static_cast<std::int8_t>(2 * rules_.length + 1 - 128));
        const auto shifted = [&](int shift) HWY_ATTR {
            const Stretch from = at(first + shift * step);
            return Stretch{hn::Add(from.u, bias), hn::Add(from.v, bias)};
        };
        const std::array<Stretch, group> starts{shifted(0), shifted(1), shifted(2), shifted(3)};
        std::size_t close = 0;
        for (int later = first + first_gap + (group - 1) * step; groups > 0; --groups, later += group * step) {
            const Stretch to = at(later);
            HWY_UNROLL(4)
            for (const Stretch& from : starts) {
                const auto du = hn::BitCast(Signed(), hn::Sub(to.u, from.u));
                const auto dv = hn::BitCast(Signed(), hn::Sub(to.v, from.v));
                close += hn::CountTrue(Signed(), hn::Lt(hn::Max(du, dv), too_far));
            }
        }
        return static_cast<std::int64_t>(close);
    }

    const std::uint8_t* u_;
    const std::uint8_t* v_;
    int size_;
    Rules rules_;
};

std::optional<std::int64_t> count_on_corridor(const Corridor& corridor, const Rules& rules, const Limits& limits) {
    LimitPoller poller(limits);
    const auto pairs = pairs_within_reach(corridor, rules.length, poller);
    const auto close = ClosePairs(corridor, rules).count(poller);
    return pairs && close ? std::optional(*pairs - *close) : std::nullopt;
}

} // namespace
} // namespace searchlight::racetrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace searchlight::racetrack {

HWY_EXPORT(count_on_corridor);

std::optional<std::int64_t> count_cheats(const Corridor& corridor, const Rules& rules, const Limits& limits) {
    return HWY_DYNAMIC_DISPATCH(count_on_corridor)(corridor, rules, limits);
}

} // namespace searchlight::racetrack
#endif
