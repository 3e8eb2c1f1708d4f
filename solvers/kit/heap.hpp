#pragma once

#include <algorithm>
#include <vector>

namespace searchlight {

// The first few entries to leave a heap, in order. It reads only the levels that can hold them, so `count` is small.
template <class Entry, class GoesAfter>
std::vector<Entry> top_of_heap(const std::vector<Entry>& heap, std::size_t count, GoesAfter goes_after) {
    std::vector<Entry> top(std::min(count, heap.size()));
    std::partial_sort_copy(heap.data(), heap.data() + std::min(heap.size(), std::size_t{1} << count), top.begin(),
                           top.end(), [&](const Entry& a, const Entry& b) { return goes_after(b, a); });
    return top;
}

} // namespace searchlight
