// The last value that a log has given to each distance, which is the one that is judged.
#pragma once

#include <unordered_map>
#include <utility>

#include "solvers/events/checked_log.hpp"

namespace searchlight::events {

class LastDistances {
public:
    explicit LastDistances(Place places) : places_(places) {}

    void state(const StatedDistance& distance, std::uint32_t event);
    // Lets a right value from the other part replace one that is too high, if that was stated at event `since` or
    // later.
    void improve(const StatedDistance& distance, std::uint32_t since);

    // Both parts count alike, so an exact distance in the other shows that this one does not count from 1.
    void see_in_other_part(const StatedDistance& distance) { exact_elsewhere_ |= distance.fit == Fit::exact; }

    [[nodiscard]] bool any_too_high() const { return count(Fit::too_high) > 0; }
    // What the log calls the distance from a place to itself: 0 or 1.
    [[nodiscard]] int first() const;
    [[nodiscard]] bool holds(StatedDistance::Fit fit) const;
    // Adds the distances to a log's other claims, and the false ones to its false claims.
    void judge(CheckedLog& log) const;

private:
    using Fit = StatedDistance::Fit;
    static constexpr std::array fits{Fit::exact, Fit::one_more, Fit::harmless, Fit::too_high, Fit::too_low};

    struct Last {
        std::uint32_t step : 29 = 0; // the event that stated it, counted from 1; 0 if none has
        std::uint32_t fit : 3 = 0;
    };

    [[nodiscard]] std::int64_t count(Fit fit) const { return counts_[std::to_underlying(fit)]; }
    void replace(Last& last, Fit fit);

    Place places_;
    bool exact_elsewhere_ = false;
    std::unordered_map<Place, std::vector<Last>> by_origin_;
    std::array<std::int64_t, fits.size()> counts_{};
};

} // namespace searchlight::events
