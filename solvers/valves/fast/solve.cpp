// The fast solver: branch and bound (proof.cpp) under a bound that costs one look-up a move (relaxation.hpp).
// Without prices, that bound settles an official input in a few hundred nodes, so a short search is tried first.
// If it runs over, the solver takes turns at tuning the prices and at searching again, doubling the effort of
// both, so that neither wastes much more than the other needs. Each tuning also suggests a plan (draft.hpp).
#include "solvers/valves/fast/solve.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "solvers/valves/fast/branch_and_bound.hpp"

namespace searchlight::valves {
namespace {

// These were tuned on official, generated and long-running caves. They decide the speed, never the answer.
constexpr std::int64_t first_budget = 4000; // nodes
constexpr std::int64_t first_steps = 8;
constexpr std::int64_t arcs_per_node = 8; // the work of tuning that buys a node of search
constexpr double first_price = 0.4;       // of what a valve releases
constexpr double momentum = 0.5;
constexpr int patience = 6; // steps that do not lower the bound, after which they shrink
constexpr double shrinkage = 0.7;
constexpr double first_boldness = 1.5;
constexpr double least_boldness = 0.002;

// Subgradient descent: raises the price of a valve that the relaxed plan opens twice, and lowers that of one that
// it leaves shut.
class Haggler {
public:
    // The prices start at a part of what each valve releases in a good plan.
    Haggler(const Problem& problem, Relaxation free, const CompactPlan& good)
        : contest_(problem),
          relaxation_(std::move(free)),
          prices_(problem.network.rates.size()),
          drift_(prices_.size()) {
        const Network& network = problem.network;
        for (const CompactPlan::Line& line : good.lines) {
            for (int i = 0, at = network.start(), left = problem.minutes; i < line.size; ++i) {
                left -= network.cost(at, line.valves[i]);
                at = line.valves[i];
                prices_[at] = first_price * static_cast<double>(network.rates[at] * left);
            }
        }
    }

    // Evaluates the prices and moves them on, toward a bound of `target`. False if the limits expire.
    bool step(std::int64_t target) {
        std::vector<std::int64_t> rounded(prices_.size());
        std::ranges::transform(prices_, rounded.begin(), [](double price) { return std::llround(price); });
        if (!relaxation_.evaluate(rounded, contest_.limits)) return false;

        std::array<int, max_flowing> uses{};
        std::int64_t bound = relaxation_.advance();
        const auto first_moves = relaxation_.first_moves(contest_.minutes);
        for (int agent = 0; agent < contest_.agents && agent < std::ssize(first_moves); ++agent) {
            const auto [profit, valve] = first_moves[agent];
            if (profit <= 0) break;
            bound += profit;
            relaxation_.count_uses(valve, contest_.minutes - contest_.network.cost(contest_.network.start(), valve),
                                   uses);
        }
        if (bound < lowest_) {
            lowest_ = bound;
            best_prices_ = std::move(rounded);
            failures_ = 0;
        } else if (++failures_ % patience == 0) {
            boldness_ *= shrinkage;
        }
        move_prices(uses, static_cast<double>(bound - target));
        return true;
    }

    // Puts the relaxation back to the best prices so far.
    bool settle() { return failures_ == 0 || relaxation_.evaluate(best_prices_, contest_.limits); }

    [[nodiscard]] const Relaxation& relaxation() const { return relaxation_; }
    [[nodiscard]] std::int64_t lowest_bound() const { return lowest_; }
    [[nodiscard]] bool exhausted() const { return boldness_ < least_boldness; }

private:
    // Polyak's step, with momentum against zigzags, and scaled by rate so that large and small valves keep pace.
    void move_prices(std::span<const int> uses, double gap) {
        const auto& rates = contest_.network.rates;
        double norm = 1;
        for (std::size_t valve = 0; valve < prices_.size(); ++valve) {
            const double excess = prices_[valve] > 0 ? uses[valve] - 1 : std::max(0, uses[valve] - 1);
            drift_[valve] = momentum * drift_[valve] + (1 - momentum) * excess;
            norm += excess * excess * static_cast<double>(rates[valve]);
        }
        for (std::size_t valve = 0; valve < prices_.size(); ++valve) {
            const auto rate = static_cast<double>(rates[valve]);
            const double change = boldness_ * gap / norm * drift_[valve] * rate;
            prices_[valve] = std::clamp(prices_[valve] + change, 0.0, rate * contest_.minutes);
        }
    }

    const Problem& contest_;
    Relaxation relaxation_;
    std::vector<double> prices_;
    std::vector<double> drift_;
    std::vector<std::int64_t> best_prices_;
    std::int64_t lowest_ = std::numeric_limits<std::int64_t>::max();
    int failures_ = 0; // steps since the bound last fell
    double boldness_ = first_boldness;
};

// Improves `best` until it is proved the best, or, returning false, the limits expire.
bool improve(const Problem& problem, const Relaxation& free, CompactPlan& best) {
    const auto& [network, minutes, agents, limits] = problem;
    if (prove(problem, free, free, first_budget, best)) return true;

    Haggler haggler(problem, free, best);
    for (std::int64_t steps = first_steps; !limits.expired(); steps *= 2) {
        for (std::int64_t step = 0; step < steps && !haggler.exhausted(); ++step) {
            if (limits.expired() || !haggler.step(best.pressure)) return false;
            const CompactPlan compact = follow(network, haggler.relaxation(), minutes, agents);
            if (compact.pressure > best.pressure) best = compact;
            if (haggler.lowest_bound() <= best.pressure) return true;
        }

        const std::int64_t budget = haggler.exhausted() ? std::numeric_limits<std::int64_t>::max()
                                                        : steps * haggler.relaxation().work() / arcs_per_node;
        if (haggler.settle() && prove(problem, haggler.relaxation(), free, budget, best)) return true;
    }
    return false;
}

// The stepped searches give the first agent the largest share; so does this, for their pictures to agree.
void put_largest_first(CompactPlan& compact, const Network& network, int minutes, int agents) {
    const auto share = [&](const CompactPlan::Line& line) {
        std::int64_t total = 0;
        for (int i = 0, at = network.start(), left = minutes; i < line.size; at = line.valves[i++]) {
            left -= network.cost(at, line.valves[i]);
            total += network.rates[line.valves[i]] * left;
        }
        return std::pair(total, -line.valves[0]);
    };
    std::ranges::sort(std::span(compact.lines).first(static_cast<std::size_t>(agents)), std::greater{}, share);
}

} // namespace

Outcome Planner::best_plan(int minutes, int agents, const Limits& limits) {
    if (!free_ || !free_->covers(minutes)) {
        free_.emplace(network_, minutes);
        if (!free_->evaluate({}, limits)) {
            free_.reset();
            return {idle_plan({.agents = agents}), Stop::time};
        }
    }
    CompactPlan best = follow(network_, *free_, minutes, agents);
    const bool proved = improve({network_, minutes, agents, limits}, *free_, best);
    put_largest_first(best, network_, minutes, agents);
    return {best.plan(network_, agents), proved && network_.complete ? Stop::none : Stop::time};
}

} // namespace searchlight::valves
