// Judges one log's events by the claims of a space, and remembers which states they named.
#pragma once

#include <vector>

#include "solvers/space/claims.hpp"

namespace searchlight::space {

class SpaceChecker final : public Checker {
public:
    explicit SpaceChecker(const SpaceClaims& claims) : claims_(claims) {}

    Judgement check(const EventLine& event, const Location& where, int line) override;
    [[nodiscard]] Unclaimed unclaimed(const Limits& limits) override;
    [[nodiscard]] Appraisal appraise(const Limits& limits) override;

private:
    [[nodiscard]] bool was_named(Vertex state) const { return state < named_.size() && named_[state]; }
    // For the longest way, every legal one must be tried.
    [[nodiscard]] Unclaimed missing_ways(const Limits& limits) const;
    // The cheapest way needs no particular states, so none counts as missing. This shows where the program left it.
    [[nodiscard]] Unclaimed miss_of_best(const Limits& limits) const;
    [[nodiscard]] std::string because(Vertex state) const;

    const SpaceClaims& claims_;
    const Space& space_ = claims_.space();
    Walk walk_; // of the last event, with which the next one shares most of its moves
    std::vector<bool> named_;
    std::optional<Cost> cheapest_arrival_;
    std::string last_found_;
};

} // namespace searchlight::space
