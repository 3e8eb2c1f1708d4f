#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <memory>
#include <stop_token>
#include <string_view>

namespace searchlight {

using Clock = std::chrono::steady_clock;

// Why a search ended before its end.
enum class Stop { none, time, memory };
constexpr std::string_view stop_name(Stop stop) { return stop == Stop::memory ? "memory" : "time"; }

inline constexpr std::size_t default_memory_limit = std::size_t{1} << 30;

class SharedResults;

// What a search may spend. Long loops ask `expired` at least every few milliseconds.
struct Limits {
    std::stop_token cancel;
    Clock::time_point deadline = Clock::time_point::max();
    std::size_t memory = default_memory_limit;
    int threads = 0;                       // 0: as many as the machine has
    std::shared_ptr<SharedResults> shared; // with other workers; may be null

    [[nodiscard]] bool expired() const { return cancel.stop_requested() || Clock::now() >= deadline; }

    // The same limits, ending no later than `seconds` from now.
    [[nodiscard]] Limits within(double seconds) const {
        Limits sooner = *this;
        const auto span = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
        sooner.deadline = std::min(deadline, Clock::now() + span);
        return sooner;
    }
    // An equal share of the time that is left, so that one endless search does not starve those after it.
    [[nodiscard]] Limits shared_by(std::size_t searches) const {
        Limits share = *this;
        const auto now = Clock::now();
        share.deadline = now + (deadline - now) / static_cast<int>(searches);
        return share;
    }
};

// The limits of searches that have yet to start.
struct SearchBudget {
    double seconds = 60;
    std::size_t memory = default_memory_limit;
    std::shared_ptr<SharedResults> shared;

    [[nodiscard]] Limits from_now(std::stop_token cancel = {}) const {
        return Limits{.cancel = std::move(cancel), .memory = memory, .shared = shared}.within(seconds);
    }
};

} // namespace searchlight
