#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace searchlight {

// SplitMix64. The standard distributions differ between libraries; this gives the same numbers everywhere.
// Draw once per statement: the order of a call's arguments differs between compilers.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15ULL;
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL;
        z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL;
        return z ^ (z >> 31);
    }

    // 0 to count - 1.
    template <class Integer>
    Integer below(Integer count) {
        return static_cast<Integer>(next() % static_cast<std::uint64_t>(count));
    }
    int between(int lowest, int highest) { return lowest + below(highest - lowest + 1); }
    bool chance(int percent) { return below(100) < percent; }

    template <class Range>
    void shuffle(Range& range) {
        for (auto left = std::size(range); left > 1; --left) std::swap(range[left - 1], range[below(left)]);
    }

private:
    std::uint64_t state_;
};

} // namespace searchlight
