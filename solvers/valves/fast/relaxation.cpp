#include "solvers/valves/fast/relaxation.hpp"

#include <algorithm>
#include <numeric>

namespace searchlight::valves {

Relaxation::Relaxation(const Network& network, int minutes)
    : network_(&network), size_(network.size()), minutes_(minutes) {
    arcs_.assign(network.places.size() * network.places.size(), {.cost = no_way});
    std::array<int, max_flowing> longest_arc{};
    for (int from = 0; from <= size_; ++from) {
        Arc* const first = &arcs_[from * (size_ + 1)];
        Arc* last = first;
        const int spare = minutes - (from == size_ ? 0 : network.cost(size_, from));
        for (int to = 0; to < size_; ++to) {
            const int cost = network.cost(from, to);
            if (to == from || cost >= spare) continue;
            longest_arc[to] = std::max(longest_arc[to], cost);
            Arc* slot = last++;
            for (; slot != first && slot[-1].cost > cost; --slot) *slot = slot[-1];
            *slot = {static_cast<std::int16_t>(cost), static_cast<std::int16_t>(to), to - cost * size_};
        }
    }
    floor_ = std::max(1, minutes - std::accumulate(longest_arc.begin(), longest_arc.end(), 0));
    table_.resize(static_cast<std::size_t>(minutes - floor_ + 1) * network.rates.size());
}

Relaxation::Relaxation(const Relaxation& longer, int minutes)
    : network_(longer.network_),
      size_(longer.size_),
      minutes_(minutes),
      floor_(longer.floor_),
      arcs_(longer.arcs_),
      table_(static_cast<std::size_t>(minutes - floor_ + 1) * size_) {}

bool Relaxation::evaluate(std::span<const std::int64_t> prices, const Limits& limits) {
    constexpr int rows_between_checks = 256;
    std::ranges::copy(prices, prices_.begin());
    const int size = size_;
    std::int64_t work = 0;
    // The best cell in each row or below. Once that cannot make second place, no longer arc can.
    std::vector<std::int64_t> peaks(static_cast<std::size_t>(minutes_ - floor_ + 1));
    std::int64_t peak = 0;
    for (int left = floor_; left <= minutes_; ++left) {
        if (left % rows_between_checks == 0 && limits.expired()) return false;
        const int spare = left - floor_;
        Profits* const row = table_.data() + index(0, left);
        for (const Arc* first = arcs(size); first->cost <= minutes_ - left; ++first) {
            const int valve = first->valve;
            std::int64_t best = valve;
            std::int64_t second = valve;
            const Arc* arc = arcs(valve);
            for (; arc->cost <= spare && (peaks[spare - arc->cost] | valve_mask) > second; ++arc) {
                const Profits& next = row[arc->shift];
                const std::int64_t onward = (next.best & valve_mask) == valve ? next.second : next.best;
                const std::int64_t option = (onward & ~valve_mask) | arc->valve;
                second = std::max(second, std::min(best, option));
                best = std::max(best, option);
            }
            work += arc - arcs(valve) + 1;
            const std::int64_t own = (network_->rates[valve] * left - prices_[valve]) * max_flowing;
            row[valve] = {best + own, second + own};
            peak = std::max(peak, best + own);
        }
        peaks[spare] = peak;
    }
    work_ = work;
    return true;
}

std::int64_t Relaxation::total_price() const {
    return std::accumulate(prices_.begin(), prices_.begin() + size_, std::int64_t{0});
}

std::vector<Relaxation::FirstMove> Relaxation::first_moves(int minutes) const {
    std::vector<FirstMove> all;
    all.reserve(network_->rates.size());
    for (const Arc* first = arcs(size_); first->cost < minutes; ++first) {
        all.push_back({profit(first->valve, minutes - first->cost), first->valve});
    }
    std::ranges::sort(all, std::greater{}, [](const FirstMove& one) { return one.profit * max_flowing - one.valve; });
    return all;
}

void Relaxation::count_uses(int valve, int left, std::span<int> uses) const {
    for (int previous = size_;;) {
        ++uses[valve];
        const Profits& cell = table_[index(valve, left)];
        const auto next =
            static_cast<int>(((cell.best & valve_mask) == previous ? cell.second : cell.best) & valve_mask);
        if (next == valve) return;
        left -= network_->cost(valve, next);
        previous = valve;
        valve = next;
    }
}

} // namespace searchlight::valves
