// The fast solver: branch and bound, under a bound that costs one look-up a move
// (relaxation.hpp). With low prices or none, that bound solves an official input in a few hundred nodes, so a short
// search is tried first. If it runs over, the solver takes turns at tuning the prices and at searching again, doubling
// the effort of both, so that neither wastes much more than the other needs. Each tuning also suggests a plan
// (heuristic.hpp).
#include "solvers/valves/fast/solve.hpp"
#include "solvers/valves/puzzle.hpp"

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
constexpr std::int64_t arcs_per_node = 8; // the tuning work that counts as much as one node of search
constexpr double low_price = 0.12;        // as a share of what a valve releases
constexpr double first_price = 0.4;       // the share at which tuning starts
constexpr double momentum = 0.5;
constexpr int failures_per_shrink = 6; // steps that do not lower the bound, after which they shrink
constexpr double shrinkage = 0.7;
constexpr double first_step_size = 1.5;
constexpr double least_step_size = 0.002;

// For each valve, a share of what it releases in a good plan.
std::vector<double> prices_after(const CompactPlan& good, double share, const Problem& problem) {
    const Network& network = problem.network;
    std::vector<double> prices(network.rates.size());
    for (const CompactPlan::Openings& openings : good.by_agent) {
        for (int i = 0, at = network.start(), left = problem.minutes; i < openings.size; ++i) {
            left -= network.cost(at, openings.valves[i]);
            at = openings.valves[i];
            prices[at] = share * static_cast<double>(network.rates[at] * left);
        }
    }
    return prices;
}

std::vector<std::int64_t> whole_prices(std::span<const double> prices) {
    std::vector<std::int64_t> rounded(prices.size());
    std::ranges::transform(prices, rounded.begin(), [](double price) { return std::llround(price); });
    return rounded;
}

// Subgradient descent: raises the price of a valve that the relaxed plan opens twice, and lowers that of one that
// it leaves shut.
class PriceTuner {
public:
    PriceTuner(const Problem& problem, Relaxation unpriced, const CompactPlan& good)
        : problem_(problem),
          relaxation_(std::move(unpriced)),
          prices_(prices_after(good, first_price, problem)),
          direction_(prices_.size()) {}

    // Evaluates the prices and moves them on, toward a bound of `target`. False if the limits expire.
    bool step(std::int64_t target) {
        std::vector<std::int64_t> rounded = whole_prices(prices_);
        if (!relaxation_.evaluate(rounded, problem_.limits)) return false;

        std::array<int, max_flowing> uses{};
        std::int64_t bound = relaxation_.total_price();
        const auto first_moves = relaxation_.first_moves(problem_.minutes);
        for (int agent = 0; agent < problem_.agents && agent < std::ssize(first_moves); ++agent) {
            const auto [profit, valve] = first_moves[agent];
            if (profit <= 0) break;
            bound += profit;
            relaxation_.count_uses(valve, problem_.minutes - problem_.network.cost(problem_.network.start(), valve),
                                   uses);
        }
        if (bound < lowest_) {
            lowest_ = bound;
            best_prices_ = std::move(rounded);
            failures_ = 0;
        } else if (++failures_ % failures_per_shrink == 0) {
            step_size_ *= shrinkage;
        }
        move_prices(uses, static_cast<double>(bound - target));
        return true;
    }

    // Puts the relaxation back to the best prices so far.
    bool restore_best() { return failures_ == 0 || relaxation_.evaluate(best_prices_, problem_.limits); }

    [[nodiscard]] const Relaxation& relaxation() const { return relaxation_; }
    [[nodiscard]] std::int64_t lowest_bound() const { return lowest_; }
    [[nodiscard]] bool converged() const { return step_size_ < least_step_size; }

private:
    // Polyak's step, with momentum against zigzags, and scaled by rate so that large and small valves keep pace.
    void move_prices(std::span<const int> uses, double gap) {
        const auto& rates = problem_.network.rates;
        double norm = 1;
        for (std::size_t valve = 0; valve < prices_.size(); ++valve) {
            const double excess = prices_[valve] > 0 ? uses[valve] - 1 : std::max(0, uses[valve] - 1);
            direction_[valve] = momentum * direction_[valve] + (1 - momentum) * excess;
            norm += excess * excess * static_cast<double>(rates[valve]);
        }
        for (std::size_t valve = 0; valve < prices_.size(); ++valve) {
            const auto rate = static_cast<double>(rates[valve]);
            const double change = step_size_ * gap / norm * direction_[valve] * rate;
            prices_[valve] = std::clamp(prices_[valve] + change, 0.0, rate * problem_.minutes);
        }
    }

