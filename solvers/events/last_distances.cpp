#include "solvers/events/last_distances.hpp"

#include <algorithm>

namespace searchlight::events {

void LastDistances::replace(Last& last, Fit fit) {
    if (last.step > 0) --counts_[last.fit];
    last.fit = std::to_underlying(fit);
    ++counts_[last.fit];
}

void LastDistances::state(const StatedDistance& distance, std::uint32_t event) {
    Last& last = by_origin_.try_emplace(distance.origin, places_).first->second[distance.place];
    replace(last, distance.fit);
    last.step = event + 1;
}

void LastDistances::improve(const StatedDistance& distance, std::uint32_t since) {
    const auto found = by_origin_.find(distance.origin);
    if (found == by_origin_.end() || !holds(distance.fit)) return;
    Last& last = found->second[distance.place];
    if (last.step > since && static_cast<Fit>(last.fit) == Fit::too_high) replace(last, distance.fit);
}

// A log counts from 1 only if several distances are one too high, and none is exact. Anything less is a mistake.
int LastDistances::first() const {
    constexpr std::int64_t fewest = 3;
    return count(Fit::exact) == 0 && !exact_elsewhere_ && count(Fit::one_more) >= fewest ? 1 : 0;
}

bool LastDistances::holds(Fit fit) const {
    return fit == Fit::harmless || fit == (first() == 1 ? Fit::one_more : Fit::exact);
}

void LastDistances::judge(CheckedLog& log) const {
    log.first_distance = first();
    std::array<bool, fits.size()> is_false{};
    for (const Fit fit : fits) {
        // A search lowers its distances, so one that is too high may yet come right.
        const bool is_open = !holds(fit) && fit != Fit::too_low && !log.is_whole();
        (is_open ? log.unsettled : log.claims_made) += count(fit);
        is_false[std::to_underlying(fit)] = !holds(fit) && !is_open && count(fit) > 0;
    }
    if (std::ranges::count(is_false, true) == 0) return;

    std::vector<FalseClaim> all;
    all.reserve(log.false_claims.size());
    for (std::size_t i = 0; i < log.false_claims.size(); ++i) all.push_back(log.false_claims[i]);
    for (const auto& [origin, lasts] : by_origin_) {
        for (const Last& last : lasts) {
            if (last.step > 0 && is_false[last.fit]) all.push_back({.event = last.step - 1U, .origin = origin});
        }
    }
    // Within one event, a false distance comes first, since it is the likely cause of the other false claims.
    std::ranges::sort(all, {}, [](const FalseClaim& claim) { return std::pair(claim.event, claim.origin); });
    log.false_claims = {};
    for (const FalseClaim& claim : all) log.false_claims.push_back(claim);
}

} // namespace searchlight::events
