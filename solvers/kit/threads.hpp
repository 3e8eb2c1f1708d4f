#pragma once

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "solvers/engine/limits.hpp"

namespace searchlight {

// Runs `body` once on each thread that the limits allow. A job of few `operations` is not worth waking threads for, and
// runs once on this thread.
template <class Body>
void run_on_threads(std::int64_t operations, const Limits& limits, const Body& body) {
    constexpr std::int64_t worth_sharing = 4'000'000;
    if (operations < worth_sharing || limits.threads == 1) {
        body();
        return;
    }
    const int cores = tbb::info::default_concurrency();
    const int threads = limits.threads > 0 ? std::min(limits.threads, cores) : cores;
    tbb::task_arena(threads).execute([&] {
        tbb::task_group group;
        for (int helper = 1; helper < threads; ++helper) group.run(body);
        group.run_and_wait(body);
    });
}

// Calls body(i) for each i below `count`, on the threads that run_on_threads chooses.
template <class Body>
void for_each_on_threads(int count, std::int64_t operations, const Limits& limits, const Body& body) {
    std::atomic<int> next = 0;
    run_on_threads(operations, limits, [&] {
        for (int i = next++; i < count; i = next++) body(i);
    });
}

} // namespace searchlight
