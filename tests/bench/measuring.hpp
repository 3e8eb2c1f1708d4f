#pragma once

#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <functional>
#include <vector>

namespace searchlight::test {

using Samples = std::vector<double>;

inline double milliseconds(clockid_t clock, const std::function<void()>& work) {
    const auto now = [&] {
        timespec time{};
        clock_gettime(clock, &time);
        return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
    };
    const double start = now();
    work();
    return now() - start;
}

inline double percentile(Samples samples, std::size_t rank) {
    std::ranges::sort(samples);
    return samples[(samples.size() - 1) * rank / 100];
}

inline long peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

} // namespace searchlight::test
