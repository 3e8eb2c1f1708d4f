#pragma once

#include "solvers/valves/network.hpp"

namespace searchlight::valves {

// The best route found for each set of valves. It is three flat arrays, so that a keyframe copies it quickly.
class Basket {
public:
    struct Entry {
        ValveSet set = 0;
        std::int64_t pressure = 0;
        std::size_t route = 0; // where its valves begin in the pool

        bool operator==(const Entry&) const = default;
    };

    // Keeps the route if it is the set's best so far. Returns what the set was worth before, or 0.
    std::int64_t offer(ValveSet set, std::int64_t pressure, std::span<const std::uint8_t> route);
    // Puts the best first. Nothing may be offered afterwards.
    void sort();

    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] std::span<const std::uint8_t> route(const Entry& entry) const {
        return {pool_.data() + entry.route, static_cast<std::size_t>(std::popcount(entry.set))};
    }
    [[nodiscard]] std::size_t bytes() const {
        return entries_.size() * sizeof(Entry) + pool_.size() + slots_.size() * sizeof(std::uint32_t);
    }
    bool operator==(const Basket&) const = default;

private:
    std::uint32_t& slot(ValveSet set);

    std::vector<Entry> entries_;
    std::vector<std::uint8_t> pool_;
    std::vector<std::uint32_t> slots_; // a hash table of entry numbers, from 1
};

} // namespace searchlight::valves
