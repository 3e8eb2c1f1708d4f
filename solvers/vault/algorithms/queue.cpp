#include "solvers/vault/algorithms/queue.hpp"

namespace searchlight::vault {
namespace {

std::ptrdiff_t packed_size(const Queue::Entry& entry) { return (entry.moves + 3) / 4; }

} // namespace

std::size_t Queue::bytes() const {
    constexpr std::size_t empty_deque = 640;
    return 2 * empty_deque + entries_.size() * sizeof(Entry) + packed_.size();
}

Path Queue::path(std::size_t index) const {
    auto first = packed_.begin();
    for (std::size_t before = 0; before < index; ++before) first += packed_size(entries_[before]);
    return {{first, first + packed_size(entries_[index])}, entries_[index].moves};
}

void Queue::push(const Path& path, Place room, Node node) {
    entries_.push_back({static_cast<std::uint32_t>(path.size()), room, node});
    packed_.insert(packed_.end(), path.packed().begin(), path.packed().end());
}

void Queue::pop() {
    packed_.erase(packed_.begin(), packed_.begin() + packed_size(entries_.front()));
    entries_.pop_front();
}

} // namespace searchlight::vault
