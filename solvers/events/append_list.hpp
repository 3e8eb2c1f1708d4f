#pragma once

#include <array>
#include <memory>
#include <ranges>
#include <vector>

namespace searchlight::events {

// A list that only grows. A copy shares the entries so far, and another thread may read it while the original grows.
// Only the original may be added to.
template <class T>
class AppendList {
public:
    void push_back(const T& entry) {
        if (size_ % chunk_size == 0) chunks_.push_back(std::make_shared<Chunk>());
        (*chunks_.back())[size_++ % chunk_size] = entry;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] const T& operator[](std::size_t index) const {
        return (*chunks_[index / chunk_size])[index % chunk_size];
    }
    // Counts the leading indices that pass a test, by binary search. No later index may pass it.
    template <class Test>
    [[nodiscard]] std::size_t count_while(const Test& test) const {
        const auto indices = std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(size_));
        return std::ranges::partition_point(indices, test) - indices.begin();
    }

private:
    static constexpr std::size_t chunk_size = 8192;
    using Chunk = std::array<T, chunk_size>;

    std::vector<std::shared_ptr<Chunk>> chunks_;
    std::size_t size_ = 0;
};

} // namespace searchlight::events
