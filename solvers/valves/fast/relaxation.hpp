// The fast solver's bound. Suppose that a valve may be opened any number of times, for a price each time, and that
// the price of every valve is paid out once in advance. A legal plan opens none twice, so it scores no less under
// these rules than under the real ones: whatever the prices, the best relaxed score is a sound bound. It needs no
// memory of which valves are open, so one small table over (minutes left, valve) holds it for every node of the
// search. Good prices make it tight, and subgradient descent finds them. This is a Lagrangian relaxation.
#pragma once

#include <array>

#include "solvers/valves/network.hpp"

namespace searchlight::valves {

class Relaxation {
public:
    struct Arc {
        std::int16_t cost;
        std::int16_t valve;
        int shift; // from a row of the table to the cell that this arc leads to
    };
    // The two best profits that differ in the next valve, so that a route need not step straight back. Each has
    // that valve in its low bits; a route that ends names its own last valve.
    struct Profits {
        std::int64_t best;
        std::int64_t second;

        [[nodiscard]] std::int64_t profit(ValveSet open) const {
            return (has(open, static_cast<int>(best & valve_mask)) ? second : best) >> valve_bits;
        }
    };
    // A way to begin a route.
    struct FirstMove {
        std::int64_t profit;
        int valve;
    };

    // The table is empty until it is evaluated.
    Relaxation(const Network& network, int minutes);
    // Takes the sorted arcs of one that covers the minutes.
    Relaxation(const Relaxation& longer, int minutes);

    // Fills the table for these prices. False if the limits expire first, which leaves it unusable.
    bool evaluate(std::span<const std::int64_t> prices, const Limits& limits);

    // Whether the table also serves a search of this many minutes.
    [[nodiscard]] bool covers(int minutes) const { return minutes == minutes_ || (minutes < minutes_ && floor_ == 1); }
    [[nodiscard]] std::int64_t price(int valve) const { return prices_[valve]; }
    [[nodiscard]] std::int64_t total_price() const;
    // Roughly how many arcs `evaluate` tries.
    [[nodiscard]] std::int64_t work() const { return work_; }

    // The most that a route can profit from opening `valve` with `left` minutes left and going on from there.
    // Knowing some valves that are `open` may lower it.
    [[nodiscard]] std::int64_t profit(int valve, int left, ValveSet open = 0) const {
        return table_[index(valve, left)].profit(open);
    }
    // The row of the table to which an Arc::shift is added.
    [[nodiscard]] const Profits* row(int left) const { return table_.data() + index(0, left); }
    // The most profitable move comes first.
    [[nodiscard]] std::vector<FirstMove> first_moves(int minutes) const;
    // Adds to `uses` each valve that the best relaxed route from this opening opens.
    void count_uses(int valve, int left, std::span<int> uses) const;

    // The arcs from a place, nearest first. The list ends with an arc that is too long for any search.
    [[nodiscard]] const Arc* arcs(int from) const { return &arcs_[from * (size_ + 1)]; }

private:
    static constexpr int valve_bits = 6;
    static constexpr std::int64_t valve_mask = max_flowing - 1;

    [[nodiscard]] int index(int valve, int left) const { return (left - floor_) * size_ + valve; }

    const Network* network_;
    int size_;
    int minutes_;
    int floor_ = 1; // no legal route opens a valve with fewer minutes left
    std::int64_t work_ = 0;
    std::vector<Arc> arcs_;
    std::vector<Profits> table_;
    std::array<std::int64_t, max_flowing> prices_{};
};

} // namespace searchlight::valves
