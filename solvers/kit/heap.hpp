#pragma once

#include <algorithm>
#include <vector>

namespace searchlight {

// The first `count` entries to leave a heap, in order. It reads 2^count entries, so `count` must be small.
template <class Entry, class GoesAfter>
std::vector<Entry> top_of_heap(const std::vector<Entry>& heap, std::size_t count, GoesAfter goes_after) {
    std::vector<Entry> top(std::min(count, heap.size()));
    std::partial_sort_copy(heap.data(), heap.data() + std::min(heap.size(), std::size_t{1} << count), top.begin(),
                           top.end(), [&](const Entry& a, const Entry& b) { return goes_after(b, a); });
    return top;
}

} // namespace searchlight