    const Problem& problem_;
    Relaxation relaxation_;
    std::vector<double> prices_;
    std::vector<double> direction_;
    std::vector<std::int64_t> best_prices_;
    std::int64_t lowest_ = std::numeric_limits<std::int64_t>::max();
    int failures_ = 0; // steps since the bound last fell
    double step_size_ = first_step_size;
};

// Several agents get low prices at once, since without any they would all count on the same few valves.
bool search_briefly(const Problem& problem, const Relaxation& unpriced, CompactPlan& best) {
    if (problem.agents == 1) return search_for_better(problem, unpriced, unpriced, first_budget, best);
    Relaxation priced(unpriced, problem.minutes);
    return priced.evaluate(whole_prices(prices_after(best, low_price, problem)), problem.limits) &&
           search_for_better(problem, priced, unpriced, first_budget, best);
}

// Improves `best` until it is proved the best. Returns false if the work or the limits run out first.
bool improve(const Problem& problem, const Relaxation& unpriced, CompactPlan& best) {
    const auto& [network, minutes, agents, limits, nodes_left] = problem;
    if (search_briefly(problem, unpriced, best)) return true;

    PriceTuner tuner(problem, unpriced, best);
    for (std::int64_t steps = first_steps; problem.spend(0); steps *= 2) {
        for (std::int64_t step = 0; step < steps && !tuner.converged(); ++step) {
            if (!problem.spend(tuner.relaxation().work() / arcs_per_node) || !tuner.step(best.pressure)) return false;
            const CompactPlan compact = greedy_plan(network, tuner.relaxation(), minutes, agents);
            if (compact.pressure > best.pressure) best = compact;
            if (tuner.lowest_bound() <= best.pressure) return true;
        }

        const std::int64_t budget = tuner.converged() ? std::numeric_limits<std::int64_t>::max()
                                                      : steps * tuner.relaxation().work() / arcs_per_node;
        if (tuner.restore_best() && search_for_better(problem, tuner.relaxation(), unpriced, budget, best)) return true;
    }
    return false;
}

// The stepped searches give the first agent the largest share. This does the same, so that their pictures agree.
void put_largest_first(CompactPlan& compact, const Network& network, int minutes, int agents) {
    const auto share = [&](const CompactPlan::Openings& openings) {
        std::int64_t total = 0;
        for (int i = 0, at = network.start(), left = minutes; i < openings.size; at = openings.valves[i++]) {
            left -= network.cost(at, openings.valves[i]);
            total += network.rates[openings.valves[i]] * left;
        }
        return std::pair(total, -openings.valves[0]);
    };
    std::ranges::sort(std::span(compact.by_agent).first(static_cast<std::size_t>(agents)), std::greater{}, share);
}

} // namespace

Outcome Planner::best_plan(int minutes, int agents, const Limits& limits, std::int64_t most_nodes) {
    if (!unpriced_ || !unpriced_->covers(minutes)) {
        unpriced_.emplace(network_, minutes);
        if (!unpriced_->evaluate({}, limits)) {
            unpriced_.reset();
            return {idle_plan({.agents = agents}), Stop::time};
        }
    }
    CompactPlan best = greedy_plan(network_, *unpriced_, minutes, agents);
    const bool proved = improve({network_, minutes, agents, limits, most_nodes}, *unpriced_, best);
    put_largest_first(best, network_, minutes, agents);
    return {best.plan(network_, agents), proved && network_.complete ? Stop::none : Stop::time};
}

std::vector<Solution> solve(const InputPtr& input, std::span<const Task> tasks, const Limits& limits) {
    const CavePtr cave = cave_of(input);
    int longest = 0;
    for (const Task& task : tasks) longest = std::max(longest, static_cast<int>(task.number("minutes")));
    std::vector<Solution> solutions;
    solutions.reserve(tasks.size());
    Network network;
    std::optional<Planner> planner;
    for (const Task& task : tasks) {
        const Rules rules = rules_of(*cave, task);
        if (network.places.empty() || network.places.back() != rules.start) {
            network = collapse(*cave, rules.start, longest, limits);
            planner.emplace(network);
        }
        // A task leaves the later ones their share of the time.
        Limits share = limits;
        if (const auto now = Clock::now(); limits.deadline != Clock::time_point::max() && now < limits.deadline) {
            share.deadline = now + (limits.deadline - now) / (std::ssize(tasks) - std::ssize(solutions));
        }
        Outcome outcome = planner->best_plan(rules.minutes, rules.agents, share);
        solutions.push_back(solution_of(cave, rules, std::move(outcome.plan), outcome.stop));
    }
    return solutions;
}

} // namespace searchlight::valves
