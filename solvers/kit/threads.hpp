#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "solvers/engine/limits.hpp"

namespace searchlight {

// Runs `body` once on each thread that the limits allow. A job of few `operations` is not worth waking threads for, and
// runs once on this thread.
void run_on_threads(std::int64_t operations, const Limits& limits, const std::function<void()>& body);

// Calls body(i) for each i below `count`, on the threads that run_on_threads chooses.
template <class Body>
void for_each_on_threads(int count, std::int64_t operations, const Limits& limits, const Body& body) {
    std::atomic<int> next = 0;
    run_on_threads(operations, limits, [&] {
        for (int i = next++; i < count; i = next++) body(i);
    });
}

} // namespace searchlight
