#include "solvers/kit/threads.hpp"

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

namespace searchlight {

void run_on_threads(std::int64_t operations, const Limits& limits, const std::function<void()>& body) {
    constexpr std::int64_t worth_sharing = 4'000'000;
    static const int cores = static_cast<int>(std::thread::hardware_concurrency());
    const int threads = operations < worth_sharing ? 1 : limits.threads > 0 ? std::min(limits.threads, cores) : cores;
    std::vector<std::future<void>> helpers;
    // Without a policy, a helper that gets no thread runs on this one.
    for (int helper = 1; helper < threads; ++helper) helpers.push_back(std::async(std::cref(body)));
    body();
    for (std::future<void>& helper : helpers) helper.get();
}

} // namespace searchlight
