#include "solvers/valves/algorithms/basket.hpp"

#include <algorithm>

namespace searchlight::valves {

std::uint32_t& Basket::slot(ValveSet set) {
    for (std::size_t at = (set * 0x9E3779B97F4A7C15ULL) >> (64 - std::countr_zero(slots_.size()));; ++at) {
        std::uint32_t& number = slots_[at & (slots_.size() - 1)];
        if (number == 0 || entries_[number - 1].set == set) return number;
    }
}

std::int64_t Basket::offer(ValveSet set, std::int64_t pressure, std::span<const std::uint8_t> route) {
    if (entries_.size() * 2 >= slots_.size()) {
        slots_.assign(std::max<std::size_t>(16, slots_.size() * 2), 0);
        for (std::uint32_t number = 1; number <= entries_.size(); ++number) slot(entries_[number - 1].set) = number;
    }
    std::uint32_t& number = slot(set);
    if (number == 0) {
        entries_.push_back({.set = set, .route = pool_.size()});
        pool_.resize(pool_.size() + route.size());
        number = static_cast<std::uint32_t>(entries_.size());
    }
    Entry& entry = entries_[number - 1];
    const std::int64_t before = entry.pressure;
    if (pressure > before) {
        entry.pressure = pressure;
        std::ranges::copy(route, pool_.data() + entry.route);
    }
    return before;
}

void Basket::sort() {
    slots_.clear();
    std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
        return a.pressure != b.pressure ? a.pressure > b.pressure : a.set < b.set;
    });
}

} // namespace searchlight::valves
