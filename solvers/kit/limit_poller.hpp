#pragma once

#include <cstdint>

#include "solvers/engine/limits.hpp"

namespace searchlight {

// Reads the clock only once in a while, in loops whose turns range from nanoseconds to milliseconds.
class LimitPoller {
public:
    explicit LimitPoller(const Limits& limits) : limits_(&limits) {}

    // `work` is about how many places or pairs were handled since the last call. Once true, it stays true.
    bool expired(std::int64_t work) {
        constexpr std::int64_t between_checks = 1 << 16;
        unchecked_ += work;
        if (unchecked_ < between_checks) return false;
        if (limits_->expired()) return true;
        unchecked_ = 0;
        return false;
    }

private:
    const Limits* limits_;
    std::int64_t unchecked_ = 0;
};

} // namespace searchlight
