// Breadth-first search: as a sub-search that is stepped, and as a plain function.
#pragma once

#include <deque>
#include <optional>

#include "solvers/engine/marks.hpp"
#include "solvers/engine/steps.hpp"
#include "solvers/kit/limit_poller.hpp"

namespace searchlight {

// The part of a State that a stepped breadth-first search works on.
struct Flood {
    struct Entry {
        Place place = nowhere;
        int distance = 0;

        bool operator==(const Entry&) const = default;
    };
    enum class Action { taken, queued, expanded };

    std::vector<std::uint64_t> seen; // a bit for each place; empty while no flood is under way
    std::deque<Entry> queue;
    Entry current; // the last entry to leave the queue
    int reached = 0;

    [[nodiscard]] bool under_way() const { return !seen.empty(); }
    [[nodiscard]] bool has_seen(Place place) const { return (seen[place / 64] >> place % 64 & 1) != 0; }

    void begin(Place count, Place source) {
        *this = {.seen = std::vector<std::uint64_t>((count + 63) / 64), .current = {source, 0}};
        push(current);
    }
    void push(const Entry& entry) {
        seen[entry.place / 64] |= std::uint64_t{1} << entry.place % 64;
        queue.push_back(entry);
        ++reached;
    }

    // Carries on until the queue is empty or `goal` is expanded. It enters each of `neighbours(place)` that `is_open`.
    // After each action, `report(action)` may give a step to yield.
    template <class Neighbours, class IsOpen, class Report>
    Steps run(Neighbours neighbours, IsOpen is_open, Report report, Place goal = nowhere) {
        while (!queue.empty() && current.place != goal) {
            co_yield checkpoint;
            current = queue.front();
            queue.pop_front();
            if (const std::optional<Step> step = report(Action::taken)) co_yield *step;
            for (const Place next : neighbours(current.place)) {
                if (next == nowhere || !is_open(next) || has_seen(next)) continue;
                push({next, current.distance + 1});
                if (const std::optional<Step> step = report(Action::queued)) co_yield *step;
            }
            if (const std::optional<Step> step = report(Action::expanded)) co_yield *step;
        }
    }

    void mark_queue(Marks& marks) const {
        constexpr std::size_t most_marked = 3000;
        for (std::size_t i = 0; i < queue.size(); i += queue.size() / most_marked + 1) {
            marks.places.push_back({queue[i].place, Role::frontier});
        }
    }

    [[nodiscard]] std::size_t bytes() const {
        constexpr std::size_t deque_overhead = 1100; // its index and two partly used blocks
        return seen.size() * sizeof(seen[0]) + queue.size() * sizeof(Entry) + deque_overhead;
    }
    bool operator==(const Flood&) const = default;
};

// Searches a level at a time, with no steps. `expand(vertex, distance, next)` adds the vertex's unseen neighbours to
// `next`; they lie at that distance. Returns false if the limits expire first.
template <class Vertex, class Expand>
bool flood_levels(Vertex source, const Expand& expand, const Limits& limits = {}) {
    std::vector<Vertex> level{source};
    std::vector<Vertex> next;
    LimitPoller poller(limits);
    for (int distance = 1; !level.empty(); ++distance) {
        for (const Vertex vertex : level) expand(vertex, distance, next);
        if (poller.expired(std::ssize(level))) return false;
        level.swap(next);
        next.clear();
    }
    return true;
}

} // namespace searchlight
