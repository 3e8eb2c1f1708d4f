#pragma once

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "solvers/engine/limits.hpp"

namespace searchlight {

// Runs `body` once on each of as many threads as the limits allow, if it has enough small steps to wake them for.
template <class Body>
void run_on_threads(std::int64_t steps, const Limits& limits, const Body& body) {
    constexpr std::int64_t worth_sharing = 4'000'000;
    if (steps < worth_sharing || limits.threads == 1) {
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

// Calls body(i) for each i below `count`, sharing them out in the same way.
template <class Body>
void for_each_on_threads(int count, std::int64_t steps, const Limits& limits, const Body& body) {
    std::atomic<int> next = 0;
    run_on_threads(steps, limits, [&] {
        for (int i = next++; i < count; i = next++) body(i);
    });
}

} // namespace searchlight
