// A breadth-first flood that can be paused and copied.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "solvers/racetrack/map.hpp"

namespace searchlight::racetrack {

struct Flood {
    struct Entry {
        Cell cell;
        int distance = 0;
        bool operator==(const Entry&) const = default;
    };

    std::vector<std::uint64_t> seen; // a bit for each place; empty while no flood is under way
    std::deque<Entry> queue;
    Entry current;                   // the last to leave the queue
    std::size_t move = moves.size(); // the next to try from there
    int reached = 0;

    [[nodiscard]] bool under_way() const { return !seen.empty(); }
    [[nodiscard]] bool has_seen(Place place) const { return (seen[place / 64] >> (place % 64) & 1) != 0; }

    void begin(const Map& map, Cell source) {
        *this = {};
        seen.resize((map.track.size() + 63) / 64);
        current = {source, 0};
        push(map, current);
    }
    void push(const Map& map, const Entry& entry) {
        const Place place = map.place(entry.cell);
        seen[place / 64] |= std::uint64_t{1} << (place % 64);
        queue.push_back(entry);
        ++reached;
    }
    void pop() {
        current = queue.front();
        queue.pop_front();
        move = 0;
    }
    // Queues the current cell's next unseen neighbour, if it has one. The wall `opened` counts as track.
    bool reach_next(const Map& map, Place opened = nowhere) {
        while (move < moves.size()) {
            const Cell cell = current.cell + moves[move++];
            if (!map.contains(cell)) continue;
            const Place place = map.place(cell);
            if ((map.track[place] == 0 && place != opened) || has_seen(place)) continue;
            push(map, {cell, current.distance + 1});
            return true;
        }
        return false;
    }

    [[nodiscard]] std::size_t bytes() const {
        constexpr std::size_t deque_overhead = 1100; // its index and two partly used blocks
        return seen.size() * sizeof(seen[0]) + queue.size() * sizeof(Entry) + deque_overhead;
    }
    bool operator==(const Flood&) const = default;
};

} // namespace searchlight::racetrack
