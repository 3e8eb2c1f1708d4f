// How far a search of a Space has come: the State of every one of its algorithms.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "solvers/space/space.hpp"

namespace searchlight::space {

// The best way to each state that has been seen. It grows a page at a time, so a huge space costs what is explored.
class Seen {
public:
    struct Record {
        Cost cost = -1; // negative until the state is seen
        Vertex from = no_vertex;
        bool on_cheapest_way = false;

        bool operator==(const Record&) const = default;
    };

    [[nodiscard]] Record operator[](Vertex state) const {
        const std::size_t page = state / page_size;
        return page < pages_.size() && !pages_[page].empty() ? pages_[page][state % page_size] : Record();
    }
    Record& writable(Vertex state) {
        const std::size_t page = state / page_size;
        if (page >= pages_.size()) pages_.resize(page + 1);
        if (pages_[page].empty()) {
            pages_[page].resize(page_size);
            ++used_pages_;
        }
        return pages_[page][state % page_size];
    }
    [[nodiscard]] std::size_t bytes() const {
        return pages_.size() * sizeof(std::vector<Record>) + used_pages_ * page_size * sizeof(Record);
    }
    bool operator==(const Seen&) const = default;

private:
    static constexpr std::size_t page_size = 512;

    std::vector<std::vector<Record>> pages_;
    std::size_t used_pages_ = 0;
};

// A state, as one way has reached it.
struct Entry {
    Vertex state = no_vertex;
    Node node = no_node;
    Cost cost = 0;
    Cost estimate = 0; // only in a search that is guided by it

    bool operator==(const Entry&) const = default;
};

struct Progress {
    struct StackEntry {
        Entry entry;
        std::uint32_t tried = 0; // of its moves
        std::uint32_t children = 0;

        bool operator==(const StackEntry&) const = default;
    };

    Entry hand;  // the state whose moves are being tried
    Move move{}; // the last that was tried
    Seen seen;   // empty in a tree

    // Each algorithm uses one of these three.
    std::deque<Entry> queue;
    std::vector<Entry> heap;
    std::vector<StackEntry> stack;
    std::int64_t level = -1;
    std::size_t left_in_level = 0;

    std::optional<Entry> cheapest; // arrival
    std::optional<Entry> dearest;
    std::vector<Vertex> to_walk_back; // states on a cheapest way, whose own ways have yet to be followed
    std::int64_t places_on_cheapest_ways = 0;

    // By place. A tree counts the visits to each; any other space keeps the least cost, and a role.
    std::vector<std::int32_t> numbers;
    std::vector<Role> roles;

    std::int64_t nodes = 0;
    std::int64_t states = 0; // fewer than the nodes, if some were reached again more cheaply
    std::int64_t arrivals = 0;
    std::int64_t dead_ends = 0;
    std::size_t largest_frontier = 0;
    bool finished = false;

    [[nodiscard]] std::size_t waiting() const { return queue.size() + heap.size() + stack.size(); }
    [[nodiscard]] std::size_t bytes() const {
        constexpr std::size_t empty_deque = 640;
        return sizeof(*this) + empty_deque + seen.bytes() + (queue.size() + heap.size()) * sizeof(Entry) +
               stack.size() * sizeof(StackEntry) + to_walk_back.size() * sizeof(Vertex) +
               numbers.size() * sizeof(std::int32_t) + roles.size();
    }
    bool operator==(const Progress&) const = default;
};

} // namespace searchlight::space
