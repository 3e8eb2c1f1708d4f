// The paths that wait their turn in a breadth-first search.
#pragma once

#include <deque>

#include "solvers/engine/step.hpp"
#include "solvers/vault/path.hpp"

namespace searchlight::vault {

// The moves of all its paths lie end to end. With a block of memory for each path, copying a long queue from a
// keyframe would take longer than a frame.
class Queue {
public:
    struct Entry {
        std::uint32_t moves = 0;
        Place room = 0;
        Node node = 0;
        bool operator==(const Entry&) const = default;
    };

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] const Entry& operator[](std::size_t index) const { return entries_[index]; }
    // Takes time in proportion to the index.
    [[nodiscard]] Path path(std::size_t index) const;

    void push(const Path& path, Place room, Node node);
    void pop();

    bool operator==(const Queue&) const = default;

private:
    std::deque<Entry> entries_;
    std::deque<std::uint8_t> packed_;
};

} // namespace searchlight::vault
