// Depth-first branch and bound, one agent after another, the most promising move first. The agents are alike, so
// they take their first valves in one fixed order. It also remembers the nodes that it has seen, and
// skips one that has the same valves open as an earlier one and cannot end with more pressure.
#include "solvers/valves/fast/branch_and_bound.hpp"

#include <algorithm>

namespace searchlight::valves {
namespace {

// Where the search stands, just after an opening or a hand-over.
struct PartialPlan {
    ValveSet open = 0;
    std::int64_t pressure = 0;
    std::int64_t prices = 0; // of the shut valves
    int left = 0;
    int at = 0;
    int agent = 0;
    int rank = 0; // later agents begin with the first moves from this index on
};

// A cache of partial plans that have been searched; a new one replaces whatever was in its slot.
class SeenPlans {
public:
    SeenPlans(const Problem& problem, std::int64_t budget) : problem_(problem) {
        constexpr std::size_t largest = 1 << 20;
        const std::size_t size =
            std::min({static_cast<std::size_t>(budget / 4), largest, problem.limits.memory / 4 / sizeof(Entry)});
        slots_.resize(std::bit_floor(size + 1));
    }

    // Whether an earlier partial plan could do all that this one can. If not, remembers this one.
    bool dominates(const PartialPlan& now) {
        if (now.open == 0) return false;
        const std::uint64_t hash =
            (now.open * 0x9E3779B97F4A7C15ULL + now.at * max_agents + now.agent) * 0xBF58476D1CE4E5B9ULL;
        Entry& old = slots_[(hash >> 40) & (slots_.size() - 1)];
        const int who = now.at * max_agents + now.agent;
        if (old.open == now.open && old.who == who && old.rank <= now.rank && old.pressure >= now.pressure &&
            (old.left >= now.left || old.pressure - now.pressure >= (now.left - old.left) * shut_rate(now.open))) {
            return true;
        }
        old = {now.open, now.pressure, now.left, static_cast<std::int16_t>(who), static_cast<std::int16_t>(now.rank)};
        return false;
    }

private:
    struct Entry {
        ValveSet open;
        std::int64_t pressure;
        int left;
        std::int16_t who; // the valve and the agent, as one number
        std::int16_t rank;
    };

    // The most that a minute's delay can cost.
    [[nodiscard]] std::int64_t shut_rate(ValveSet open) const {
        std::int64_t rate = 0;
        for (ValveSet rest = problem_.network.all() & ~open; rest != 0; rest &= rest - 1) {
            rate += problem_.network.rates[first_of(rest)];
        }
        return rate;
    }

    const Problem& problem_;
    std::vector<Entry> slots_;
};

struct FastSearch {
    const Problem& problem;
    const Relaxation& priced;
    const Relaxation& unpriced;
    std::int64_t budget;
    CompactPlan& best;

    const Network& network = problem.network;
    std::vector<Relaxation::FirstMove> first_moves = priced.first_moves(problem.minutes);
    SeenPlans seen{problem, budget};
    CompactPlan current;

    // What `count` agents who have yet to set out can profit.
    [[nodiscard]] std::int64_t profit_of_waiting(int count, std::size_t rank, ValveSet open) const {
        std::int64_t total = 0;
        for (; count > 0 && rank < first_moves.size() && first_moves[rank].profit > 0; ++rank) {
            if (has(open, first_moves[rank].valve)) continue;
            total += first_moves[rank].profit;
            --count;
        }
        return total;
    }

    // The agent sets out from the start, with the valves that `before` leaves shut.
    void start_agent(const PartialPlan& before, int agent) {
        PartialPlan now{before.open,     before.pressure, before.prices, problem.minutes,
                        network.start(), agent,           before.rank};
        const int waiting = problem.agents - 1 - agent;
        for (int rank = before.rank; rank < std::ssize(first_moves); ++rank) {
            const auto [profit, valve] = first_moves[rank];
            const std::int64_t base = now.pressure + now.prices + profit_of_waiting(waiting, rank + 1, now.open);
            if (base + profit <= best.pressure) return;
            if (rank == before.rank && seen.dominates(now)) return;
            const int left = now.left - network.cost(now.at, valve);
            if (has(now.open, valve) || base + priced.profit(valve, left, now.open) <= best.pressure) continue;
            now.rank = waiting > 0 ? rank + 1 : 0;
            open(now, valve, left);
        }
    }

    void open(const PartialPlan& before, int valve, int left) {
        constexpr int nodes_between_checks = 4096;
        if (--budget % nodes_between_checks == 0 && !problem.spend(nodes_between_checks)) budget = 0;
        if (budget <= 0) return;
        const PartialPlan now{.open = before.open | only(valve),
                              .pressure = before.pressure + network.rates[valve] * left,
                              .prices = before.prices - priced.price(valve),
                              .left = left,
                              .at = valve,
                              .agent = before.agent,
                              .rank = before.rank};
        if (seen.dominates(now)) return;
        CompactPlan::Openings& openings = current.by_agent[now.agent];
        openings.push(valve);
        if (now.pressure > best.pressure) best = {current.by_agent, now.pressure};
        try_moves(now);
        --openings.size;
    }

    void try_moves(const PartialPlan& now) {
        struct Move {
            std::int64_t bound;
            const Relaxation::Arc* arc;
        };
        std::array<Move, max_flowing> moves; // best first
        std::size_t count = 0;
        const int waiting = problem.agents - 1 - now.agent;
        // All that the plan can release, but for the rest of this agent's route.
        const std::int64_t base = now.pressure + now.prices + profit_of_waiting(waiting, now.rank, now.open);
        const std::int64_t to_beat = best.pressure;
        const Relaxation::Profits* const row = priced.row(now.left);
        const Relaxation::Profits* const unpriced_row =
            waiting == 0 && &unpriced != &priced ? unpriced.row(now.left) : nullptr;
        for (const auto* arc = priced.arcs(now.at); arc->cost < now.left; ++arc) {
            if (has(now.open, arc->valve)) continue;
            std::int64_t most = base + row[arc->shift].profit(now.open);
            if (most <= to_beat) continue;
            if (unpriced_row != nullptr)
                most = std::min(most, now.pressure + unpriced_row[arc->shift].profit(now.open));
            std::size_t at = count++;
            for (; at > 0 && moves[at - 1].bound < most; --at) moves[at] = moves[at - 1];
            moves[at] = {most, arc};
        }
        for (std::size_t i = 0; i < count && moves[i].bound > best.pressure; ++i) {
            open(now, moves[i].arc->valve, now.left - moves[i].arc->cost);
        }
        if (waiting > 0 && base > best.pressure) start_agent(now, now.agent + 1);
    }
};

} // namespace

bool search_for_better(const Problem& problem, const Relaxation& priced, const Relaxation& unpriced,
                       std::int64_t budget, CompactPlan& best) {
    FastSearch search{problem, priced, unpriced, budget, best};
    search.start_agent({.prices = priced.total_price()}, 0);
    return search.budget > 0;
}

} // namespace searchlight::valves
